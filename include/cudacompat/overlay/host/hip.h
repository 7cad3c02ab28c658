/* Reads HIP's headers, with the names to which CUDA gives another meaning moved out of the way. */
#ifndef CUDACOMPAT_OVERLAY_HOST_HIP_H
#define CUDACOMPAT_OVERLAY_HOST_HIP_H

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#error "cudacompat: include CUDA's headers before HIP's"
#endif

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#ifdef __HIP__
#error "cudacompat: for per-thread streams, give clang -fgpu-default-stream=per-thread"
#endif
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1
#endif

#include <hip/hip_version.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#include <array>
#include <limits>
#include <type_traits>
#endif

/* Whether hipDeviceProp_t and hipPointerAttribute_t have CUDA's fields. */
#define CUDACOMPAT_HIP_HAS_CUDA_FIELDS (HIP_VERSION_MAJOR >= 6)
#define CUDACOMPAT_HIP_KEEPS_LAST_ERROR (HIP_VERSION_MAJOR >= 7)

#include "../names/hide.h"

/* CUDA lets a status be ignored, and has not deprecated its contexts. */
#define nodiscard
#define deprecated(...)
/* The field answers to both of the names that warpSize has: see hide_collectives.h. */
/* clang-format off */
#define warpSize : 0; __extension__ union { int warpSize; int __hip_own_warpSize; }; int : 0
/* clang-format on */
#if !CUDACOMPAT_HIP_HAS_CUDA_FIELDS
/* More fields after HIP's last, which cudaGetDeviceProperties fills. */
#define pageableMemoryAccessUsesHostPageTables                                               \
  pageableMemoryAccessUsesHostPageTables, regsPerMultiprocessor, maxBlocksPerMultiProcessor, \
      unifiedAddressing, deviceOverlap, asyncEngineCount;                                    \
  size_t sharedMemPerMultiprocessor, sharedMemPerBlockOptin, reservedSharedMemPerBlock
#endif
/* After HIP's last error come those of CUDA's that it never returns. */
#include "../names/errors.h"
/* With all of the above in force. */
#include <hip/hip_runtime_api.h>
#undef hipErrorTbd
#undef pageableMemoryAccessUsesHostPageTables
#undef warpSize
#undef deprecated
#undef nodiscard

#include "../names/hide_collectives.h"
#ifdef __HIP__ /* the simulator's are macros, and stay */
#define threadIdx __hip_own_threadIdx
#define blockIdx __hip_own_blockIdx
#define blockDim __hip_own_blockDim
#define gridDim __hip_own_gridDim
#endif
/* Includes HIP's device language, in a device file. */
#include "../../platform.h"
#if CUDACOMPAT_HIP
/* cudacompat's own warp functions keep the whole wavefront. */
#include "../../detail/lanes.cuh"
#else
#include <hip/library_types.h>
#endif
#ifdef __HIP__
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#endif
#include "../names/show.h"
#include "../names/show_collectives.h"

/* HIP's macros that a CUDA program may want for itself. */
#undef CUDA_SUCCESS
#undef ICMP_NE
#undef MASK1
#undef MASK2

#ifdef __cplusplus
#define CUDACOMPAT_INLINE CUDACOMPAT_HOST_DEVICE
#define CUDACOMPAT_DEFAULT(value) = value
#else
#define CUDACOMPAT_INLINE static __inline__
#define CUDACOMPAT_DEFAULT(value)
#endif

/* Begins a function that gives way to a program's own of the same signature. */
#define CUDACOMPAT_YIELDING template <class = void>

/* C would take a call of a function that HIP lacks for its declaration. */
#define CUDACOMPAT_PRAGMA(text) _Pragma(#text)
#define CUDACOMPAT_STOP(message) CUDACOMPAT_PRAGMA(GCC error message)
#define CUDACOMPAT_QUOTE(text) #text
#define CUDACOMPAT_NOT_IN_HIP(name) \
  CUDACOMPAT_STOP(CUDACOMPAT_QUOTE(name has no counterpart in HIP)) name
#ifdef __cplusplus
#define CUDACOMPAT_IN_SOME_HIP(name) name
#else
#define CUDACOMPAT_IN_SOME_HIP(name) (name)
#endif

#endif
