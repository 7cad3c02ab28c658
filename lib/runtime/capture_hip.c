/* HIP's stream capture. */
#include "runtime.h"

enum { FIRST_INSTANCE_TO_RETAIN_USER_OBJECTS = 60200000 };

cc_gpu_error cc_gpu_query_capture(cc_gpu_stream stream, cc_gpu_capture *capture) {
  /* Older releases take only a stream that was created, in the second call. */
  const cc_gpu_error error = hipStreamIsCapturing(stream, &capture->status);
  if (error || capture->status == hipStreamCaptureStatusNone) return error;
  return hipStreamGetCaptureInfo_v2(stream, &capture->status, &capture->id, &capture->graph, NULL,
                                    NULL);
}

size_t cc_gpu_nodes_before(cc_gpu_node node, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]) {
  /* Older releases refuse room for more nodes than there are. */
  size_t count = 0;
  if (!cc_succeeded(hipGraphNodeGetDependencies(node, NULL, &count))) return 0;
  if (count > CC_MAX_DEPENDENCIES) count = CC_MAX_DEPENDENCIES;
  return count && cc_succeeded(hipGraphNodeGetDependencies(node, nodes, &count)) ? count : 0;
}

size_t cc_gpu_nodes_before_next(cc_gpu_stream stream, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  unsigned long long id = 0;
  hipGraph_t graph = NULL;
  const cc_gpu_node *last = NULL;
  size_t count = 0;
  if (!cc_succeeded(hipStreamGetCaptureInfo_v2(stream, &status, &id, &graph, &last, &count)))
    return 0;
  return status == hipStreamCaptureStatusActive ? cc_copy_nodes(nodes, last, count) : 0;
}

cc_gpu_error cc_gpu_on_graph_destroyed(hipGraph_t graph, void (*notify)(void *), void *data) {
#if HIP_VERSION >= 50300000
  /* Before that release the object ends with the graph, while an instance may still run. */
  int version = 0;
  cc_gpu_error error = hipRuntimeGetVersion(&version);
  if (error || version < FIRST_INSTANCE_TO_RETAIN_USER_OBJECTS) return error;
  hipUserObject_t object = NULL;
  error = hipUserObjectCreate(&object, data, notify, 1, hipUserObjectNoDestructorSync);
  return error ? error : hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove);
#else
  (void)graph, (void)notify, (void)data;
  return hipSuccess;
#endif
}
