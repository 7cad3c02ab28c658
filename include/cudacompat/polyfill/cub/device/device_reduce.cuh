#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_REDUCE_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_REDUCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_reduce.cuh>
#else
#define DeviceReduce DeviceReduce3
#include_next <cub/device/device_reduce.cuh>
#undef DeviceReduce

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceReduce : DeviceReduce3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, ArgMax)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, ArgMin)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, Max)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, Min)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, Reduce)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, ReduceByKey)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceReduce3, Sum)
};
CUB_NAMESPACE_END
#endif

#endif
