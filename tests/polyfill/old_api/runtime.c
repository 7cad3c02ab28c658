/* The runtime API as CUDA 12 has it. Built as C, as C++ and as CUDA. */
#include <cuda_runtime.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define STREAM_CALL(name) name##_ptsz
#else
#define STREAM_CALL(name) name
#endif

enum { BYTES = 1 << 16 };

static void properties(void) {
  struct cudaDeviceProp p, again;
  int value = -1;
  OK(cudaGetDeviceProperties(&p, 0));
  EXPECT(p.clockRate > 0 && p.memoryClockRate > 0 && p.maxTexture1DLinear > 0, 1);
  SHOW(p.clockRate);
  SHOW(p.memoryClockRate);
  SHOW(p.deviceOverlap);
  SHOW(p.kernelExecTimeoutEnabled);
  SHOW(p.computeMode);
  SHOW(p.maxTexture1DLinear);
  SHOW(p.singleToDoublePrecisionPerfRatio);
  SHOW(p.cooperativeMultiDeviceLaunch);
  SHOW(p.multiProcessorCount);
  OK(cudaGetDeviceProperties_v2(&again, 0));
  EXPECT(again.clockRate, p.clockRate);
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrCooperativeMultiDeviceLaunch, 0));
  EXPECT(value, p.cooperativeMultiDeviceLaunch);
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxTimelineSemaphoreInteropSupported, 0));
  SHOW(value);
  SHOW(cudaCGScopeMultiGrid);
  OK(cudaGetLastError());
  EXPECT(cudaGetDeviceProperties(&p, 9999), cudaErrorInvalidDevice);
  SHOW(cudaGetLastError());
}

static void thread_calls(void) {
  size_t limit = 0;
  enum cudaFuncCache cache = cudaFuncCachePreferNone;
  double number = 3;
  OK(cudaThreadSetLimit(cudaLimitStackSize, 2048));
  OK(cudaThreadGetLimit(&limit, cudaLimitStackSize));
  EXPECT(limit, 2048);
  OK(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaThreadGetCacheConfig(&cache));
  EXPECT(cache, cudaFuncCachePreferShared);
  OK(cudaSetDoubleForDevice(&number));
  OK(cudaSetDoubleForHost(&number));
  EXPECT(number, 3);
  OK(cudaThreadSynchronize());
  OK(cudaThreadExit());
  OK(cudaThreadGetLimit(&limit, cudaLimitStackSize));
  SHOW(limit);
}

static int range(void *memory, enum cudaMemRangeAttribute attribute) {
  int value = -99;
  cudaDeviceSynchronize();
  cudaMemRangeGetAttribute(&value, sizeof value, attribute, memory, BYTES);
  return value;
}

static void placement(cudaStream_t stream) {
  const struct cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
  void *memory = NULL;
  OK(cudaMallocManaged(&memory, BYTES, cudaMemAttachGlobal));
  OK(cudaMemAdvise(memory, BYTES, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
  EXPECT(range(memory, cudaMemRangeAttributePreferredLocation), cudaCpuDeviceId);
  OK(cudaMemAdvise_v2(memory, BYTES, cudaMemAdviseSetPreferredLocation, gpu));
  EXPECT(range(memory, cudaMemRangeAttributePreferredLocation), 0);
  OK(cudaMemAdvise(memory, BYTES, cudaMemAdviseUnsetPreferredLocation, cudaInvalidDeviceId));
  EXPECT(range(memory, cudaMemRangeAttributePreferredLocation), cudaInvalidDeviceId);
  OK(cudaMemAdvise(memory, BYTES, cudaMemAdviseSetAccessedBy, 0));
  EXPECT(range(memory, cudaMemRangeAttributeAccessedBy), 0);
  OK(cudaMemAdvise(memory, BYTES, cudaMemAdviseSetReadMostly, 9999));
  EXPECT(range(memory, cudaMemRangeAttributeReadMostly), 1);

  OK(cudaMemPrefetchAsync(memory, BYTES, 0, stream));
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), 0);
  OK(cudaMemPrefetchAsync(memory, BYTES, cudaCpuDeviceId, NULL));
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), cudaCpuDeviceId);
  OK(cudaMemPrefetchAsync_v2(memory, BYTES, gpu, 0, stream));
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), 0);
#ifdef __cplusplus
  OK(::cudaMemPrefetchAsync(memory, BYTES, cudaCpuDeviceId));
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), cudaCpuDeviceId);
  OK(cudaMemPrefetchAsync(memory, BYTES, gpu, 0));
  OK(cudaMemPrefetchAsync(memory, BYTES, 0, 0));
#endif
  SHOW(cudaMemPrefetchAsync(memory, BYTES, 9999, stream));
  /* CUDA 12 says cudaErrorInvalidDevice, and 13 cudaErrorInvalidValue. */
  EXPECT(cudaMemAdvise(memory, BYTES, cudaMemAdviseSetPreferredLocation, 9999) != cudaSuccess, 1);
  EXPECT(cudaGetLastError() != cudaSuccess, 1);
  OK(cudaFree(memory));
}

