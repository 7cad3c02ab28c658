#ifndef CUDACOMPAT_POLYFILL_CUB_UTIL_COMPILER_CUH
#define CUDACOMPAT_POLYFILL_CUB_UTIL_COMPILER_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/util_compiler.cuh>
#else
#define CUB_HOST_COMPILER_UNKNOWN 0
#define CUB_HOST_COMPILER_MSVC 1
#define CUB_HOST_COMPILER_GCC 2
#define CUB_HOST_COMPILER_CLANG 3
#define CUB_DEVICE_COMPILER_UNKNOWN 0
#define CUB_DEVICE_COMPILER_MSVC 1
#define CUB_DEVICE_COMPILER_GCC 2
#define CUB_DEVICE_COMPILER_NVCC 3
#define CUB_DEVICE_COMPILER_CLANG 4

#ifdef __clang__
#define CUB_HOST_COMPILER CUB_HOST_COMPILER_CLANG
#define CUB_CLANG_VERSION (__clang_major__ * 10000 + __clang_minor__ * 100 + __clang_patchlevel__)
#else
#define CUB_HOST_COMPILER CUB_HOST_COMPILER_GCC
#endif

#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define CUB_DEVICE_COMPILER CUB_DEVICE_COMPILER_NVCC
#elif defined(__clang__)
#define CUB_DEVICE_COMPILER CUB_DEVICE_COMPILER_CLANG
#else
#define CUB_DEVICE_COMPILER CUB_DEVICE_COMPILER_GCC
#endif
#endif

#endif
