// Reduction operators that give the same results on every CUB release, on both vendors and on the
// host, and aliases of the installed CUB's own.
#ifndef CUDACOMPAT_OPERATORS_CUH
#define CUDACOMPAT_OPERATORS_CUH

#include "detail/functors.cuh"
#include "detail/hide_macros.h"

// This completes KeyValuePair, which warp.cuh only declares.
#if CUDACOMPAT_HAS_CUB_OPERATORS
#include <cub/util_type.cuh>
#endif

#include "detail/restore_macros.h"

#endif
