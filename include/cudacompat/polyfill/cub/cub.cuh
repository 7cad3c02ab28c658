#ifndef CUDACOMPAT_POLYFILL_CUB_CUB_CUH
#define CUDACOMPAT_POLYFILL_CUB_CUB_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include_next <cub/cub.cuh>

#include "../names/cccl/cub_release.h"
#if CUDACOMPAT_RESTORES_CUB && !defined(__CUDACC_RTC__)
#include <cub/device/device_spmv.cuh>
#endif

#endif
