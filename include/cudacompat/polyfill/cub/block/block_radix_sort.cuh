#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RADIX_SORT_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_RADIX_SORT_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_radix_sort.cuh>
#else
#define BlockRadixSort BlockRadixSort3
#include_next <cub/block/block_radix_sort.cuh>
#undef BlockRadixSort

CUB_NAMESPACE_BEGIN
template <class Key, int X, int Items, class Value = NullType, int Bits = 4, bool Memoize = true,
          BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig Banks = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1,
          int Arch = 0>
using BlockRadixSort = BlockRadixSort3<Key, X, Items, Value, Bits, Memoize, Scan, Banks, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
