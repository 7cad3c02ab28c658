#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_segmented_sort.cuh>
#else
#define DeviceSegmentedSort DeviceSegmentedSort3
#include_next <cub/device/device_segmented_sort.cuh>
#undef DeviceSegmentedSort

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceSegmentedSort : DeviceSegmentedSort3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, SortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, SortKeysDescending)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, SortPairs)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, SortPairsDescending)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, StableSortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, StableSortKeysDescending)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, StableSortPairs)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedSort3, StableSortPairsDescending)
};
CUB_NAMESPACE_END
#endif

#endif
