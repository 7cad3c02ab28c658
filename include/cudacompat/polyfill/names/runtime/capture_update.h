/* cudaStreamUpdateCaptureDependencies with four arguments, in C++.
 *
 * (stream, nodes, count, flags) is CUDA 12's, and (stream, nodes, edges, count) 13's. A literal 0
 * fits both. It is a count if the flags' own type follows, or if there are no nodes to count. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_CAPTURE_UPDATE_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_CAPTURE_UPDATE_H
#pragma GCC system_header

#if CUDART_VERSION >= 13000
#define CUDACOMPAT_UPDATE_WITH_EDGES cudaStreamUpdateCaptureDependencies
#else
#define CUDACOMPAT_UPDATE_WITH_EDGES(...) \
  CUDACOMPAT_CUDA_CAPTURE_UPDATE_5(cudaStreamUpdateCaptureDependencies, __VA_ARGS__)
#endif

extern "C++" {
struct cudacompat_count {
  cudacompat_count(size_t count) : value(count) {}
  size_t value;
};
static inline cudaError_t cudacompat_capture_update(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                    cudacompat_count count, size_t flags) {
  return CUDACOMPAT_UPDATE_WITH_EDGES(stream, nodes, NULL, count.value, (unsigned)flags);
}
static inline cudaError_t cudacompat_capture_update(
    cudaStream_t stream, cudaGraphNode_t *nodes, const struct cudaGraphEdgeData_st *edges,
    cudaStreamUpdateCaptureDependenciesFlags flags) {
  return CUDACOMPAT_UPDATE_WITH_EDGES(stream, nodes, edges, 0, flags);
}
static inline cudaError_t cudacompat_capture_update(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                    const struct cudaGraphEdgeData_st *edges,
                                                    size_t last) {
  return nodes || edges ? CUDACOMPAT_UPDATE_WITH_EDGES(stream, nodes, edges, last, 0)
                        : CUDACOMPAT_UPDATE_WITH_EDGES(stream, NULL, NULL, 0, (unsigned)last);
}
}
#undef CUDACOMPAT_UPDATE_WITH_EDGES

#endif
