/* CUDA's driver API on HIP. Calls that are more than a change of name are written out here. */
#ifndef CUDACOMPAT_OVERLAY_CUDA_H
#define CUDACOMPAT_OVERLAY_CUDA_H

#define __cuda_cuda_h__

#include "cuda_runtime_api.h"
#include "names/driver.h"

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB

/* An integer, on which programs do arithmetic. HIP's is a pointer. */
typedef unsigned long long CUdeviceptr;
typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

static __inline__ void *cudacompat_address(CUdeviceptr address) {
  return (void *)(uintptr_t)address;
}
static __inline__ void **cudacompat_address_out(CUdeviceptr *address) { return (void **)address; }
/* Older HIP wants a pointer to mutable memory for the source of a copy. */
static __inline__ void *cudacompat_source(const void *source) { return (void *)(uintptr_t)source; }

#define cuDeviceGetAttribute cudaDeviceGetAttribute
#define cuDriverGetVersion cudaDriverGetVersion
#define cuMemAllocHost cudaMallocHost
#define cuMemcpy(to, from, bytes) \
  hipMemcpy(cudacompat_address(to), cudacompat_address(from), bytes, hipMemcpyDefault)
#define cuMemcpyAsync(to, from, bytes, stream) \
  hipMemcpyAsync(cudacompat_address(to), cudacompat_address(from), bytes, hipMemcpyDefault, stream)

/* HIP's take no function that gives the shared memory of a block size. */
#define cuOccupancyMaxPotentialBlockSize(grid, block, kernel, function, shared, limit) \
  ((function) ? hipErrorNotSupported                                                   \
              : hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, shared, limit))
#define cuOccupancyMaxPotentialBlockSizeWithFlags(grid, block, kernel, function, shared, limit, \
                                                  flags)                                        \
  ((function) ? hipErrorNotSupported                                                            \
              : hipModuleOccupancyMaxPotentialBlockSizeWithFlags(grid, block, kernel, shared,   \
                                                                 limit, flags))

static __inline__ CUresult cuDeviceComputeCapability(int *major, int *minor, int device) {
  const CUresult error = cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device);
  return error ? error : cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
}

static __inline__ CUresult cuGetErrorName(CUresult error, const char **name) {
  *name = hipGetErrorName(error);
  return CUDA_SUCCESS;
}

static __inline__ CUresult cuGetErrorString(CUresult error, const char **text) {
  *text = hipGetErrorString(error);
  return CUDA_SUCCESS;
}

#endif
