#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_RUN_LENGTH_ENCODE_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_RUN_LENGTH_ENCODE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_run_length_encode.cuh>
#else
#define DeviceRunLengthEncode DeviceRunLengthEncode3
#include_next <cub/device/device_run_length_encode.cuh>
#undef DeviceRunLengthEncode

#include "../../names/cccl/cub_debug_synchronous.cuh"

CUB_NAMESPACE_BEGIN
struct DeviceRunLengthEncode : DeviceRunLengthEncode3 {
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRunLengthEncode3, Encode)
  CUDACOMPAT_TAKES_DEBUG_FLAG(DeviceRunLengthEncode3, NonTrivialRuns)
};
CUB_NAMESPACE_END
#endif

#endif
