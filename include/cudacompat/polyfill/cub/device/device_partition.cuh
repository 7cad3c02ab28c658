#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_PARTITION_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_PARTITION_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_partition.cuh>
#else
#define DevicePartition DevicePartition3
#include_next <cub/device/device_partition.cuh>
#undef DevicePartition

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DevicePartition : DevicePartition3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DevicePartition3, Flagged)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DevicePartition3, If)
};
CUB_NAMESPACE_END
#endif

#endif
