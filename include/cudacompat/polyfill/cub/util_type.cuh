// Every CUB algorithm includes this header, so the removed names come with it.
#ifndef CUDACOMPAT_POLYFILL_CUB_UTIL_TYPE_CUH
#define CUDACOMPAT_POLYFILL_CUB_UTIL_TYPE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../names/cccl/cub_release.h"
#if CUDACOMPAT_RESTORES_CUB
#define Traits Traits3
#include_next <cub/util_type.cuh>
#undef Traits

#include "../names/cccl/cub_traits.cuh"
// Second, since it can lead to CUB headers that use Traits.
#include "../names/cccl/cub.cuh"
#else
#include_next <cub/util_type.cuh>
#endif

// Only where libcu++ has opened namespace cuda already.
#ifdef _LIBCUDACXX_CUDA_API_VERSION
#include "../names/cccl/maximum.cuh"
#endif

#endif
