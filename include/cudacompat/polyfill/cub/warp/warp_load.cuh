#ifndef CUDACOMPAT_POLYFILL_CUB_WARP_WARP_LOAD_CUH
#define CUDACOMPAT_POLYFILL_CUB_WARP_WARP_LOAD_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/warp/warp_load.cuh>
#else
#define WarpLoad WarpLoad3
#include_next <cub/warp/warp_load.cuh>
#undef WarpLoad

CUB_NAMESPACE_BEGIN
template <class T, int Items, WarpLoadAlgorithm How = WARP_LOAD_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpLoad = WarpLoad3<T, Items, How, Lanes>;
CUB_NAMESPACE_END
#endif

#endif
