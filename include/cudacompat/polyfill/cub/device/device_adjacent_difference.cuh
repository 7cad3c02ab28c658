#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_ADJACENT_DIFFERENCE_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_ADJACENT_DIFFERENCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_adjacent_difference.cuh>
#else
#define DeviceAdjacentDifference DeviceAdjacentDifference3
#include_next <cub/device/device_adjacent_difference.cuh>
#undef DeviceAdjacentDifference

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceAdjacentDifference : DeviceAdjacentDifference3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceAdjacentDifference3, SubtractLeft)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceAdjacentDifference3, SubtractLeftCopy)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceAdjacentDifference3, SubtractRight)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceAdjacentDifference3, SubtractRightCopy)
};
CUB_NAMESPACE_END
#endif

#endif
