/* A runtime of CUDA 13 that prints what reaches it. Built without the polyfill. */
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
  memset(prop, 0, sizeof *prop);
  prop->major = device;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
  *value = 1000 * device + (int)attr;
  return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
  (void)devPtr, (void)count, (void)advice;
  printf("advise %d:%d\n", location.type, location.id);
  return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream) {
  (void)devPtr, (void)count;
  printf("prefetch %d:%d flags %u stream %zu\n", location.type, location.id, flags, (size_t)stream);
  return cudaSuccess;
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *dependencyData,
                                                size_t numDependencies, unsigned flags) {
  (void)stream, (void)dependencies, (void)dependencyData;
  printf("update %zu flags %u\n", numDependencies, flags);
  return cudaSuccess;
}

/* Another library, which fills the struct for its callers. */
void fill_elsewhere(struct cudaDeviceProp *properties) { cudaGetDeviceProperties(properties, 7); }
