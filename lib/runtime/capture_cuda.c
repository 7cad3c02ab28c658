/* CUDA's stream capture. */
#include "runtime.h"

/* From 12.3 an edge may carry data, and a query that has no room for it fails. */
#if CUDART_VERSION >= 13000
#define GET_CAPTURE_INFO cudaStreamGetCaptureInfo
#define GET_DEPENDENCIES cudaGraphNodeGetDependencies
typedef cudaGraphEdgeData edge_data;
#elif CUDART_VERSION >= 12030
#define GET_CAPTURE_INFO cudaStreamGetCaptureInfo_v3
#define GET_DEPENDENCIES cudaGraphNodeGetDependencies_v2
typedef cudaGraphEdgeData edge_data;
#else
#define GET_CAPTURE_INFO(stream, status, id, graph, nodes, edges, count) \
  ((void)(edges), cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, count))
#define GET_DEPENDENCIES(node, nodes, edges, count) \
  ((void)(edges), cudaGraphNodeGetDependencies(node, nodes, count))
typedef char edge_data;
#endif

cc_gpu_error cc_gpu_query_capture(cc_gpu_stream stream, cc_gpu_capture *capture) {
#if CUDART_VERSION >= 13000
  return cudaStreamGetCaptureInfo(stream, &capture->status, &capture->id, &capture->graph, NULL,
                                  NULL, NULL);
#else /* the form that every driver of CUDA 12 has */
  return cudaStreamGetCaptureInfo(stream, &capture->status, &capture->id, &capture->graph, NULL,
                                  NULL);
#endif
}

size_t cc_gpu_nodes_before(cc_gpu_node node, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]) {
  edge_data edges[CC_MAX_DEPENDENCIES];
  size_t count = CC_MAX_DEPENDENCIES;
  if (!cc_succeeded(GET_DEPENDENCIES(node, nodes, edges, &count))) return 0;
  return count < CC_MAX_DEPENDENCIES ? count : CC_MAX_DEPENDENCIES;
}

size_t cc_gpu_nodes_before_next(cc_gpu_stream stream, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  const cc_gpu_node *last = NULL;
  const edge_data *edges = NULL;
  size_t count = 0;
  if (!cc_succeeded(GET_CAPTURE_INFO(stream, &status, NULL, NULL, &last, &edges, &count))) return 0;
  return status == cudaStreamCaptureStatusActive ? cc_copy_nodes(nodes, last, count) : 0;
}

cc_gpu_error cc_gpu_on_graph_destroyed(cudaGraph_t graph, void (*notify)(void *), void *data) {
  cudaUserObject_t object = NULL;
  const cc_gpu_error error =
      cudaUserObjectCreate(&object, data, notify, 1, cudaUserObjectNoDestructorSync);
  return error ? error : cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove);
}
