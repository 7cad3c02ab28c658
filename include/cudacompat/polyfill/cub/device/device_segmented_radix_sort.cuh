#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_RADIX_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_RADIX_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_segmented_radix_sort.cuh>
#else
#define DeviceSegmentedRadixSort DeviceSegmentedRadixSort3
#include_next <cub/device/device_segmented_radix_sort.cuh>
#undef DeviceSegmentedRadixSort

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceSegmentedRadixSort : DeviceSegmentedRadixSort3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedRadixSort3, SortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedRadixSort3, SortKeysDescending)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedRadixSort3, SortPairs)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedRadixSort3, SortPairsDescending)
};
CUB_NAMESPACE_END
#endif

#endif
