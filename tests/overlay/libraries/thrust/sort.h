// Stands in for rocThrust, which must be read as plain HIP.
#pragma once
#if defined(__CUDACC__) || defined(__CUDA_ARCH__) || defined(__NVCC__)
#error "read as CUDA"
#endif

#include <hip/hip_fp16.h>

namespace thrust {
// An overload that only HIP has.
__device__ inline void raise(float *cell) { ::atomicMax(cell, 1.0F); }
__device__ inline int lanes(hipDeviceProp_t device) {
  static_assert(sizeof(__ballot(1)) == 8, "a vote must have the whole wavefront");
  return device.warpSize + warpSize;
}
}  // namespace thrust
