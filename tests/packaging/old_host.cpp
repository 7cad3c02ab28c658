// A host file written for CUDA 12: on 13 it compiles only with the polyfill.
#include <cuda_runtime.h>
#include <thrust/functional.h>

#include <cuda/atomic>

struct Twice : thrust::unary_function<int, int> {};

cudaError_t prefetch(const cuda::atomic<int> *cell) {
  const cudaError_t status = cudaMemPrefetchAsync(cell, sizeof *cell, 0);
  return status ? status : cudaThreadSynchronize();
}
