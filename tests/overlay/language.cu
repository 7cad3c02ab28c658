// What the simulator cannot run, and so is only compiled for AMD. It is valid CUDA 11.
#include <cooperative_groups.h>
#include <cuda_profiler_api.h>

#include <algorithm>
#include <cstdio>

using namespace std;

typedef unsigned short half;  // free, since cuda_fp16.h is not included
texture<uchar4, 2, cudaReadModeNormalizedFloat> picture;
__constant__ float3 weights = {1, 2, 3};

template <int Threads>
__global__ void __launch_bounds__(Threads, 16)
    sample(float4 *out, cudaTextureObject_t object, cudaSurfaceObject_t surface,
           const __grid_constant__ int count) {
  static_assert(warpSize == 32, "a constant, on every release");
  const uint3 index = threadIdx;
  const dim3 size = blockDim;
  printf("%u\n", threadIdx.x);
  out[0] = tex2D<float4>(object, 1.0F, weights.y);
  out[1] = tex2D(picture, 1.0F, 2.0F);
  out[2] = tex2DGrad<float4>(object, 1, 2, make_float2(0, 1), make_float2(1, 0));
  tex1Dfetch(&out[3].x, object, min(threadIdx.x, count) + max(index.y, size.y));
  surf2Dwrite(__ldg(out), surface, 16, 2);
  out[4] = surf2Dread<float4>(surface, 16, 2);
  cooperative_groups::this_grid().sync();
  __nanosleep(100);
  if (count < 0) __trap();
  if (count > 9) __brkpt();
}

void call(float4 *out, cudaStream_t stream, cudaGraph_t graph, void **arguments) {
  cudaArray_t array;
  cudaFuncAttributes attributes;
  cudaGraphExec_t instance;
  size_t pitch;
  int blocks, threads;
  const cudaChannelFormatDesc channels = cudaCreateChannelDesc<uchar4>();
  cudaMallocArray(&array, &channels, 8);
  cudaBindTextureToArray(picture, array, channels);
  cudaMallocPitch(&out, &pitch, 8, 8);
  cudaMemcpyToSymbolAsync(weights, out, sizeof weights);
  cudaStreamAttachMemAsync(stream, out);
  cudaFuncGetAttributes(&attributes, sample<64>);
  cudaFuncSetAttribute(sample<64>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
  cudaFuncSetCacheConfig(sample<64>, cudaFuncCachePreferShared);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, sample<64>);
  cudaLaunchKernel(sample<64>, blocks, threads, arguments);
  cudaLaunchCooperativeKernel(sample<64>, blocks, threads, arguments);
  cudaGraphInstantiate(&instance, graph, nullptr, nullptr, 0);
  cudaGraphInstantiate(&instance, graph, 0);
  sample<64><<<1, 64, 0, cudaStreamPerThread>>>(out, 0, 0, 1);
}
