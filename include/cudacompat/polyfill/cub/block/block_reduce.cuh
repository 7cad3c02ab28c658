#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_REDUCE_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_REDUCE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_reduce.cuh>
#else
#define BlockReduce BlockReduce3
#include_next <cub/block/block_reduce.cuh>
#undef BlockReduce

CUB_NAMESPACE_BEGIN
template <class T, int X, BlockReduceAlgorithm How = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1,
          int Z = 1, int Arch = 0>
using BlockReduce = BlockReduce3<T, X, How, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
