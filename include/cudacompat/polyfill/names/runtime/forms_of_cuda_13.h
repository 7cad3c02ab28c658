/* CUDA 13's call forms of the runtime API, on CUDA 12. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FORMS_OF_CUDA_13_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FORMS_OF_CUDA_13_H
#pragma GCC system_header

#define CUDACOMPAT_ORDINAL(...) \
  CUDACOMPAT_PLACE(cudacompat_runtime_device, struct cudaMemLocation, __VA_ARGS__)
#if CUDART_VERSION >= 12020
#define CUDACOMPAT_PREFETCH_5(function, ...) cudaMemPrefetchAsync_v2(__VA_ARGS__)
#else
#define cudaMemLocationTypeHost ((enum cudaMemLocationType)2)
#define CUDACOMPAT_PREFETCH_5(function, ...) cudacompat_prefetch(__VA_ARGS__)
#endif
static __inline__ cudaError_t cudacompat_prefetch(const void *memory, size_t size,
                                                  struct cudaMemLocation place, unsigned flags,
                                                  cudaStream_t stream CUDACOMPAT_DEFAULT(0)) {
  return flags ? cudaErrorInvalidValue
               : cudaMemPrefetchAsync(memory, size, CUDACOMPAT_ORDINAL(place), stream);
}

#define CUDACOMPAT_BATCH_8(function, to, from, sizes, count, attributes, starts, runs, stream) \
  function((void **)(to), (void **)(from), (size_t *)(sizes), count, attributes, starts, runs, \
           cudacompat_unread_index(), stream)
#define CUDACOMPAT_BATCH_6(function, to, from, sizes, count, attributes, stream) \
  function((void **)(to), (void **)(from), (size_t *)(sizes), count, attributes, \
           cudacompat_unread_index(), stream)

#if CUDART_VERSION >= 12030
#define CUDACOMPAT_CUDA_CAPTURE_INFO_7(function, ...) cudaStreamGetCaptureInfo_v3(__VA_ARGS__)
#define CUDACOMPAT_CUDA_CAPTURE_UPDATE_5(function, ...) \
  cudaStreamUpdateCaptureDependencies_v2(__VA_ARGS__)
#define cudaGraphAddNode(...) CUDACOMPAT_REWRITE(6, CUDACOMPAT_V2, cudaGraphAddNode, __VA_ARGS__)
#define cudaGraphAddDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cudaGraphAddDependencies, __VA_ARGS__)
#define cudaGraphRemoveDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cudaGraphRemoveDependencies, __VA_ARGS__)
#define cudaGraphGetEdges(...) CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cudaGraphGetEdges, __VA_ARGS__)
#define cudaGraphNodeGetDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_V2, cudaGraphNodeGetDependencies, __VA_ARGS__)
#define cudaGraphNodeGetDependentNodes(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_V2, cudaGraphNodeGetDependentNodes, __VA_ARGS__)
#else
#define CUDACOMPAT_CUDA_CAPTURE_INFO_7 CUDACOMPAT_NO_6TH
#define CUDACOMPAT_CUDA_CAPTURE_UPDATE_5 CUDACOMPAT_NO_3RD
#define cudaGraphAddNode(...) \
  CUDACOMPAT_REWRITE(6, CUDACOMPAT_NO_4TH, cudaGraphAddNode, __VA_ARGS__)
#define cudaGraphAddDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cudaGraphAddDependencies, __VA_ARGS__)
#define cudaGraphRemoveDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cudaGraphRemoveDependencies, __VA_ARGS__)
#define cudaGraphGetEdges(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cudaGraphGetEdges, __VA_ARGS__)
#define cudaGraphNodeGetDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NO_3RD, cudaGraphNodeGetDependencies, __VA_ARGS__)
#define cudaGraphNodeGetDependentNodes(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NO_3RD, cudaGraphNodeGetDependentNodes, __VA_ARGS__)
#endif

#ifndef __cplusplus
#define CUDACOMPAT_CAPTURE_INFO_3(function, ...) function(__VA_ARGS__, NULL, NULL, NULL)
#define CUDACOMPAT_CAPTURE_UPDATE_4 CUDACOMPAT_AS_WRITTEN
#define CUDACOMPAT_PREFETCH_4 CUDACOMPAT_AS_WRITTEN
#else
extern "C++" {
static inline cudaError_t cudacompat_prefetch(const void *memory, size_t size, int device,
                                              cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, device, stream);
}
}
#define CUDACOMPAT_PREFETCH_4(function, ...) cudacompat_prefetch(__VA_ARGS__)
#define CUDACOMPAT_CAPTURE_INFO_3 CUDACOMPAT_AS_WRITTEN
#define CUDACOMPAT_CAPTURE_UPDATE_4(function, ...) cudacompat_capture_update(__VA_ARGS__)
#include "capture_update.h"
#endif

#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define cudaMemcpyBatchAsync_ptsz(...)                                    \
  CUDACOMPAT_REWRITE_EITHER(8, CUDACOMPAT_BATCH_8, 6, CUDACOMPAT_BATCH_6, \
                            cudaMemcpyBatchAsync_ptsz, __VA_ARGS__)
#define cudaMemcpy3DBatchAsync_ptsz(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_3D_BATCH_WITH_INDEX, cudaMemcpy3DBatchAsync_ptsz, __VA_ARGS__)
#define cudaStreamGetCaptureInfo_v2_ptsz(...)                                                \
  CUDACOMPAT_REWRITE_EITHER(7, CUDACOMPAT_CUDA_CAPTURE_INFO_7, 3, CUDACOMPAT_CAPTURE_INFO_3, \
                            cudaStreamGetCaptureInfo_v2_ptsz, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies_ptsz(...)                                            \
  CUDACOMPAT_REWRITE_EITHER(5, CUDACOMPAT_CUDA_CAPTURE_UPDATE_5, 4, CUDACOMPAT_CAPTURE_UPDATE_4, \
                            cudaStreamUpdateCaptureDependencies_ptsz, __VA_ARGS__)
#else
#define cudaMemcpyBatchAsync(...)                                                               \
  CUDACOMPAT_REWRITE_EITHER(8, CUDACOMPAT_BATCH_8, 6, CUDACOMPAT_BATCH_6, cudaMemcpyBatchAsync, \
                            __VA_ARGS__)
#define cudaMemcpy3DBatchAsync(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_3D_BATCH_WITH_INDEX, cudaMemcpy3DBatchAsync, __VA_ARGS__)
#define cudaStreamGetCaptureInfo_v2(...)                                                     \
  CUDACOMPAT_REWRITE_EITHER(7, CUDACOMPAT_CUDA_CAPTURE_INFO_7, 3, CUDACOMPAT_CAPTURE_INFO_3, \
                            cudaStreamGetCaptureInfo_v2, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies(...)                                                 \
  CUDACOMPAT_REWRITE_EITHER(5, CUDACOMPAT_CUDA_CAPTURE_UPDATE_5, 4, CUDACOMPAT_CAPTURE_UPDATE_4, \
                            cudaStreamUpdateCaptureDependencies, __VA_ARGS__)
#endif

/* From 12.2, cuda_runtime.h has these two as C++ overloads, which the macros must not touch. */
#if !defined(__cplusplus) || CUDART_VERSION < 12020 || !defined(__CUDA_RUNTIME_H__)
#define CUDACOMPAT_PLACES_BY_MACRO (CUDART_VERSION >= 12020)
#define cudaMemAdvise(memory, size, advice, ...) \
  cudaMemAdvise(memory, size, advice, CUDACOMPAT_ORDINAL(__VA_ARGS__))
#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define cudaMemPrefetchAsync_ptsz(...)                                          \
  CUDACOMPAT_REWRITE_EITHER(5, CUDACOMPAT_PREFETCH_5, 4, CUDACOMPAT_PREFETCH_4, \
                            cudaMemPrefetchAsync_ptsz, __VA_ARGS__)
#else
#define cudaMemPrefetchAsync(...)                                               \
  CUDACOMPAT_REWRITE_EITHER(5, CUDACOMPAT_PREFETCH_5, 4, CUDACOMPAT_PREFETCH_4, \
                            cudaMemPrefetchAsync, __VA_ARGS__)
#endif
#endif

#endif
