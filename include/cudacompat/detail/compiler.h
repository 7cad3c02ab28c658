/* The part of platform.h that needs nothing of CUB. Valid in C and C++. */
#ifndef CUDACOMPAT_DETAIL_COMPILER_H
#define CUDACOMPAT_DETAIL_COMPILER_H

#include "../version.h"

/** CUDACOMPAT_HIP: compiling HIP for AMD. CUDACOMPAT_CUDA: compiling CUDA, or HIP through nvcc.
 * HIP is tested first, since ported code often defines CUDA's macros for itself. */
#if defined(__HIP__) || (defined(__HIPCC__) && !defined(__NVCC__) && !defined(__CUDA__))
#define CUDACOMPAT_HIP 1
#define CUDACOMPAT_CUDA 0
#elif defined(__CUDACC__)
#define CUDACOMPAT_HIP 0
#define CUDACOMPAT_CUDA 1
#else
#define CUDACOMPAT_HIP 0
#define CUDACOMPAT_CUDA 0
#endif

/** Compiling at run time, by NVRTC or hipRTC: there is no host code and no standard library. */
#if defined(__CUDACC_RTC__) || defined(__HIPCC_RTC__)
#define CUDACOMPAT_RTC 1
#else
#define CUDACOMPAT_RTC 0
#endif

/** The architecture being compiled for, such as 900. 0 in the host pass and under HIP. */
#if CUDACOMPAT_CUDA && defined(__CUDA_ARCH__)
#define CUDACOMPAT_CUDA_ARCH __CUDA_ARCH__
#else
#define CUDACOMPAT_CUDA_ARCH 0
#endif

/** 1 while device code is being compiled, for either vendor. */
#if CUDACOMPAT_CUDA_ARCH || (CUDACOMPAT_HIP && defined(__HIP_DEVICE_COMPILE__))
#define CUDACOMPAT_DEVICE_PASS 1
#else
#define CUDACOMPAT_DEVICE_PASS 0
#endif

/** The encoded versions of the CUDA toolkit and HIP, with no patch level. */
#if CUDACOMPAT_CUDA && CUDACOMPAT_RTC
#define CUDACOMPAT_CUDA_VERSION \
  CUDACOMPAT_VERSION_ENCODE(__CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, 0)
#elif CUDACOMPAT_CUDA
#define CUDACOMPAT_CUDA_VERSION \
  CUDACOMPAT_VERSION_ENCODE(CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, 0)
#else
#define CUDACOMPAT_CUDA_VERSION 0
#endif
#if CUDACOMPAT_HIP
#define CUDACOMPAT_HIP_VERSION CUDACOMPAT_VERSION_ENCODE(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, 0)
#else
#define CUDACOMPAT_HIP_VERSION 0
#endif

#if CUDACOMPAT_HIP && !CUDACOMPAT_RTC
#include "hide_macros.h"

#include <hip/hip_runtime.h>

#include "restore_macros.h"
#endif

/** 1 if the CUDA toolkit or HIP is in use, and is major.minor or newer. */
#define CUDACOMPAT_CUDA_AT_LEAST(major, minor) \
  (CUDACOMPAT_CUDA && CUDACOMPAT_CUDA_VERSION >= CUDACOMPAT_VERSION_ENCODE(major, minor, 0))
#define CUDACOMPAT_HIP_AT_LEAST(major, minor) \
  (CUDACOMPAT_HIP && CUDACOMPAT_HIP_VERSION >= CUDACOMPAT_VERSION_ENCODE(major, minor, 0))

/** This pass has instructions that add and multiply half, and bfloat16. */
#define CUDACOMPAT_HAS_HALF_ARITHMETIC (CUDACOMPAT_CUDA_ARCH >= 530)
#define CUDACOMPAT_HAS_BFLOAT16_ARITHMETIC (CUDACOMPAT_CUDA_ARCH >= 800)
/** This pass has one instruction for a maximum or minimum that keeps NaN. */
#define CUDACOMPAT_HAS_NAN_MINMAX (CUDACOMPAT_CUDA_ARCH >= 800)

/** Declare an inlined function for both sides, or for the device alone. Put them after `static`.
 * Under a host compiler the first declares an ordinary inline function. */
#if CUDACOMPAT_CUDA || CUDACOMPAT_HIP
#define CUDACOMPAT_HOST_DEVICE __host__ __device__ __forceinline__
#define CUDACOMPAT_DEVICE __device__ __forceinline__
#else
#define CUDACOMPAT_HOST_DEVICE inline
#define CUDACOMPAT_DEVICE inline
#endif

#endif
