/* Old and new call forms in one file, for fake_runtime.c to print. Built as C, C++ and CUDA. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void) {
  const struct cudaMemLocation numa = {cudaMemLocationTypeHostNuma, 4};
  cudaGraphNode_t node = NULL;
  struct cudaDeviceProp p;
  int device = 2;
  cudaGetDeviceProperties(&p, 3);
  printf("%d %d %d %d %d %d %d %d %d\n", p.major, p.clockRate, p.memoryClockRate, p.deviceOverlap,
         p.kernelExecTimeoutEnabled, p.computeMode, p.maxTexture1DLinear,
         p.singleToDoublePrecisionPerfRatio, p.cooperativeMultiDeviceLaunch);

  cudaMemAdvise(&p, 1, cudaMemAdviseSetAccessedBy, device++);
  cudaMemAdvise(&p, 1, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId);
  cudaMemAdvise(&p, 1, cudaMemAdviseSetAccessedBy, numa);
  cudaMemPrefetchAsync(&p, 1, device, cudaStreamPerThread);
  cudaMemPrefetchAsync(&p, 1, numa, 9, cudaStreamLegacy);
  cudaStreamUpdateCaptureDependencies(NULL, NULL, 0, cudaStreamSetCaptureDependencies);
  cudaStreamUpdateCaptureDependencies(NULL, &node, 5, 1);
  cudaStreamUpdateCaptureDependencies(NULL, &node, NULL, 6, 1);
#ifdef __cplusplus
  cudaMemPrefetchAsync(&p, 1, numa, 8);
  cudaStreamUpdateCaptureDependencies(NULL, &node, 0, 7);
  cudaStreamUpdateCaptureDependencies(NULL, NULL, 0, 1);
#endif
  return 0;
}
