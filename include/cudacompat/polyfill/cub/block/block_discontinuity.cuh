#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_DISCONTINUITY_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_DISCONTINUITY_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_discontinuity.cuh>
#else
#define BlockDiscontinuity BlockDiscontinuity3
#include_next <cub/block/block_discontinuity.cuh>
#undef BlockDiscontinuity

CUB_NAMESPACE_BEGIN
template <class T, int X, int Y = 1, int Z = 1, int Arch = 0>
using BlockDiscontinuity = BlockDiscontinuity3<T, X, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
