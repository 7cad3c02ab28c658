#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_STORE_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_STORE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_store.cuh>
#else
#define BlockStore BlockStore3
#include_next <cub/block/block_store.cuh>
#undef BlockStore

CUB_NAMESPACE_BEGIN
template <class T, int X, int Items, BlockStoreAlgorithm How = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1, int Arch = 0>
using BlockStore = BlockStore3<T, X, Items, How, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
