#ifndef CUDACOMPAT_POLYFILL_CUB_WARP_WARP_EXCHANGE_CUH
#define CUDACOMPAT_POLYFILL_CUB_WARP_WARP_EXCHANGE_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/warp/warp_exchange.cuh>
#else
#define WarpExchange WarpExchange3
#include_next <cub/warp/warp_exchange.cuh>
#undef WarpExchange

CUB_NAMESPACE_BEGIN
namespace detail {
_CCCL_HOST_DEVICE constexpr WarpExchangeAlgorithm cudacompat_algorithm(
    int, WarpExchangeAlgorithm fifth) {
  return fifth;
}
_CCCL_HOST_DEVICE constexpr WarpExchangeAlgorithm cudacompat_algorithm(WarpExchangeAlgorithm fourth,
                                                                       WarpExchangeAlgorithm) {
  return fourth;
}
}  // namespace detail

// The fourth argument was the architecture, and is now the algorithm.
template <class T, int Items, int Lanes = 32, auto Fourth = 0,
          WarpExchangeAlgorithm How = WARP_EXCHANGE_SMEM>
using WarpExchange = WarpExchange3<T, Items, Lanes, detail::cudacompat_algorithm(Fourth, How)>;
CUB_NAMESPACE_END
#endif

#endif
