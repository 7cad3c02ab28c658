#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_EXCHANGE_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_EXCHANGE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_exchange.cuh>
#else
#define BlockExchange BlockExchange3
#include_next <cub/block/block_exchange.cuh>
#undef BlockExchange

CUB_NAMESPACE_BEGIN
template <class T, int X, int Items, bool TimeSlicing = false, int Y = 1, int Z = 1, int Arch = 0>
using BlockExchange = BlockExchange3<T, X, Items, TimeSlicing, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
