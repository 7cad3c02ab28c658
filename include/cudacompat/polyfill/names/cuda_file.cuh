// What a CUDA file gets before its first line. The compiler has read cuda_runtime.h by now.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CUDA_FILE_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CUDA_FILE_CUH
#pragma GCC system_header

#if defined(CUDACOMPAT_POLYFILL_NAMES_RUNTIME_H)
#define CUDACOMPAT_POLYFILL_PRECEDES_TOOLKIT
#endif
#include "runtime.h"

#ifdef CUDACOMPAT_POLYFILL_WARP_INTRINSICS
#include "warp_intrinsics.cuh"
#endif

#if defined(CUDACOMPAT_POLYFILL_TEXTURE_REFERENCES) && CUDART_VERSION >= 12000 && \
    !defined(__CUDACC_RTC__)
#include "textures/binding.cuh"
#include "textures/fetches.cuh"
#endif

// A CCCL that comes earlier on the include path hides our headers, so its names are added now.
#define CUDACOMPAT_POLYFILL_COMES_FIRST 0
#if __has_include(<nv/detail/__preprocessor>)
#include <nv/detail/__preprocessor>
#endif
#if !CUDACOMPAT_POLYFILL_COMES_FIRST
#undef CUDACOMPAT_POLYFILL_COMES_FIRST
#include "cccl/at_once.cuh"
#endif
#undef CUDACOMPAT_POLYFILL_COMES_FIRST

#endif
