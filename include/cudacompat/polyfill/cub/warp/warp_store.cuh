#ifndef CUDACOMPAT_POLYFILL_CUB_WARP_WARP_STORE_CUH
#define CUDACOMPAT_POLYFILL_CUB_WARP_WARP_STORE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/warp/warp_store.cuh>
#else
#define WarpStore WarpStore3
#include_next <cub/warp/warp_store.cuh>
#undef WarpStore

CUB_NAMESPACE_BEGIN
template <class T, int Items, WarpStoreAlgorithm How = WARP_STORE_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpStore = WarpStore3<T, Items, How, Lanes>;
CUB_NAMESPACE_END
#endif

#endif
