// The names of a CCCL whose headers hide the polyfill's, if the file's dialect could include it.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_AT_ONCE_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_AT_ONCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

// CUDA 12 keeps CCCL beside the runtime's headers. A -I for those is no sign that CCCL is used.
#if defined(CUDACOMPAT_POLYFILL_PRECEDES_TOOLKIT) || defined(__CUDACC_RTC__) || \
    CUDART_VERSION >= 13000
#if __cplusplus >= 201703L || (__cplusplus >= 201402L && __has_include(<cub/util_compiler.cuh>))
#include <cuda/std/type_traits>

#include "cub_release.h"
#include "maximum.cuh"
#include "thrust_namespace.h"
#if CUDACOMPAT_RESTORES_CUB
#include "cub.cuh"
#endif
#endif
#endif

#endif
