#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_HISTOGRAM_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_HISTOGRAM_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_histogram.cuh>
#else
#define BlockHistogram BlockHistogram3
#include_next <cub/block/block_histogram.cuh>
#undef BlockHistogram

CUB_NAMESPACE_BEGIN
template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm How = BLOCK_HISTO_SORT,
          int Y = 1, int Z = 1, int Arch = 0>
using BlockHistogram = BlockHistogram3<T, X, Items, Bins, How, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
