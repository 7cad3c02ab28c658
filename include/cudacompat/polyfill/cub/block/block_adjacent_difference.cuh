#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_ADJACENT_DIFFERENCE_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_ADJACENT_DIFFERENCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_adjacent_difference.cuh>
#else
#define BlockAdjacentDifference BlockAdjacentDifference3
#include_next <cub/block/block_adjacent_difference.cuh>
#undef BlockAdjacentDifference

#include "../../names/cccl/cub_flags.cuh"

CUB_NAMESPACE_BEGIN
template <class T, int X, int Y = 1, int Z = 1, int Arch = 0>
using BlockAdjacentDifference = detail::cudacompat_flagging_difference<T, X, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
