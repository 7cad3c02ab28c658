// A file with no CCCL in it may use the names cuda, cub and thrust, and shim the warp's intrinsics.
namespace cv {
namespace cuda {
struct GpuMat {};
}  // namespace cuda
}  // namespace cv
using namespace cv;
cuda::GpuMat image;
int cub, thrust, texture, surface;

#define __ballot(vote) __ballot_sync(~0U, vote)  // NOLINT(bugprone-reserved-identifier)
#if __CUDA_ARCH__ >= 700
template <class T>
__device__ T __shfl_down(T value, unsigned distance) {
  return __shfl_down_sync(~0U, value, distance);
}
#endif
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__device__ inline uint2 __shfl_up(uint2 value, unsigned distance) {
  return make_uint2(__shfl_up_sync(~0U, value.x, distance), value.y);
}

__global__ void kernel(unsigned *x) {
  *x = __shfl_up(make_uint2(*x, 0), 1).x;
  *x = __ballot(*x);
#if __CUDA_ARCH__ >= 700
  *x = __shfl_down(*x, 1U);
#endif
}
