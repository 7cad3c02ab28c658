// Device code for sm_60, and launches that CUDA 13 removed.
#include <cuda_fp16.h>
#include <surface_functions.h>
#include <texture_fetch_functions.h>

#include "report.h"

__managed__ long long results[10];

__global__ void warp() {
  const int lane = threadIdx.x;
  const long long all[] = {__shfl(lane * 10, 5),
                           __shfl(lane, 1, 8),
                           __shfl_up(lane, 2),
                           static_cast<long long>(__shfl_down(lane * 0.5, 3) * 2),
                           __shfl_xor(1LL << (lane + 8), 1),
                           __half2int_rn(__shfl_xor(__int2half_rn(lane), 16)),
                           __any(lane == 3) + 2 * __all(lane == 3),
                           __ballot(lane % 4 == 0)};
  if (lane != 9 && lane != 20) return;
  const unsigned left = __ballot(1);
  if (lane == 20) return;
  for (int i = 0; i < 8; i++) results[i] = all[i];
  results[8] = left;
}

__global__ void store(double4 value) { results[9] = static_cast<long long>(value.w) * gridDim.x; }

int main() {
  warp<<<1, 32>>>();
  OK(cudaDeviceSynchronize());
  const long long wanted[] = {50, 9, 7, 12, 1 << 16, 25, 1, 0x11111111, 1 << 9 | 1 << 20};
  for (int i = 0; i < 9; i++) EXPECT(results[i], wanted[i]);

  double4 value = make_double4(1, 2, 3, 4);
  void *arguments[] = {&value};
  cudaLaunchParams launch = {reinterpret_cast<void *>(store), dim3(3), dim3(1), arguments, 0, 0};
  OK(cudaStreamCreate(&launch.stream));
  OK(cudaLaunchCooperativeKernelMultiDevice(
      &launch, 1,
      cudaCooperativeLaunchMultiDeviceNoPreSync | cudaCooperativeLaunchMultiDeviceNoPostSync));
  OK(cudaDeviceSynchronize());
  EXPECT(results[9], 12);
  SHOW(cudaLaunchCooperativeKernelMultiDevice(&launch, 0));
  return failures != 0;
}
