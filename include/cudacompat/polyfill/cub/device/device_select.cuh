#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SELECT_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SELECT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_select.cuh>
#else
#define DeviceSelect DeviceSelect3
#include_next <cub/device/device_select.cuh>
#undef DeviceSelect

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceSelect : DeviceSelect3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSelect3, Flagged)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSelect3, If)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSelect3, Unique)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceSelect3, UniqueByKey)
};
CUB_NAMESPACE_END
#endif

#endif
