#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SCAN_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SCAN_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_scan.cuh>
#else
#define DeviceScan DeviceScan3
#include_next <cub/device/device_scan.cuh>
#undef DeviceScan

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceScan : DeviceScan3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, ExclusiveScan)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, ExclusiveScanByKey)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, ExclusiveSum)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, ExclusiveSumByKey)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, InclusiveScan)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, InclusiveScanByKey)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, InclusiveSum)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceScan3, InclusiveSumByKey)
};
CUB_NAMESPACE_END
#endif

#endif
