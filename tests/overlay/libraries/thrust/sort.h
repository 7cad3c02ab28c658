// Stands in for rocThrust, which must be read as plain HIP.
#pragma once
#if defined(__CUDACC__) || defined(__CUDA_ARCH__) || defined(__NVCC__)
#error "read as CUDA"
#endif

namespace thrust {
__device__ inline int lanes(hipDeviceProp_t device) {
  static_assert(sizeof(__ballot(1)) == 8, "a vote must have the whole wavefront");
  return device.warpSize + warpSize;
}
}  // namespace thrust
