/* Which compiler, pass, toolkit and CUB this is, and what they can do. Valid in C and C++.
 * Every macro is always defined; each flag is 0 or 1, and the version of what is absent is 0. */
#ifndef CUDACOMPAT_PLATFORM_H
#define CUDACOMPAT_PLATFORM_H

#include "detail/compiler.h"
#include "detail/hide_macros.h"

/** The encoded version of CUB. */
#if CUDACOMPAT_CUDA
#include <cub/version.cuh>
#define CUDACOMPAT_CUB_VERSION CUB_VERSION
#else
#define CUDACOMPAT_CUB_VERSION 0
#endif

/** hipCUB can be included, and its version, which it encodes as CUB does. */
#define CUDACOMPAT_HAS_HIPCUB (CUDACOMPAT_HIPCUB_VERSION > 0)
#if !CUDACOMPAT_HIP
#define CUDACOMPAT_HIPCUB_VERSION 0
#elif __has_include(<hipcub/hipcub_version.hpp>)
#include <hipcub/hipcub_version.hpp>
#define CUDACOMPAT_HIPCUB_VERSION HIPCUB_VERSION
#else
#define CUDACOMPAT_HIPCUB_VERSION 0
#endif

#include "detail/restore_macros.h"

/** 1 if CUB or hipCUB is there, and is major.minor or newer. */
#define CUDACOMPAT_CUB_AT_LEAST(major, minor) \
  (CUDACOMPAT_CUDA && CUDACOMPAT_CUB_VERSION >= CUDACOMPAT_VERSION_ENCODE(major, minor, 0))
#define CUDACOMPAT_HIPCUB_AT_LEAST(major, minor) \
  (CUDACOMPAT_HAS_HIPCUB && CUDACOMPAT_HIPCUB_VERSION >= CUDACOMPAT_VERSION_ENCODE(major, minor, 0))

/** CUB can be included. NVRTC cannot compile its older releases. */
#define CUDACOMPAT_HAS_CUB (CUDACOMPAT_CUDA && (!CUDACOMPAT_RTC || CUDACOMPAT_CUB_AT_LEAST(2, 5)))
/** cuda::maximum and cuda::minimum exist, and cub::Max and its kin are deprecated or gone. */
#define CUDACOMPAT_HAS_CUDA_MAXIMUM CUDACOMPAT_CUB_AT_LEAST(2, 8)
/** The names that CCCL 3 removed, such as cub::Max and cub::CountingInputIterator, exist. */
#define CUDACOMPAT_HAS_LEGACY_CUB (CUDACOMPAT_HAS_CUB && !CUDACOMPAT_CUB_AT_LEAST(3, 0))
/** CUB reads segment offsets through libcu++'s iterator traits, which know no standard tag. */
#define CUDACOMPAT_HAS_SEPARATE_ITERATOR_TAGS \
  (CUDACOMPAT_CUB_AT_LEAST(2, 3) && !CUDACOMPAT_CUB_AT_LEAST(2, 4))

#endif
