/* The runtime API's names. Include it after cuda_runtime_api.h. clang reads that with __host__ and
 * __device__ redefined, so there the names wait for polyfill.cuh. */
#if !defined(CUDACOMPAT_POLYFILL_NAMES_RUNTIME_H) && \
    (defined(CUDACOMPAT_POLYFILL_CUH) || !defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__))
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "vector_types.h"

#ifndef __CUDACC_RTC__
#if CUDART_VERSION >= 13000 && defined(CUDACOMPAT_OLD_FIELD)
#include "runtime/device_prop_getter.h"
#endif

#if CUDART_VERSION >= 12000 && !defined(CUDACOMPAT_NO_POLYFILL_RUNTIME)
#include "call_forms.h"
CUDACOMPAT_DEFINE_PLACES(cudacompat_runtime, struct cudaMemLocation, enum cudaMemLocationType)

#include "runtime/of_cuda_11.h"
#if CUDART_VERSION >= 13000
#include "runtime/functions_of_cuda_12.h"
#include "runtime/multi_device.h"
/* Last, since its macros would rewrite the others' calls. */
#include "runtime/forms_of_cuda_12.h"
#else
#include "runtime/forms_of_cuda_13.h"
#endif
#endif
#endif

#endif
