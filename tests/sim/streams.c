/* Streams, and the graphs that they capture. A graph holds fills and copies, but no kernels. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "runtime.h"

enum { MAX_DEPENDENCIES = 8, FIRST_INSTANCE_TO_RETAIN_USER_OBJECTS = 60200000 };

typedef struct node_list {
  hipGraphNode_t at[MAX_DEPENDENCIES];
  size_t count;
} node_list;

struct hipGraphNode {
  hipGraphNode_t next;
  node_list dependencies;
  sim_transfer transfer;
};

struct hipUserObject {
  hipUserObject_t next;
  hipHostFn_t destroy;
  void *data;
};

/* An instance is one more reference to its graph. */
struct ihipGraph {
  hipGraphNode_t first, *end;
  hipUserObject_t objects;
  int references;
};

/* A handle is an allocation, so that AddressSanitizer sees one leaked or destroyed twice. */
struct ihipStream_t {
  hipGraph_t capture;
  unsigned long long capture_id;
  node_list last;
};

static _Thread_local hipStream_t last_used;

hipStream_t sim_last_stream(void) { return last_used; }

static bool is_default(hipStream_t stream) { return !stream || stream == hipStreamPerThread; }

bool sim_is_capturing(hipStream_t stream) {
  last_used = stream;
  return !is_default(stream) && stream->capture;
}

hipError_t hipStreamCreate(hipStream_t *stream) {
  *stream = calloc(1, sizeof **stream);
  return sim_result(*stream ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags) {
  return flags > hipStreamNonBlocking ? sim_result(hipErrorInvalidValue) : hipStreamCreate(stream);
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  if (is_default(stream)) return sim_result(hipErrorInvalidHandle);
  free(stream);
  return sim_result(hipSuccess);
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return sim_result(sim_is_capturing(stream) ? hipErrorStreamCaptureUnsupported : hipSuccess);
}

int hipGetStreamDeviceId(hipStream_t stream) {
  (void)stream;
  return 0;
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  static atomic_ullong captures;
  (void)mode;
  if (is_default(stream) || stream->capture) return sim_result(hipErrorStreamCaptureUnsupported);
  hipGraph_t graph = calloc(1, sizeof *graph);
  if (!graph) return sim_result(hipErrorOutOfMemory);
  *graph = (struct ihipGraph){.end = &graph->first, .references = 1};
  *stream = (struct ihipStream_t){.capture = graph, .capture_id = ++captures};
  return sim_result(hipSuccess);
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
  if (!sim_is_capturing(stream)) return sim_result(hipErrorInvalidValue);
  *graph = stream->capture;
  stream->capture = NULL;
  return sim_result(hipSuccess);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) {
  *status = sim_is_capturing(stream) ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
  return sim_result(hipSuccess);
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **dependencies, size_t *count) {
  if (sim_is_capturing(stream)) {
    if (id) *id = stream->capture_id;
    if (graph) *graph = stream->capture;
    if (dependencies) *dependencies = stream->last.at;
    if (count) *count = stream->last.count;
  }
  return hipStreamIsCapturing(stream, status);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *dependencies,
                                              size_t count, unsigned flags) {
  if (!sim_is_capturing(stream)) return sim_result(hipErrorInvalidValue);
  const size_t kept = flags == hipStreamSetCaptureDependencies ? 0 : stream->last.count;
  if (kept + count > MAX_DEPENDENCIES) return sim_result(hipErrorNotSupported);
  for (size_t i = 0; i < count; i++) stream->last.at[kept + i] = dependencies[i];
  stream->last.count = kept + count;
  return sim_result(hipSuccess);
}

static void perform(const sim_transfer *transfer) {
  if (transfer->from) {
    memmove(transfer->to, transfer->from, transfer->bytes);
  } else {
    memset(transfer->to, transfer->value, transfer->bytes);
  }
}

hipError_t sim_enqueue(hipStream_t stream, sim_transfer transfer) {
  if (!sim_is_capturing(stream)) {
    perform(&transfer);
    return sim_result(hipSuccess);
  }
  hipGraphNode_t node = malloc(sizeof *node);
  if (!node) return sim_result(hipErrorOutOfMemory);
  *node = (struct hipGraphNode){.dependencies = stream->last, .transfer = transfer};
  *stream->capture->end = node;
  stream->capture->end = &node->next;
  stream->last = (node_list){{node}, 1};
  return sim_result(hipSuccess);
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *dependencies,
                                       size_t *count) {
  if (!dependencies || *count > node->dependencies.count) *count = node->dependencies.count;
  for (size_t i = 0; dependencies && i < *count; i++) dependencies[i] = node->dependencies.at[i];
  return sim_result(hipSuccess);
}

hipError_t hipUserObjectCreate(hipUserObject_t *object, void *data, hipHostFn_t destroy,
                               unsigned references, unsigned flags) {
  if (references != 1 || flags != hipUserObjectNoDestructorSync)
    return sim_result(hipErrorNotSupported);
  *object = malloc(sizeof **object);
  if (*object) **object = (struct hipUserObject){.destroy = destroy, .data = data};
  return sim_result(*object ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count,
                                    unsigned flags) {
  if (count != 1 || flags != hipGraphUserObjectMove) return sim_result(hipErrorNotSupported);
  object->next = graph->objects;
  graph->objects = object;
  return sim_result(hipSuccess);
}

static void destroy_objects(hipGraph_t graph) {
  while (graph->objects) {
    hipUserObject_t object = graph->objects;
    graph->objects = object->next;
    object->destroy(object->data);
    free(object);
  }
}

static hipError_t release(hipGraph_t graph) {
  if (--graph->references > 0) return sim_result(hipSuccess);
  destroy_objects(graph);
  while (graph->first) {
    hipGraphNode_t node = graph->first;
    graph->first = node->next;
    free(node);
  }
  free(graph);
  return sim_result(hipSuccess);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  if (sim_release() < FIRST_INSTANCE_TO_RETAIN_USER_OBJECTS) destroy_objects(graph);
  return release(graph);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *instance, hipGraph_t graph,
                                        unsigned long long flags) {
  if (flags) return sim_result(hipErrorNotSupported);
  graph->references++;
  *instance = (hipGraphExec_t)graph;
  return sim_result(hipSuccess);
}

hipError_t hipGraphExecDestroy(hipGraphExec_t instance) { return release((hipGraph_t)instance); }

hipError_t hipGraphLaunch(hipGraphExec_t instance, hipStream_t stream) {
  for (hipGraphNode_t node = ((hipGraph_t)instance)->first; node; node = node->next) {
    perform(&node->transfer);
  }
  return hipStreamSynchronize(stream);
}
