#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_LOAD_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_LOAD_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_load.cuh>
#else
#define BlockLoad BlockLoad3
#include_next <cub/block/block_load.cuh>
#undef BlockLoad

CUB_NAMESPACE_BEGIN
template <class T, int X, int Items, BlockLoadAlgorithm How = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1, int Arch = 0>
using BlockLoad = BlockLoad3<T, X, Items, How, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
