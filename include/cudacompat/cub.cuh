// All of CUB, or all of hipCUB, as cudacompat::gpucub. It is slow to compile, so cudacompat.h does
// not include this header.
#ifndef CUDACOMPAT_CUB_CUH
#define CUDACOMPAT_CUB_CUH

#include "detail/hide_macros.h"
#include "gpucub.cuh"

#if CUDACOMPAT_HAS_CUB && CUDACOMPAT_RTC
// The device-wide algorithms are host code, which NVRTC cannot compile.
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#elif CUDACOMPAT_HAS_CUB || defined(CUDACOMPAT_OVERLAY_CUDA_RUNTIME_H)
#include <cub/cub.cuh>
#elif CUDACOMPAT_HAS_GPUCUB
#include <hipcub/hipcub.hpp>
#else
#error "cudacompat/cub.cuh needs hipCUB, which is not installed or not on the include path"
#endif

#include "detail/restore_macros.h"

#endif
