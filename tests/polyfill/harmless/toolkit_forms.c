/* Uses of the rewritten functions that are no old call. Valid in C and C++, on CUDA 12 and 13. */
#include <cuda.h>
#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>

#define EXPANDED(name) TEXT(name)
#define TEXT(name) #name
#ifdef __cplusplus
#define POINTER_TO(function) __typeof__(&::function)
#else
#define POINTER_TO(function) __typeof__(&(function))
#endif

/* What a loader looks up, and the types that it gives its pointers. */
const char *symbols[] = {EXPANDED(cuCtxCreate),
                         EXPANDED(cuMemAdvise),
                         EXPANDED(cuMemPrefetchAsync),
                         EXPANDED(cuStreamGetCaptureInfo),
                         EXPANDED(cudaGetDeviceProperties),
                         EXPANDED(cudaMemPrefetchAsync),
                         EXPANDED(cudaStreamGetCaptureInfo)};
struct table {
  POINTER_TO(cuCtxCreate) cuCtxCreate;
  POINTER_TO(cuMemAdvise) cuMemAdvise;
  POINTER_TO(cudaMemAdvise) cudaMemAdvise;
  POINTER_TO(cudaMemPrefetchAsync) cudaMemPrefetchAsync;
  POINTER_TO(cudaStreamGetCaptureInfo) cudaStreamGetCaptureInfo;
  POINTER_TO(cudaGetDeviceProperties) cudaGetDeviceProperties;
} table = {cuCtxCreate,
           cuMemAdvise,
           cudaMemAdvise,
           cudaMemPrefetchAsync,
           cudaStreamGetCaptureInfo,
           cudaGetDeviceProperties};

size_t layout[] = {sizeof(struct cudaDeviceProp), offsetof(struct cudaDeviceProp, major),
                   offsetof(struct cudaDeviceProp, reserved)};

void copy(struct cudaDeviceProp *to, const struct cudaDeviceProp *from) {
  const struct cudaDeviceProp kept = *from;
#ifdef __cplusplus
  to[1] = cudaDeviceProp();
#endif
  *to = kept;
}

/* A project's own names. */
struct device {
  int clockRate, computeMode, texture, surface, hostNumaMultinodeIpcSupported;
} device;
#define PFN_cuMemCreate PFN_cuMemCreate_v10020
#define cudaThreadSynchronize() cudaDeviceSynchronize()

#if CUDA_VERSION >= 13000
typedef PFN_cuTensorMapEncodeTiled_v12000 PFN_cuTensorMapEncodeTiled;
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags, CUdevice);

int call(CUcontext *context, cudaGraph_t graph, const cudaGraphNode_t *nodes) {
  return (int)table.cuCtxCreate(context, NULL, 0, 0) +
         (int)cudaGraphAddDependencies(graph, nodes, nodes, NULL, 1);
}
#endif
