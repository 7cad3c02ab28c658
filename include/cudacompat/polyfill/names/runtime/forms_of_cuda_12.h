/* CUDA 12's call forms of the runtime API, on CUDA 13. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FORMS_OF_CUDA_12_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FORMS_OF_CUDA_12_H
#pragma GCC system_header

#define CUDACOMPAT_LOCATION(...) \
  CUDACOMPAT_PLACE(cudacompat_runtime_location, struct cudaMemLocation, __VA_ARGS__)
#define CUDACOMPAT_ADVISE(function, memory, size, advice, place) \
  function(memory, size, advice, CUDACOMPAT_LOCATION(place))
#define CUDACOMPAT_PREFETCH_3(function, memory, size, device) \
  function(memory, size, CUDACOMPAT_LOCATION(device), 0, 0)
#define CUDACOMPAT_BATCH_9(function, to, from, sizes, count, attributes, starts, runs, index, \
                           stream)                                                            \
  function(to, cudacompat_sources(from), sizes, count, attributes, starts, runs,              \
           cudacompat_no_index(index, stream))
#define CUDACOMPAT_BATCH_7(function, to, from, sizes, count, attributes, index, stream) \
  function(to, from, sizes, count, attributes, cudacompat_no_index(index, stream))

#ifndef __cplusplus
#define cudacompat_sources(pointers) ((const void *const *)(pointers))
#define CUDACOMPAT_PREFETCH_4(function, memory, size, device, stream) \
  function(memory, size, CUDACOMPAT_LOCATION(device), 0, stream)
#define CUDACOMPAT_CAPTURE_UPDATE_4 CUDACOMPAT_NULL_3RD
#define CUDACOMPAT_CAPTURE_UPDATE_3 CUDACOMPAT_AS_WRITTEN
#define CUDACOMPAT_CAPTURE_INFO_6 CUDACOMPAT_NULL_6TH
#define CUDACOMPAT_CAPTURE_INFO_3(function, ...) function(__VA_ARGS__, NULL, NULL, NULL, NULL)
#else
/* Default arguments give an old and a new form the same count, so types have to decide. */
#define cudacompat_sources(pointers) pointers
#define CUDACOMPAT_PREFETCH_4(function, ...) cudacompat_prefetch(__VA_ARGS__)
#define CUDACOMPAT_CAPTURE_UPDATE_4(function, ...) cudacompat_capture_update(__VA_ARGS__)
#define CUDACOMPAT_CAPTURE_UPDATE_3 CUDACOMPAT_NULL_3RD
#define CUDACOMPAT_CAPTURE_INFO_6(function, ...) cudacompat_capture_info(__VA_ARGS__)
#define CUDACOMPAT_CAPTURE_INFO_3 CUDACOMPAT_AS_WRITTEN

extern "C++" {
static inline cudaError_t cudacompat_prefetch(const void *memory, size_t size, int device,
                                              cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, cudacompat_runtime_location(device), 0, stream);
}
static inline cudaError_t cudacompat_prefetch(const void *memory, size_t size,
                                              cudaMemLocation place, unsigned flags) {
  return cudaMemPrefetchAsync(memory, size, place, flags);
}

static inline cudaError_t cudacompat_capture_info(cudaStream_t stream,
                                                  cudaStreamCaptureStatus *status,
                                                  unsigned long long *id, cudaGraph_t *graph,
                                                  const cudaGraphNode_t **nodes,
                                                  size_t *count = 0) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count);
}
/* A template, so that a null pointer is not ambiguous. */
template <class Edge>
static inline cudaError_t cudacompat_capture_info(cudaStream_t stream,
                                                  cudaStreamCaptureStatus *status,
                                                  unsigned long long *id, cudaGraph_t *graph,
                                                  const cudaGraphNode_t **nodes, Edge **edges) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, edges);
}
}
#include "capture_update.h"
#endif

#define cudaMemAdvise(...) CUDACOMPAT_REWRITE(4, CUDACOMPAT_ADVISE, cudaMemAdvise, __VA_ARGS__)
#define cudaGraphAddNode(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NULL_4TH, cudaGraphAddNode, __VA_ARGS__)
#define cudaGraphAddDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cudaGraphAddDependencies, __VA_ARGS__)
#define cudaGraphRemoveDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cudaGraphRemoveDependencies, __VA_ARGS__)
#define cudaGraphGetEdges(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cudaGraphGetEdges, __VA_ARGS__)
#define cudaGraphNodeGetDependencies(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_3RD, cudaGraphNodeGetDependencies, __VA_ARGS__)
#define cudaGraphNodeGetDependentNodes(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_3RD, cudaGraphNodeGetDependentNodes, __VA_ARGS__)

#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define cudaMemPrefetchAsync_ptsz(...)                                          \
  CUDACOMPAT_REWRITE_EITHER(3, CUDACOMPAT_PREFETCH_3, 4, CUDACOMPAT_PREFETCH_4, \
                            cudaMemPrefetchAsync_ptsz, __VA_ARGS__)
#define cudaMemcpyBatchAsync_ptsz(...)                                    \
  CUDACOMPAT_REWRITE_EITHER(9, CUDACOMPAT_BATCH_9, 7, CUDACOMPAT_BATCH_7, \
                            cudaMemcpyBatchAsync_ptsz, __VA_ARGS__)
#define cudaMemcpy3DBatchAsync_ptsz(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_3D_BATCH_WITHOUT_INDEX, cudaMemcpy3DBatchAsync_ptsz, __VA_ARGS__)
#define cudaStreamGetCaptureInfo_ptsz(...)                                              \
  CUDACOMPAT_REWRITE_EITHER(6, CUDACOMPAT_CAPTURE_INFO_6, 3, CUDACOMPAT_CAPTURE_INFO_3, \
                            cudaStreamGetCaptureInfo_ptsz, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies_ptsz(...)                                       \
  CUDACOMPAT_REWRITE_EITHER(4, CUDACOMPAT_CAPTURE_UPDATE_4, 3, CUDACOMPAT_CAPTURE_UPDATE_3, \
                            cudaStreamUpdateCaptureDependencies_ptsz, __VA_ARGS__)
#else
#define cudaMemPrefetchAsync(...)                                               \
  CUDACOMPAT_REWRITE_EITHER(3, CUDACOMPAT_PREFETCH_3, 4, CUDACOMPAT_PREFETCH_4, \
                            cudaMemPrefetchAsync, __VA_ARGS__)
#define cudaMemcpyBatchAsync(...)                                                               \
  CUDACOMPAT_REWRITE_EITHER(9, CUDACOMPAT_BATCH_9, 7, CUDACOMPAT_BATCH_7, cudaMemcpyBatchAsync, \
                            __VA_ARGS__)
#define cudaMemcpy3DBatchAsync(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_3D_BATCH_WITHOUT_INDEX, cudaMemcpy3DBatchAsync, __VA_ARGS__)
#define cudaStreamGetCaptureInfo(...)                                                   \
  CUDACOMPAT_REWRITE_EITHER(6, CUDACOMPAT_CAPTURE_INFO_6, 3, CUDACOMPAT_CAPTURE_INFO_3, \
                            cudaStreamGetCaptureInfo, __VA_ARGS__)
#define cudaStreamUpdateCaptureDependencies(...)                                            \
  CUDACOMPAT_REWRITE_EITHER(4, CUDACOMPAT_CAPTURE_UPDATE_4, 3, CUDACOMPAT_CAPTURE_UPDATE_3, \
                            cudaStreamUpdateCaptureDependencies, __VA_ARGS__)
#endif

#endif
