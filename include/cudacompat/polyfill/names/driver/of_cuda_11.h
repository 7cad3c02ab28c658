/* What CUDA 12 removed from the driver API. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_11_H
#define CUDACOMPAT_POLYFILL_NAMES_DRIVER_OF_CUDA_11_H
#pragma GCC system_header

#define CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1
#define CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2 \
  CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS
#define CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2 \
  CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR
#define CU_TARGET_COMPUTE_20 ((CUjit_target)20)
#define CU_TARGET_COMPUTE_21 ((CUjit_target)21)

#ifdef __CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuGetProcAddress_ptsz cuGetProcAddress
#define cuStreamGetCaptureInfo_ptsz cuStreamGetCaptureInfo
#define cuStreamBatchMemOp_ptsz cuStreamBatchMemOp
#define cuStreamBatchMemOp_v2 cuStreamBatchMemOp_v2_ptsz
#define cuStreamWaitValue32_ptsz cuStreamWaitValue32
#define cuStreamWaitValue32_v2 cuStreamWaitValue32_v2_ptsz
#define cuStreamWaitValue64_ptsz cuStreamWaitValue64
#define cuStreamWaitValue64_v2 cuStreamWaitValue64_v2_ptsz
#define cuStreamWriteValue32_ptsz cuStreamWriteValue32
#define cuStreamWriteValue32_v2 cuStreamWriteValue32_v2_ptsz
#define cuStreamWriteValue64_ptsz cuStreamWriteValue64
#define cuStreamWriteValue64_v2 cuStreamWriteValue64_v2_ptsz
#endif

/* The driver still exports the old functions. */
#ifdef __cplusplus
extern "C" {
#endif
CUresult CUDAAPI cuGraphInstantiate_v2(CUgraphExec *, CUgraph, CUgraphNode *, char *, size_t);
CUresult CUDAAPI cudacompat_cu_update(CUgraphExec, CUgraph, CUgraphNode *,
                                      CUgraphExecUpdateResult *) __asm__("cuGraphExecUpdate");
CUresult CUDAAPI cudacompat_cu_address(const char *, void **, int,
                                       cuuint64_t) __asm__("cuGetProcAddress");
#ifdef __cplusplus
}
#endif

#define CUDACOMPAT_CU_INSTANTIATE(function, ...) cuGraphInstantiate_v2(__VA_ARGS__)
#define CUDACOMPAT_CU_UPDATE(function, ...) cudacompat_cu_update(__VA_ARGS__)
#define CUDACOMPAT_CU_ADDRESS(function, ...) cudacompat_cu_address(__VA_ARGS__)
#define cuGraphInstantiateWithFlags(...) \
  CUDACOMPAT_REWRITE(5, CUDACOMPAT_CU_INSTANTIATE, cuGraphInstantiateWithFlags, __VA_ARGS__)
#define cuGraphExecUpdate_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_UPDATE, cuGraphExecUpdate_v2, __VA_ARGS__)
#ifdef __CUDA_API_PER_THREAD_DEFAULT_STREAM
#define cuGetProcAddress_v2_ptsz(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_NULL_LAST, cuGetProcAddress_v2_ptsz, __VA_ARGS__)
#else
#define cuGetProcAddress_v2(...) \
  CUDACOMPAT_REWRITE(4, CUDACOMPAT_CU_ADDRESS, cuGetProcAddress_v2, __VA_ARGS__)
#endif

#endif
