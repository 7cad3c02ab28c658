/* The other way: CUDA 13's call forms and vector types. Built as C, as C++ and as CUDA. */
#include <cuda.h>
#include <cuda_runtime_api.h>
/* After the C header, whose macros must not disturb this one. */
#include <cuda_runtime.h>
#include <string.h>

#include "report.h"

enum { BYTES = 1 << 16 };

static void vectors(void) {
  const double4_32a wide = make_double4_32a(1, 2, 3, 4);
  const long4_16a narrow = make_long4_16a(5, 6, 7, 8);
  EXPECT(wide.w + narrow.x, 9);
  EXPECT(make_ulong4_32a(1, 2, 3, 4).z + make_longlong4_32a(1, 2, 3, 4).y, 5);
  EXPECT(__alignof__(double4_32a) + __alignof__(ulonglong4_32a) + __alignof__(long4_32a), 96);
  EXPECT(__alignof__(double4_16a) + __alignof__(ulonglong4_16a) + __alignof__(longlong4_16a), 48);
}

static int range(void *memory, enum cudaMemRangeAttribute attribute) {
  int value = -99;
  cudaDeviceSynchronize();
  cudaMemRangeGetAttribute(&value, sizeof value, attribute, memory, BYTES);
  return value;
}

static void placement(cudaStream_t stream) {
  const struct cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  const CUmemLocation gpu = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  void *memory = NULL;
  OK(cudaMallocManaged(&memory, BYTES, cudaMemAttachGlobal));
  OK(cudaMemAdvise(memory, BYTES, cudaMemAdviseSetPreferredLocation, host));
  OK(cudaMemPrefetchAsync(memory, BYTES, host, 0, stream));
  EXPECT(range(memory, cudaMemRangeAttributePreferredLocation), cudaCpuDeviceId);
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), cudaCpuDeviceId);
  OK(cuMemAdvise((CUdeviceptr)memory, BYTES, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, gpu));
  OK(cuMemPrefetchAsync((CUdeviceptr)memory, BYTES, gpu, 0, stream));
  EXPECT(range(memory, cudaMemRangeAttributePreferredLocation), 0);
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), 0);
#ifdef __cplusplus
  OK(cudaMemPrefetchAsync(memory, BYTES, host, 0));
  EXPECT(range(memory, cudaMemRangeAttributeLastPrefetchLocation), cudaCpuDeviceId);
#endif
}

static void graphs(cudaStream_t stream) {
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  CUstreamCaptureStatus driver_status = CU_STREAM_CAPTURE_STATUS_NONE;
  cudaGraph_t graph = NULL;
  cudaGraphNode_t a = NULL, b = NULL, from = NULL, to = NULL;
  const cudaGraphNode_t *nodes = NULL;
  size_t count = 1;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, NULL, NULL, NULL));
  OK(cudaGraphAddEmptyNode(&a, graph, NULL, 0));
  OK(cudaGraphAddEmptyNode(&b, graph, NULL, 0));
  OK(cudaGraphAddDependencies(graph, &a, &b, NULL, 1));
  OK(cuGraphGetEdges(graph, &from, &to, NULL, &count));
  EXPECT(count == 1 && from == a && to == b, 1);
  OK(cudaGraphNodeGetDependencies(b, &to, NULL, &count));
  OK(cudaGraphNodeGetDependentNodes(a, &from, NULL, &count));
  EXPECT(count == 1 && from == b && to == a, 1);
  OK(cudaGraphRemoveDependencies(graph, &a, &b, NULL, 1));
  OK(cuGraphAddDependencies(graph, &b, &a, NULL, 1));
  OK(cudaGraphGetEdges(graph, &from, &to, NULL, &count));
  EXPECT(count == 1 && from == b && to == a, 1);
  OK(cuGraphNodeGetDependencies(a, &to, NULL, &count));
  OK(cuGraphNodeGetDependentNodes(b, &from, NULL, &count));
  EXPECT(count == 1 && from == a && to == b, 1);
  OK(cuGraphRemoveDependencies(graph, &b, &a, NULL, 1));

  OK(cudaStreamUpdateCaptureDependencies(stream, &a, NULL, 1, cudaStreamSetCaptureDependencies));
  OK(cuStreamUpdateCaptureDependencies(stream, &b, NULL, 1, CU_STREAM_ADD_CAPTURE_DEPENDENCIES));
  OK(cuStreamGetCaptureInfo(stream, &driver_status, NULL, NULL, &nodes, NULL, &count));
  EXPECT(count, 2);
#ifdef __cplusplus
  OK(cudaGraphAddEmptyNode(&to, graph, NULL, 0));
  OK(cudaStreamUpdateCaptureDependencies(stream, &to, NULL, 1));
  OK(cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, &nodes, NULL, &count));
  EXPECT(count, 3);
#endif
}

#if CUDART_VERSION >= 12080
static void newer_calls(cudaStream_t stream) {
  const int from = 41;
  int back = 0;
  const void *sources[1] = {&from};
  void *targets[1] = {NULL};
  const size_t size = sizeof from;
  size_t start = 0;
  struct cudaMemcpyAttributes attributes;
  memset(&attributes, 0, sizeof attributes);
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderDuringApiCall;
  OK(cudaMalloc(targets, size));
  OK(cudaMemcpyBatchAsync(targets, sources, &size, 1, &attributes, &start, 1, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaMemcpy(&back, targets[0], size, cudaMemcpyDeviceToHost));
  EXPECT(back, 41);

  CUdeviceptr source = (CUdeviceptr)targets[0], target = (CUdeviceptr)&back;
  size_t bytes = size;
  back = 0;
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  OK(cuMemcpyBatchAsync(&target, &source, &bytes, 1, (CUmemcpyAttributes *)&attributes, &start, 1,
                        stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(back, 41);
  SHOW(cudaMemcpy3DBatchAsync(0, NULL, 0, stream) != cudaSuccess);
  SHOW(cuMemcpy3DBatchAsync(0, NULL, 0, stream) != CUDA_SUCCESS);

  cudaGraph_t graph = NULL;
  cudaGraphNode_t first = NULL, second = NULL;
  CUgraphNodeParams empty;
  memset(&empty, 0, sizeof empty);
  empty.type = CU_GRAPH_NODE_TYPE_EMPTY;
  OK(cudaGraphCreate(&graph, 0));
  OK(cuGraphAddNode(&first, graph, NULL, NULL, 0, &empty));
  OK(cudaGraphAddNode(&second, graph, &first, NULL, 1, (struct cudaGraphNodeParams *)&empty));
  OK(cudaGraphGetEdges(graph, NULL, NULL, NULL, &bytes));
  EXPECT(bytes, 1);
}
#endif

int main(void) {
  CUcontext context = NULL;
  cudaStream_t stream = NULL;
  vectors();
  OK(cuInit(0));
  OK(cuCtxCreate(&context, NULL, 0, 0));
  OK(cudaStreamCreate(&stream));
  placement(stream);
#if CUDART_VERSION >= 12080
  newer_calls(stream);
#endif
  graphs(stream);
  return failures != 0;
}
