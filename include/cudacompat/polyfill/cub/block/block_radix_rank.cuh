#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RADIX_RANK_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RADIX_RANK_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_radix_rank.cuh>
#else
#define BlockRadixRank BlockRadixRank3
#define BlockRadixRankMatch BlockRadixRankMatch3
#include_next <cub/block/block_radix_rank.cuh>
#undef BlockRadixRank
#undef BlockRadixRankMatch

CUB_NAMESPACE_BEGIN
template <int X, int Bits, bool Descending, bool Memoize = true,
          BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig Banks = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1,
          int Arch = 0>
using BlockRadixRank = BlockRadixRank3<X, Bits, Descending, Memoize, Scan, Banks, Y, Z>;
template <int X, int Bits, bool Descending, BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
          int Y = 1, int Z = 1, int Arch = 0>
using BlockRadixRankMatch = BlockRadixRankMatch3<X, Bits, Descending, Scan, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
