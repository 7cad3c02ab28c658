#ifndef CUDACOMPAT_POLYFILL_CUB_WARP_WARP_MERGE_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_WARP_WARP_MERGE_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/warp/warp_merge_sort.cuh>
#else
#define WarpMergeSort WarpMergeSort3
#include_next <cub/warp/warp_merge_sort.cuh>
#undef WarpMergeSort

CUB_NAMESPACE_BEGIN
template <class Key, int Items, int Lanes = 32, class Value = NullType, int Arch = 0>
using WarpMergeSort = WarpMergeSort3<Key, Items, Lanes, Value>;
CUB_NAMESPACE_END
#endif

#endif
