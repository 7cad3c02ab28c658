#ifndef CUDACOMPAT_POLYFILL_CUB_UTIL_DEPRECATED_CUH
#define CUDACOMPAT_POLYFILL_CUB_UTIL_DEPRECATED_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/util_deprecated.cuh>
#else
#include "../names/cccl/cub_utilities.cuh"
#endif

#endif
