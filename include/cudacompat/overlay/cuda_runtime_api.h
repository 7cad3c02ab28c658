/* CUDA's runtime API on HIP. Calls that are more than a change of name are written out here. */
#ifndef CUDACOMPAT_OVERLAY_CUDA_RUNTIME_API_H
#define CUDACOMPAT_OVERLAY_CUDA_RUNTIME_API_H

/* Programs test these to learn which of CUDA's headers they have. */
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__

#include "names/hide_letters.h"

#ifdef __cplusplus
extern "C++" { /* programs often include this header inside extern "C" */
#endif

#include "vector_types.h"
/* After HIP's own headers. */
#include "names/runtime.h"
/* After the map, some of whose names it takes back. */
#include "host/last_error.h"

/* The last release before 8-bit floats and clusters, and the one whose signatures HIP has. */
#define CUDART_VERSION 11070

/** The compute capability that __CUDA_ARCH__ and the device both report. 6.1 has half and __dp4a,
 * but no tensor cores, and like AMD's GPUs runs a warp in step. */
#ifndef CUDACOMPAT_HIP_CUDA_ARCH
#define CUDACOMPAT_HIP_CUDA_ARCH 610
#endif

#define CUDART_CB
#define CUDARTAPI

/* Two fields have the vendor in their names. */
#define sparseCudaArraySupported sparseHipArraySupported
#define deferredMappingCudaArraySupported deferredMappingHipArraySupported

/* HIP gained a handle for the legacy stream late. */
#if defined(hipStreamLegacy)
#define cudaStreamLegacy hipStreamLegacy
#elif !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define cudaStreamLegacy ((cudaStream_t)0)
#endif

static __inline__ cudaError_t cudaRuntimeGetVersion(int *version) {
  const cudaError_t error = hipRuntimeGetVersion(version);
  if (error == cudaSuccess) *version = CUDART_VERSION;
  return error;
}

static __inline__ cudaError_t cudaDriverGetVersion(int *version) {
  const cudaError_t error = hipDriverGetVersion(version);
  if (error == cudaSuccess) *version = CUDART_VERSION;
  return error;
}

static __inline__ cudaError_t cudaGetDeviceProperties(cudaDeviceProp *out, int device) {
  const cudaError_t error = hipGetDeviceProperties(out, device);
  if (error != cudaSuccess) return error;
#if !CUDACOMPAT_HIP_HAS_CUDA_FIELDS
  out->sharedMemPerMultiprocessor = out->maxSharedMemoryPerMultiProcessor;
  out->sharedMemPerBlockOptin = out->sharedMemPerBlock;
  out->reservedSharedMemPerBlock = 0;
  out->regsPerMultiprocessor = out->regsPerBlock;
  out->maxBlocksPerMultiProcessor = out->maxThreadsPerMultiProcessor / out->maxThreadsPerBlock;
  out->unifiedAddressing = out->deviceOverlap = out->asyncEngineCount = 1;
#endif
  out->warpSize = 32;
  out->major = CUDACOMPAT_HIP_CUDA_ARCH / 100;
  out->minor = CUDACOMPAT_HIP_CUDA_ARCH / 10 % 10;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute,
                                                     int device) {
  cudaDeviceProp all;
#define CUDACOMPAT_ANSWER(name, field)                               \
  if (attribute == cudaDevAttr##name && value) {                     \
    const cudaError_t error = cudaGetDeviceProperties(&all, device); \
    if (error == cudaSuccess) *value = (int)all.field;               \
    return error;                                                    \
  }
  CUDACOMPAT_ANSWER(WarpSize, warpSize)
  CUDACOMPAT_ANSWER(ComputeCapabilityMajor, major)
  CUDACOMPAT_ANSWER(ComputeCapabilityMinor, minor)
#if !CUDACOMPAT_HIP_HAS_CUDA_FIELDS
  CUDACOMPAT_ANSWER(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin)
  CUDACOMPAT_ANSWER(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock)
  CUDACOMPAT_ANSWER(MaxRegistersPerMultiprocessor, regsPerMultiprocessor)
  CUDACOMPAT_ANSWER(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor)
  CUDACOMPAT_ANSWER(UnifiedAddressing, unifiedAddressing)
  CUDACOMPAT_ANSWER(GpuOverlap, deviceOverlap)
  CUDACOMPAT_ANSWER(AsyncEngineCount, asyncEngineCount)
#endif
#undef CUDACOMPAT_ANSWER
  return hipDeviceGetAttribute(value, attribute, device);
}

typedef enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
} cudaMemoryType;

typedef struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
} cudaPointerAttributes;

static __inline__ cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *out,
                                                       const void *pointer) {
  const cudaPointerAttributes unregistered = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL,
                                              (void *)(uintptr_t)pointer};
  hipPointerAttribute_t found;
  cudaError_t error;
  if (!out) return cudaErrorInvalidValue;
  cudacompat_keep_error();
  error = hipPointerGetAttributes(&found, pointer);
  if (error == cudaErrorInvalidValue) { /* HIP 5's answer for memory that it does not know */
    *out = unregistered;
    hipGetLastError();
    return cudaSuccess;
  }
  if (error != cudaSuccess) return error;
  *out = unregistered;
#if CUDACOMPAT_HIP_HAS_CUDA_FIELDS
  if (found.type == hipMemoryTypeUnregistered) return cudaSuccess;
  out->type = found.type == hipMemoryTypeHost ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
#else
  out->type = found.memoryType == hipMemoryTypeHost ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
#endif
  if (found.isManaged) out->type = cudaMemoryTypeManaged;
  out->device = found.device;
  out->devicePointer = found.devicePointer;
  out->hostPointer = found.hostPointer;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return hipHostMalloc(pointer, bytes, 0);
}

static __inline__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                  unsigned flags CUDACOMPAT_DEFAULT(0)) {
  return hipStreamWaitEvent(stream, event, flags);
}

#define CUDACOMPAT_SIXTH(a, b, c, d, e, f, ...) f

/* HIP has CUDA 11's two forms. CUDA 12's is the second. */
#define cudaStreamGetCaptureInfo(stream, ...)                                                    \
  CUDACOMPAT_SIXTH(__VA_ARGS__, hipStreamGetCaptureInfo_v2, hipStreamGetCaptureInfo_v2,          \
                   hipStreamGetCaptureInfo_v2, hipStreamGetCaptureInfo, hipStreamGetCaptureInfo, \
                   ~)                                                                            \
  (stream, __VA_ARGS__)

/* CUDA 11 gives it five arguments. CUDA 12 gives it three, the last optional. */
#define CUDACOMPAT_INSTANTIATE_PLAIN(...) hipGraphInstantiateWithFlags(__VA_ARGS__, 0)
#define cudaGraphInstantiate(...)                                                    \
  CUDACOMPAT_SIXTH(__VA_ARGS__, hipGraphInstantiate, hipGraphInstantiate,            \
                   hipGraphInstantiateWithFlags, CUDACOMPAT_INSTANTIATE_PLAIN, ~, ~) \
  (__VA_ARGS__)

#ifdef __cplusplus
#include "host/overloads.h"
}
#endif

#include "names/show_letters.h"

#endif
