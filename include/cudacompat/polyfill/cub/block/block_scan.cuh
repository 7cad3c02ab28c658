#ifndef CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_SCAN_CUH
#define CUDACOMPAT_POLYFILL_CUB_BLOCK_BLOCK_SCAN_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/block/block_scan.cuh>
#else
#define BlockScan BlockScan3
#include_next <cub/block/block_scan.cuh>
#undef BlockScan

CUB_NAMESPACE_BEGIN
template <class T, int X, BlockScanAlgorithm How = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1,
          int Arch = 0>
using BlockScan = BlockScan3<T, X, How, Y, Z>;
CUB_NAMESPACE_END
#endif

#endif
