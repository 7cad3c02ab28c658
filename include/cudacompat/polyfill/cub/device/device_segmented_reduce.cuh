#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_REDUCE_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SEGMENTED_REDUCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_segmented_reduce.cuh>
#else
#define DeviceSegmentedReduce DeviceSegmentedReduce3
#include_next <cub/device/device_segmented_reduce.cuh>
#undef DeviceSegmentedReduce

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceSegmentedReduce : DeviceSegmentedReduce3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, ArgMax)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, ArgMin)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, Max)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, Min)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, Reduce)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSegmentedReduce3, Sum)
};
CUB_NAMESPACE_END
#endif

#endif
