#ifndef CUDACOMPAT_POLYFILL_CUB_WARP_WARP_SCAN_CUH
#define CUDACOMPAT_POLYFILL_CUB_WARP_WARP_SCAN_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/warp/warp_scan.cuh>
#else
#define WarpScan WarpScan3
#include_next <cub/warp/warp_scan.cuh>
#undef WarpScan

CUB_NAMESPACE_BEGIN
template <class T, int Lanes = 32, int Arch = 0>
using WarpScan = WarpScan3<T, Lanes>;
CUB_NAMESPACE_END
#endif

#endif
