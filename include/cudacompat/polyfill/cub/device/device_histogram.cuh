#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_HISTOGRAM_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_HISTOGRAM_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_histogram.cuh>
#else
#define DeviceHistogram DeviceHistogram3
#include_next <cub/device/device_histogram.cuh>
#undef DeviceHistogram

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceHistogram : DeviceHistogram3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceHistogram3, HistogramEven)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceHistogram3, HistogramRange)
  CUDACOMPAT_CHANNELS_TAKE_DEBUG_FLAG(DeviceHistogram3, MultiHistogramEven)
  CUDACOMPAT_CHANNELS_TAKE_DEBUG_FLAG(DeviceHistogram3, MultiHistogramRange)
};
CUB_NAMESPACE_END
#endif

#endif
