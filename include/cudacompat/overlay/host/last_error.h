/* CUDA keeps an error until it is asked for. Before HIP 7 any later call wipes it, so a failed
 * launch would go unseen. The calls that usually follow a launch put the error aside first. */
#ifndef CUDACOMPAT_OVERLAY_HOST_LAST_ERROR_H
#define CUDACOMPAT_OVERLAY_HOST_LAST_ERROR_H

#if CUDACOMPAT_HIP_KEEPS_LAST_ERROR
static __inline__ void cudacompat_keep_error(void) {}
#else

/* One for the whole program, with no library to link. */
extern __attribute__((visibility("default"))) __thread cudaError_t cudacompat_kept_error;
__attribute__((weak)) __thread cudaError_t cudacompat_kept_error;

static __inline__ void cudacompat_keep_error(void) {
  const cudaError_t error = hipGetLastError();
  if (error != cudaSuccess && error != cudaErrorNotReady) cudacompat_kept_error = error;
}

#undef cudaPeekAtLastError
static __inline__ cudaError_t cudaPeekAtLastError(void) {
  cudacompat_keep_error();
  return cudacompat_kept_error;
}

#undef cudaGetLastError
static __inline__ cudaError_t cudaGetLastError(void) {
  const cudaError_t error = cudaPeekAtLastError();
  cudacompat_kept_error = cudaSuccess;
  return error;
}

#undef cudaDeviceSynchronize
#undef cudaThreadSynchronize
#undef cudaStreamSynchronize
#undef cudaEventRecord
#undef cudaEventSynchronize
#undef cudaEventElapsedTime
#undef cudaMemcpy
#undef cudaMemcpyAsync
#undef cudaMemset
#undef cudaFree
#define cudaThreadSynchronize cudaDeviceSynchronize
#define CUDACOMPAT_KEEPING(name, parameters, ...)       \
  static __inline__ cudaError_t cuda##name parameters { \
    cudacompat_keep_error();                            \
    return hip##name(__VA_ARGS__);                      \
  }
/* clang-format off */
CUDACOMPAT_KEEPING(DeviceSynchronize, (void), )
CUDACOMPAT_KEEPING(StreamSynchronize, (cudaStream_t stream), stream)
CUDACOMPAT_KEEPING(EventRecord, (cudaEvent_t event, cudaStream_t stream CUDACOMPAT_DEFAULT(0)), event, stream)
CUDACOMPAT_KEEPING(EventSynchronize, (cudaEvent_t event), event)
CUDACOMPAT_KEEPING(EventElapsedTime, (float *time, cudaEvent_t start, cudaEvent_t end), time, start, end)
CUDACOMPAT_KEEPING(Memcpy, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind), to, from, bytes, kind)
CUDACOMPAT_KEEPING(MemcpyAsync, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                 cudaStream_t stream CUDACOMPAT_DEFAULT(0)), to, from, bytes, kind, stream)
CUDACOMPAT_KEEPING(Memset, (void *to, int value, size_t bytes), to, value, bytes)
CUDACOMPAT_KEEPING(Free, (void *memory), memory)
/* clang-format on */
#undef CUDACOMPAT_KEEPING

#endif
#endif
