#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RAKING_LAYOUT_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RAKING_LAYOUT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_raking_layout.cuh>
#else
#define BlockRakingLayout BlockRakingLayout3
#include_next <cub/block/block_raking_layout.cuh>
#undef BlockRakingLayout

CUB_NAMESPACE_BEGIN
template <class T, int Threads, int Arch = 0>
using BlockRakingLayout = BlockRakingLayout3<T, Threads>;
CUB_NAMESPACE_END
#endif

#endif
