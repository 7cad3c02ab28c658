/* CUDA 12's names and call forms of the driver API, on CUDA 13. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_12_H
#define CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_12_H
#pragma GCC system_header

#define CU_TARGET_COMPUTE_101 ((CUjit_target)101)
#define CU_TARGET_COMPUTE_101A ((CUjit_target)(CU_COMPUTE_ACCELERATED_TARGET_BASE + 101))
#define CU_TARGET_COMPUTE_101F ((CUjit_target)(CU_COMPUTE_FAMILY_TARGET_BASE + 101))
#if CUDA_VERSION >= 13010
typedef CUdevSmResourceSplitByCount_flags CUdevSmResourceSplit_flags;
#endif

#ifdef __CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuMemPrefetchAsync_v2 cuMemPrefetchAsync_v2_ptsz
#define cuMemPrefetchAsync_ptsz cuMemPrefetchAsync
#define cuMemcpyBatchAsync_ptsz cuMemcpyBatchAsync
#define cuMemcpy3DBatchAsync_ptsz cuMemcpy3DBatchAsync
#define cuStreamUpdateCaptureDependencies_ptsz cuStreamUpdateCaptureDependencies
#define cuStreamGetCaptureInfo_v2 cuStreamGetCaptureInfo_v2_ptsz
#define cuStreamGetCaptureInfo_v3 cuStreamGetCaptureInfo_v3_ptsz
#define cuStreamUpdateCaptureDependencies_v2 cuStreamUpdateCaptureDependencies_v2_ptsz
#endif

/* The driver still exports these. */
#ifdef __cplusplus
extern "C" {
#endif
CUresult CUDAAPI cuCtxCreate_v2(CUcontext *, unsigned, CUdevice);
CUresult CUDAAPI cuCtxCreate_v3(CUcontext *, CUexecAffinityParam *, int, unsigned, CUdevice);
CUresult CUDAAPI cuStreamGetCaptureInfo_v2(CUstream, CUstreamCaptureStatus *, cuuint64_t *,
                                           CUgraph *, const CUgraphNode **, size_t *);
#ifdef __cplusplus
}
#endif

#define CUDACOMPAT_CU_LOCATION(place) \
  CUDACOMPAT_PLACE(cudacompat_driver_location, CUmemLocation, place)
#define CUDACOMPAT_CU_ADVISE(function, memory, size, advice, place) \
  function(memory, size, advice, CUDACOMPAT_CU_LOCATION(place))
#define CUDACOMPAT_CU_PREFETCH(function, memory, size, device, stream) \
  function(memory, size, CUDACOMPAT_CU_LOCATION(device), 0, stream)
#define CUDACOMPAT_CU_BATCH(function, to, from, sizes, count, attributes, starts, runs, index, \
                            stream)                                                            \
  function(to, from, sizes, count, attributes, starts, runs, cudacompat_no_index(index, stream))
#define CUDACOMPAT_CU_CAPTURE_INFO_3(function, ...) function(__VA_ARGS__, NULL, NULL, NULL, NULL)

#define cuCtxCreate_v4(...) CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_2ND, cuCtxCreate_v4, __VA_ARGS__)
#define cuMemAdvise_v2(...) CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_ADVISE, cuMemAdvise_v2, __VA_ARGS__)
#define cuGraphAddNode_v2(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NULL_4TH, cuGraphAddNode_v2, __VA_ARGS__)
#define cuGraphAddDependencies_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cuGraphAddDependencies_v2, __VA_ARGS__)
#define cuGraphRemoveDependencies_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cuGraphRemoveDependencies_v2, __VA_ARGS__)
#define cuGraphGetEdges_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_4TH, cuGraphGetEdges_v2, __VA_ARGS__)
#define cuGraphNodeGetDependencies_v2(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_3RD, cuGraphNodeGetDependencies_v2, __VA_ARGS__)
#define cuGraphNodeGetDependentNodes_v2(...) \
  CUDACOMPAT_REWRITE(3, CUDACOMPAT_NULL_3RD, cuGraphNodeGetDependentNodes_v2, __VA_ARGS__)

#ifdef __CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuMemPrefetchAsync_v2_ptsz(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_PREFETCH, cuMemPrefetchAsync_v2_ptsz, __VA_ARGS__)
#define cuMemcpyBatchAsync_v2_ptsz(...) \
  CUDACOMPAT_REWRITE(9, CUDACOMPAT_CU_BATCH, cuMemcpyBatchAsync_v2_ptsz, __VA_ARGS__)
#define cuMemcpy3DBatchAsync_v2_ptsz(...)                                                \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_3D_BATCH_WITHOUT_INDEX, cuMemcpy3DBatchAsync_v2_ptsz, \
                     __VA_ARGS__)
#define cuStreamGetCaptureInfo_v3_ptsz(...)                                          \
  CUDACOMPAT_REWRITE_EITHER(6, CUDACOMPAT_NULL_6TH, 3, CUDACOMPAT_CU_CAPTURE_INFO_3, \
                            cuStreamGetCaptureInfo_v3_ptsz, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies_v2_ptsz(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_3RD, cuStreamUpdateCaptureDependencies_v2_ptsz, __VA_ARGS__)
#else
#define cuMemPrefetchAsync_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_PREFETCH, cuMemPrefetchAsync_v2, __VA_ARGS__)
#define cuMemcpyBatchAsync_v2(...) \
  CUDACOMPAT_REWRITE(9, CUDACOMPAT_CU_BATCH, cuMemcpyBatchAsync_v2, __VA_ARGS__)
#define cuMemcpy3DBatchAsync_v2(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_3D_BATCH_WITHOUT_INDEX, cuMemcpy3DBatchAsync_v2, __VA_ARGS__)
#define cuStreamGetCaptureInfo_v3(...)                                               \
  CUDACOMPAT_REWRITE_EITHER(6, CUDACOMPAT_NULL_6TH, 3, CUDACOMPAT_CU_CAPTURE_INFO_3, \
                            cuStreamGetCaptureInfo_v3, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_3RD, cuStreamUpdateCaptureDependencies_v2, __VA_ARGS__)
#endif

#endif
