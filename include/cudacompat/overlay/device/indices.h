// threadIdx, blockIdx, blockDim and gridDim. HIP's do not convert to uint3, and in HIP 5.2 their
// members are no integers, so that printf and min go wrong.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_INDICES_H
#define CUDACOMPAT_OVERLAY_DEVICE_INDICES_H

#define CUDACOMPAT_AXIS(name, axis)                     \
  __declspec(property(get = get_##axis)) unsigned axis; \
  static CUDACOMPAT_DEVICE unsigned get_##axis() { return __hip_own_##name.axis; }

#define CUDACOMPAT_INDEX(name)                                     \
  struct __cudacompat_##name {                                     \
    CUDACOMPAT_AXIS(name, x)                                       \
    CUDACOMPAT_AXIS(name, y)                                       \
    CUDACOMPAT_AXIS(name, z)                                       \
    CUDACOMPAT_DEVICE operator uint3() const { return {x, y, z}; } \
    CUDACOMPAT_DEVICE operator dim3() const { return {x, y, z}; }  \
  };                                                               \
  static constexpr __device__ __cudacompat_##name name{};

CUDACOMPAT_INDEX(threadIdx)
CUDACOMPAT_INDEX(blockIdx)
CUDACOMPAT_INDEX(blockDim)
CUDACOMPAT_INDEX(gridDim)

#undef CUDACOMPAT_INDEX
#undef CUDACOMPAT_AXIS

#endif
