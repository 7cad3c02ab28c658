#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_MERGE_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_MERGE_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_merge_sort.cuh>
#else
#define DeviceMergeSort DeviceMergeSort3
#include_next <cub/device/device_merge_sort.cuh>
#undef DeviceMergeSort

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceMergeSort : DeviceMergeSort3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, SortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, SortKeysCopy)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, SortPairs)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, SortPairsCopy)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, StableSortKeys)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceMergeSort3, StableSortPairs)
};
CUB_NAMESPACE_END
#endif

#endif
