#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_RADIX_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_RADIX_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_radix_sort.cuh>
#else
#define DeviceRadixSort DeviceRadixSort3
#include_next <cub/device/device_radix_sort.cuh>
#undef DeviceRadixSort

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceRadixSort : DeviceRadixSort3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRadixSort3, SortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRadixSort3, SortKeysDescending)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRadixSort3, SortPairs)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRadixSort3, SortPairsDescending)
};
CUB_NAMESPACE_END
#endif

#endif
