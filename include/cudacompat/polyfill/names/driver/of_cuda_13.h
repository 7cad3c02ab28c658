/* CUDA 13's call forms of the driver API, on CUDA 12. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_13_H
#define CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_13_H
#pragma GCC system_header

#define CUDACOMPAT_CU_ORDINAL(...) \
  CUDACOMPAT_PLACE(cudacompat_driver_device, CUmemLocation, __VA_ARGS__)
#if CUDA_VERSION >= 12020
#define CUDACOMPAT_CU_PREFETCH(function, ...) cuMemPrefetchAsync_v2(__VA_ARGS__)
#else
#define CU_MEM_LOCATION_TYPE_HOST ((CUmemLocationType)2)
#define CUDACOMPAT_CU_PREFETCH(function, memory, size, place, flags, stream) \
  function(memory, size, (flags) ? CU_DEVICE_INVALID : CUDACOMPAT_CU_ORDINAL(place), stream)
#endif

#if CUDA_VERSION >= 12050
#define CUDACOMPAT_CU_CREATE(function, ...) cuCtxCreate_v4(__VA_ARGS__)
#else
#define CUDACOMPAT_CU_CREATE CUDACOMPAT_NO_2ND
#endif

#define CUDACOMPAT_CU_BATCH(function, to, from, sizes, count, attributes, starts, runs, stream) \
  function(to, from, sizes, count, attributes, starts, runs, cudacompat_unread_index(), stream)
#define CUDACOMPAT_CU_CAPTURE_INFO_3(function, ...) function(__VA_ARGS__, NULL, NULL, NULL)

#define cuMemAdvise(memory, size, advice, ...) \
  cuMemAdvise(memory, size, advice, CUDACOMPAT_CU_ORDINAL(__VA_ARGS__))
#define cuCtxCreate_v2(...) CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_CREATE, cuCtxCreate_v2, __VA_ARGS__)

#if CUDA_VERSION >= 12030
#define CUDACOMPAT_CU_CAPTURE_INFO_7(function, ...) cuStreamGetCaptureInfo_v3(__VA_ARGS__)
#define CUDACOMPAT_CU_CAPTURE_UPDATE_5(function, ...) \
  cuStreamUpdateCaptureDependencies_v2(__VA_ARGS__)
#define cuGraphAddNode(...) CUDACOMPAT_REWRITE(6, CUDACOMPAT_V2, cuGraphAddNode, __VA_ARGS__)
#define cuGraphAddDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cuGraphAddDependencies, __VA_ARGS__)
#define cuGraphRemoveDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cuGraphRemoveDependencies, __VA_ARGS__)
#define cuGraphGetEdges(...) CUDACOMPAT_REWRITE(5, CUDACOMPAT_V2, cuGraphGetEdges, __VA_ARGS__)
#define cuGraphNodeGetDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_V2, cuGraphNodeGetDependencies, __VA_ARGS__)
#define cuGraphNodeGetDependentNodes(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_V2, cuGraphNodeGetDependentNodes, __VA_ARGS__)
#else
#define CUDACOMPAT_CU_CAPTURE_INFO_7 CUDACOMPAT_NO_6TH
#define CUDACOMPAT_CU_CAPTURE_UPDATE_5 CUDACOMPAT_NO_3RD
#define cuGraphAddNode(...) CUDACOMPAT_REWRITE(6, CUDACOMPAT_NO_4TH, cuGraphAddNode, __VA_ARGS__)
#define cuGraphAddDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cuGraphAddDependencies, __VA_ARGS__)
#define cuGraphRemoveDependencies(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cuGraphRemoveDependencies, __VA_ARGS__)
#define cuGraphGetEdges(...) CUDACOMPAT_REWRITE(5, CUDACOMPAT_NO_4TH, cuGraphGetEdges, __VA_ARGS__)
#define cuGraphNodeGetDependencies(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NO_3RD, cuGraphNodeGetDependencies, __VA_ARGS__)
#define cuGraphNodeGetDependentNodes(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NO_3RD, cuGraphNodeGetDependentNodes, __VA_ARGS__)
#endif

#ifdef __CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuMemPrefetchAsync_ptsz(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_CU_PREFETCH, cuMemPrefetchAsync_ptsz, __VA_ARGS__)
#define cuMemcpyBatchAsync_ptsz(...) \
  CUDACOMPAT_REWRITE(8, CUDACOMPAT_CU_BATCH, cuMemcpyBatchAsync_ptsz, __VA_ARGS__)
#define cuMemcpy3DBatchAsync_ptsz(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_3D_BATCH_WITH_INDEX, cuMemcpy3DBatchAsync_ptsz, __VA_ARGS__)
#define cuStreamGetCaptureInfo_v2_ptsz(...)                                                   \
  CUDACOMPAT_REWRITE_EITHER(7, CUDACOMPAT_CU_CAPTURE_INFO_7, 3, CUDACOMPAT_CU_CAPTURE_INFO_3, \
                            cuStreamGetCaptureInfo_v2_ptsz, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies_ptsz(...)                                             \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_CU_CAPTURE_UPDATE_5, cuStreamUpdateCaptureDependencies_ptsz, \
                     __VA_ARGS__)
#else
/* cuda.h defines these as themselves. */
#undef cuMemcpyBatchAsync
#undef cuMemcpy3DBatchAsync
#undef cuStreamGetCaptureInfo_v2
#define cuMemPrefetchAsync(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_CU_PREFETCH, cuMemPrefetchAsync, __VA_ARGS__)
#define cuMemcpyBatchAsync(...) \
  CUDACOMPAT_REWRITE(8, CUDACOMPAT_CU_BATCH, cuMemcpyBatchAsync, __VA_ARGS__)
#define cuMemcpy3DBatchAsync(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_3D_BATCH_WITH_INDEX, cuMemcpy3DBatchAsync, __VA_ARGS__)
#define cuStreamGetCaptureInfo_v2(...)                                                        \
  CUDACOMPAT_REWRITE_EITHER(7, CUDACOMPAT_CU_CAPTURE_INFO_7, 3, CUDACOMPAT_CU_CAPTURE_INFO_3, \
                            cuStreamGetCaptureInfo_v2, __VA_ARGS__)
#define cuStreamUpdateCaptureDependencies(...)                                             \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_CU_CAPTURE_UPDATE_5, cuStreamUpdateCaptureDependencies, \
                     __VA_ARGS__)
#endif

#endif
