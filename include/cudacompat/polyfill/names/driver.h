/* The driver API's names. Include it after cuda.h. For clang's wrapper, see runtime.h. */
#if !defined(CUDACOMPAT_POLYFILL_NAMES_DRIVER_H) && \
    (defined(CUDACOMPAT_POLYFILL_CUH) || !defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__))
#define CUDACOMPAT_POLYFILL_NAMES_DRIVER_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if CUDA_VERSION >= 12000 && !defined(CUDACOMPAT_NO_POLYFILL_DRIVER) && \
    !defined(__CUDA_API_VERSION_INTERNAL) && !defined(__CUDACC_RTC__)
#include "call_forms.h"
CUDACOMPAT_DEFINE_PLACES(cudacompat_driver, CUmemLocation, CUmemLocationType)

#include "driver/of_cuda_11.h"
#if CUDA_VERSION >= 13000
#include "driver/of_cuda_12.h"
#else
#include "driver/of_cuda_13.h"
#endif
#endif

#endif
