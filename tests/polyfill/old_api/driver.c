/* The driver API as CUDA 12 has it. Built as C, as C++ and as CUDA. */
#include <cuda.h>
#include <cudaTypedefs.h>
#include <string.h>

#include "report.h"

#define THROUGH_A_MACRO(function, arguments) function arguments

enum { BYTES = 1 << 16 };

static void contexts(void) {
  CUcontext context = NULL;
  unsigned flags = 0;
  OK(cuCtxCreate_v2(&context, 0, 0));
  OK(cuCtxDestroy(context));
  OK(cuCtxCreate_v3(&context, NULL, 0, 0, 0));
  OK(cuCtxDestroy(context));
  OK(THROUGH_A_MACRO(cuCtxCreate, (&context, CU_CTX_SCHED_BLOCKING_SYNC, 0)));
  OK(cuCtxGetFlags(&flags));
  EXPECT(flags & CU_CTX_SCHED_MASK, CU_CTX_SCHED_BLOCKING_SYNC);
  SHOW(CU_TARGET_COMPUTE_101);
  SHOW(CU_TARGET_COMPUTE_101A);
  SHOW(CU_TARGET_COMPUTE_101F);
}

static void entry_points(void) {
  PFN_cuDeviceGetCount get_count = NULL;
  PFN_cuCtxGetApiVersion get_version = NULL;
  int count = 0;
  unsigned version = 0;
  OK(cuGetProcAddress("cuDeviceGetCount", (void **)&get_count, CUDA_VERSION, 0, NULL));
  OK(cuGetProcAddress("cuCtxGetApiVersion", (void **)&get_version, CUDA_VERSION, 0, NULL));
  if (!get_count || !get_version) return;
  OK(get_count(&count));
  OK(get_version(NULL, &version));
  SHOW(count);
  SHOW(version);
}

static int range(CUdeviceptr memory, CUmem_range_attribute attribute) {
  int value = -99;
  cuCtxSynchronize();
  cuMemRangeGetAttribute(&value, sizeof value, attribute, memory, BYTES);
  return value;
}

static void placement(CUstream stream) {
  const CUmemLocation gpu = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUdeviceptr memory = 0;
  OK(cuMemAllocManaged(&memory, BYTES, CU_MEM_ATTACH_GLOBAL));
  OK(cuMemAdvise(memory, BYTES, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, CU_DEVICE_CPU));
  EXPECT(range(memory, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION), CU_DEVICE_CPU);
  OK(cuMemAdvise_v2(memory, BYTES, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, gpu));
  EXPECT(range(memory, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION), 0);
  OK(cuMemPrefetchAsync(memory, BYTES, CU_DEVICE_CPU, stream));
  EXPECT(range(memory, CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION), CU_DEVICE_CPU);
  OK(cuMemPrefetchAsync_v2(memory, BYTES, gpu, 0, stream));
  EXPECT(range(memory, CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION), 0);
  SHOW(cuMemPrefetchAsync(memory, BYTES, 9999, stream));
  OK(cuMemFree(memory));
}

static void batches(CUstream stream) {
  int from = 41, back = 0;
  CUdeviceptr source = (CUdeviceptr)&from, target = 0;
  size_t size = sizeof from, start = 0, failed = 7;
  CUmemcpyAttributes attributes;
  CUDA_MEMCPY3D_BATCH_OP copy;
  memset(&attributes, 0, sizeof attributes);
  attributes.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL;
  OK(cuMemAlloc(&target, size));
  OK(cuMemcpyBatchAsync(&target, &source, &size, 1, &attributes, &start, 1, &failed, stream));
  SHOW(failed);
  memset(&copy, 0, sizeof copy);
  copy.src.type = copy.dst.type = CU_MEMCPY_OPERAND_TYPE_POINTER;
  copy.src.op.ptr.ptr = target;
  copy.dst.op.ptr.ptr = (CUdeviceptr)&back;
  copy.extent.width = size;
  copy.extent.height = copy.extent.depth = 1;
  copy.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM;
  OK(cuMemcpy3DBatchAsync(1, &copy, &failed, 0, stream));
  OK(cuStreamSynchronize(stream));
  EXPECT(back, 41);
  OK(cuMemFree(target));
}

static void graphs(void) {
  CUgraph graph = NULL;
  CUgraphNode a = NULL, b = NULL, from = NULL, to = NULL;
  CUgraphNodeParams empty;
  size_t count = 1;
  memset(&empty, 0, sizeof empty);
  empty.type = CU_GRAPH_NODE_TYPE_EMPTY;
  OK(cuGraphCreate(&graph, 0));
  OK(cuGraphAddNode(&a, graph, NULL, 0, &empty));
  OK(cuGraphAddNode(&b, graph, &a, 1, &empty));
  OK(cuGraphGetEdges(graph, &from, &to, &count));
  EXPECT(count == 1 && from == a && to == b, 1);
  OK(cuGraphRemoveDependencies(graph, &a, &b, 1));
  OK(cuGraphAddDependencies(graph, &b, &a, 1));
  OK(cuGraphNodeGetDependencies(a, &from, &count));
  OK(cuGraphNodeGetDependentNodes(b, &to, &count));
  EXPECT(count == 1 && from == b && to == a, 1);
  OK(cuGraphDestroy(graph));
}

static void capture(CUstream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  CUgraph graph = NULL;
  CUgraphNode node = NULL;
  const CUgraphNode *nodes = NULL;
  size_t count = 9;
  OK(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
  OK(cuStreamGetCaptureInfo(stream, &status, NULL, &graph, &nodes, &count));
  EXPECT(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 0, 1);
  OK(cuGraphAddEmptyNode(&node, graph, NULL, 0));
  OK(cuStreamUpdateCaptureDependencies(stream, &node, 1, CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  OK(cuStreamGetCaptureInfo_v2(stream, &status, NULL, NULL, &nodes, &count));
  EXPECT(count == 1 && *nodes == node, 1);
  OK(cuStreamUpdateCaptureDependencies_v2(stream, NULL, NULL, 0,
                                          CU_STREAM_SET_CAPTURE_DEPENDENCIES));
  OK(cuStreamGetCaptureInfo_v3(stream, &status, NULL, NULL, &nodes, NULL, &count));
  EXPECT(count, 0);
  OK(cuStreamEndCapture(stream, &graph));
  OK(cuGraphDestroy(graph));
}

int main(void) {
  CUstream stream = NULL;
  OK(cuInit(0));
  contexts();
  entry_points();
  OK(cuStreamCreate(&stream, 0));
  placement(stream);
  batches(stream);
  graphs();
  capture(stream);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
  capture(NULL); /* only a per-thread default stream can be captured */
#endif
  return failures != 0;
}