static void batches(cudaStream_t stream) {
  int from = 41, back = 0;
  void *sources[1] = {&from}, *targets[1] = {NULL};
  size_t size = sizeof from, start = 0, failed = 7;
  struct cudaMemcpyAttributes attributes;
  struct cudaMemcpy3DBatchOp copy;
  memset(&attributes, 0, sizeof attributes);
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  OK(cudaMalloc(targets, size));
  OK(cudaMemcpyBatchAsync(targets, sources, &size, 1, &attributes, &start, 1, &failed, stream));
  SHOW(failed);
#ifdef __cplusplus
  OK(cudaMemcpyBatchAsync(targets, sources, &size, 1, attributes, &failed, stream));
#endif
  memset(&copy, 0, sizeof copy);
  copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
  copy.src.op.ptr.ptr = targets[0];
  copy.dst.op.ptr.ptr = &back;
  copy.extent = make_cudaExtent(size, 1, 1);
  copy.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  OK(cudaMemcpy3DBatchAsync(1, &copy, &failed, 0, stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(back, 41);
  OK(cudaFree(targets[0]));
}

static void graphs(void) {
  cudaGraph_t graph = NULL;
  cudaGraphNode_t a = NULL, b = NULL, c = NULL, from = NULL, to = NULL;
  cudaGraphEdgeData edge;
  size_t count = 1;
  struct cudaGraphNodeParams *empty = (struct cudaGraphNodeParams *)calloc(1, sizeof *empty);
  if (!empty) abort();
  empty->type = cudaGraphNodeTypeEmpty;
  memset(&edge, 0, sizeof edge);

  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddNode(&a, graph, NULL, 0, empty));
  OK(cudaGraphAddNode(&b, graph, &a, 1, empty));
  OK(cudaGraphGetEdges(graph, &from, &to, &count));
  EXPECT(count == 1 && from == a && to == b, 1);
  OK(cudaGraphRemoveDependencies(graph, &a, &b, 1));
  OK(cudaGraphAddDependencies(graph, &b, &a, 1));
  OK(cudaGraphNodeGetDependencies(a, &from, &count));
  OK(cudaGraphNodeGetDependentNodes(b, &to, &count));
  EXPECT(count == 1 && from == b && to == a, 1);

  OK(cudaGraphRemoveDependencies_v2(graph, &b, &a, &edge, 1));
  OK(cudaGraphAddNode_v2(&c, graph, &a, &edge, 1, empty));
  OK(cudaGraphGetEdges_v2(graph, &from, &to, &edge, &count));
  EXPECT(count == 1 && from == a && to == c, 1);
  OK(cudaGraphAddDependencies_v2(graph, &c, &b, &edge, 1));
  OK(cudaGraphNodeGetDependencies_v2(b, &from, &edge, &count));
  OK(cudaGraphNodeGetDependentNodes_v2(c, &to, &edge, &count));
  EXPECT(count == 1 && from == c && to == b, 1);
  free(empty);
  OK(cudaGraphDestroy(graph));
}

static size_t dependencies(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  const cudaGraphNode_t *nodes = NULL;
  size_t count = 99;
  cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, &nodes, &count);
  return count;
}

static void capture(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  const unsigned set = cudaStreamSetCaptureDependencies;
  cudaGraph_t graph = NULL;
  cudaGraphNode_t node = NULL;
  const cudaGraphNode_t *nodes = NULL;
  const cudaGraphEdgeData *edges = NULL;
  size_t count = 0;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, NULL, NULL));
  EXPECT(status, cudaStreamCaptureStatusActive);
  OK(cudaGraphAddEmptyNode(&node, graph, NULL, 0));
  OK(cudaStreamUpdateCaptureDependencies(stream, &node, 1, set));
  EXPECT(dependencies(stream), 1);
  OK(cudaStreamUpdateCaptureDependencies(stream, NULL, 0, cudaStreamSetCaptureDependencies));
  EXPECT(dependencies(stream), 0);
  OK(cudaStreamUpdateCaptureDependencies_v2(stream, &node, NULL, 1, 0));
  OK(STREAM_CALL(cudaStreamGetCaptureInfo_v2)(stream, &status, NULL, NULL, &nodes, &count));
  EXPECT(count == 1 && *nodes == node, 1);
  count = 0;
  OK(cudaStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, &nodes, &edges, &count));
  EXPECT(count, 1);
  OK(cudaStreamUpdateCaptureDependencies(stream, NULL, 0, set));
  EXPECT(dependencies(stream), 0);
#ifdef __cplusplus
  OK(cudaStreamUpdateCaptureDependencies(stream, &node, 1));
  EXPECT(dependencies(stream), 1);
  OK(cudaStreamUpdateCaptureDependencies(stream, &node, 0, cudaStreamSetCaptureDependencies));
  EXPECT(dependencies(stream), 0);
#endif
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphDestroy(graph));
}

static void events(cudaStream_t stream) {
  cudaEvent_t event = NULL;
  float ms = -1;
  OK(cudaEventCreate(&event));
  OK(cudaEventRecord(event, stream));
  OK(cudaEventSynchronize(event));
  OK(cudaEventElapsedTime_v2(&ms, event, event));
  EXPECT(ms == 0, 1);
  SHOW(STREAM_CALL(cudaSignalExternalSemaphoresAsync_v2)(NULL, NULL, 0, stream));
  SHOW(STREAM_CALL(cudaWaitExternalSemaphoresAsync_v2)(NULL, NULL, 0, stream));
}

int main(void) {
  cudaStream_t stream = NULL;
  properties();
  thread_calls();
  OK(cudaStreamCreate(&stream));
  placement(stream);
  batches(stream);
  graphs();
  capture(stream);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  capture(NULL); /* only a per-thread default stream can be captured */
#endif
  events(stream);
  return failures != 0;
}
