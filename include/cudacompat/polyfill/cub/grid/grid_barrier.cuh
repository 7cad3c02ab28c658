#ifndef CUDACOMPAT_POLYFILL_CUB_GRID_GRID_BARRIER_CUH
#define CUDACOMPAT_POLYFILL_CUB_GRID_GRID_BARRIER_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/grid/grid_barrier.cuh>
#else
#include <cub/util_type.cuh>

namespace cudacompat {
namespace old_cub {

// A barrier for a one-dimensional grid whose blocks are all resident.
class GridBarrier {
 public:
  CUDACOMPAT_DEVICE void Sync() const {
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
      // The arrivals add up to the top bit, so it flips when the last block is here.
      const unsigned top = 1U << 31;
      const unsigned before = atomicAdd(d_sync, blockIdx.x == 0 ? top - (gridDim.x - 1) : 1);
      while (((*static_cast<volatile unsigned *>(d_sync) ^ before) & top) == 0) {
      }
      __threadfence();
    }
    __syncthreads();
  }

 protected:
  unsigned *d_sync = nullptr;
};

#ifndef __CUDACC_RTC__
class GridBarrierLifetime : public GridBarrier {
 public:
  virtual ~GridBarrierLifetime() { HostReset(); }

  cudaError_t Setup(int /*blocks*/) {
    if (d_sync) return cudaSuccess;
    const cudaError_t status = cudaMalloc(&d_sync, sizeof *d_sync);
    return status ? status : cudaMemset(d_sync, 0, sizeof *d_sync);
  }
  cudaError_t HostReset() {
    const cudaError_t status = d_sync ? cudaFree(d_sync) : cudaSuccess;
    d_sync = nullptr;
    return status;
  }
};
#endif

}  // namespace old_cub
}  // namespace cudacompat
#endif

#endif
