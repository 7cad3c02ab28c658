/* Call forms that CUDA 12 removed. No toolkit that the tests use has them, so this checks itself.
 */
#include <cuda.h>
#include <cuda_runtime.h>

#include "report.h"

int main(void) {
  cudaGraph_t graph = NULL;
  cudaGraphExec_t instance = NULL;
  cudaGraphNode_t node = NULL;
  enum cudaGraphExecUpdateResult result = cudaGraphExecUpdateError;
  CUgraphExecUpdateResult driver_result = CU_GRAPH_EXEC_UPDATE_ERROR;
  enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusActive;
  CUstreamCaptureStatus driver_status = CU_STREAM_CAPTURE_STATUS_ACTIVE;
  void *first = NULL, *second = NULL;
  char log[8] = "";
  int value = -1;
  OK(cudaFree(NULL));
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddEmptyNode(&node, graph, NULL, 0));
  OK(cudaGraphInstantiate(&instance, graph, NULL, log, sizeof log));
  OK(cudaGraphExecUpdate(instance, graph, &node, &result));
  EXPECT(result, cudaGraphExecUpdateSuccess);
  OK(cuGraphInstantiate(&instance, graph, NULL, log, sizeof log));
  OK(cuGraphExecUpdate(instance, graph, &node, &driver_result));
  EXPECT(driver_result, CU_GRAPH_EXEC_UPDATE_SUCCESS);

  OK(cudaStreamGetCaptureInfo(NULL, &status, NULL));
  OK(cuStreamGetCaptureInfo(NULL, &driver_status, NULL));
  EXPECT(status == cudaStreamCaptureStatusNone && driver_status == CU_STREAM_CAPTURE_STATUS_NONE,
         1);
  OK(cudaGetDriverEntryPoint("cuInit", &first, cudaEnableDefault));
  OK(cuGetProcAddress("cuInit", &second, 11080, CU_GET_PROC_ADDRESS_DEFAULT));
  EXPECT(first && first == second, 1);
  OK(cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2, 0));
  EXPECT(CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS, 92);
  EXPECT(CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2, 123);
  EXPECT(CU_TARGET_COMPUTE_20 + CU_TARGET_COMPUTE_21, 41);
  return failures != 0;
}
