// What a CUDA file gets before its first line. The compiler has read cuda_runtime.h by now.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CUDA_FILE_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CUDA_FILE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#ifdef CUDACOMPAT_POLYFILL_NAMES_PREPARE_H
#define CUDACOMPAT_POLYFILL_PRECEDES_TOOLKIT
#endif
#include "prepare.h"
#include "runtime.h"

// nvcc's last host pass reads cudaDeviceProp again, and is given no -D.
#if defined(CUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP) && defined(__NVCC__) && \
    CUDART_VERSION >= 13000 && !defined(__CUDACC_RTC__)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

#ifdef CUDACOMPAT_POLYFILL_WARP_INTRINSICS
#include "warp_intrinsics.cuh"
#endif

#if defined(CUDACOMPAT_POLYFILL_TEXTURE_REFERENCES) && CUDART_VERSION >= 12000 && \
    !defined(__CUDACC_RTC__)
#ifndef __NVCC__
#error "CUDACOMPAT_POLYFILL_TEXTURE_REFERENCES needs nvcc"
#endif
#include "textures/binding.cuh"
#include "textures/fetches.cuh"
#endif

// A CCCL that comes earlier on the include path hides our headers, so its names are added now.
#if __has_include(<nv/detail/__preprocessor>)
#define CUDACOMPAT_POLYFILL_COMES_FIRST 0
#include <nv/detail/__preprocessor>
#if !CUDACOMPAT_POLYFILL_COMES_FIRST
#undef CUDACOMPAT_POLYFILL_COMES_FIRST
#include "cccl/at_once.cuh"
#endif
#undef CUDACOMPAT_POLYFILL_COMES_FIRST
#endif

#endif
