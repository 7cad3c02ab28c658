/* What CUDA 12 removed from the runtime API, but for texture references. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_OF_CUDA_11_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_OF_CUDA_11_H
#pragma GCC system_header

#define cudaTextureDesc_v2 cudaTextureDesc
#define cudaCreateTextureObject_v2 cudaCreateTextureObject
#define cudaGetTextureObjectTextureDesc_v2 cudaGetTextureObjectTextureDesc

/* CUDA files keep this form, as an overload. */
#ifndef __CUDACC__
static __inline__ cudaError_t cudacompat_update(cudaGraphExec_t instance, cudaGraph_t graph,
                                                cudaGraphNode_t *node,
                                                enum cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, NULL, NULL};
  const cudaError_t status = cudaGraphExecUpdate(instance, graph, &info);
  if (node) *node = info.errorNode;
  if (result) *result = info.result;
  return status;
}
#define CUDACOMPAT_UPDATE(function, ...) cudacompat_update(__VA_ARGS__)
#define cudaGraphExecUpdate(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_UPDATE, cudaGraphExecUpdate, __VA_ARGS__)
#endif

/* C++ keeps these forms, as overloads and default arguments. */
#ifndef __cplusplus
static __inline__ cudaError_t cudacompat_instantiate(cudaGraphExec_t *instance, cudaGraph_t graph,
                                                     cudaGraphNode_t *node, char *log,
                                                     size_t size) {
  if (node) *node = NULL;
  if (log && size) *log = '\0';
  return cudaGraphInstantiate(instance, graph, 0);
}
#define CUDACOMPAT_INSTANTIATE(function, ...) cudacompat_instantiate(__VA_ARGS__)
#define cudaGraphInstantiate(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_INSTANTIATE, cudaGraphInstantiate, __VA_ARGS__)
#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define cudaGetDriverEntryPoint_ptsz(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_LAST, cudaGetDriverEntryPoint_ptsz, __VA_ARGS__)
#else
#define cudaGetDriverEntryPoint(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_LAST, cudaGetDriverEntryPoint, __VA_ARGS__)
#endif
#endif

#endif
