/* What every header of the C API shares. */
#ifndef CUDACOMPAT_API_H
#define CUDACOMPAT_API_H

#ifdef __GNUC__
#define CUDACOMPAT_DETAIL_VISIBLE __attribute__((visibility("default")))
#else
#define CUDACOMPAT_DETAIL_VISIBLE
#endif

/** Marks a function that libcudacompat exports. */
#ifdef __cplusplus
#define CUDACOMPAT_API extern "C" CUDACOMPAT_DETAIL_VISIBLE
#else
#define CUDACOMPAT_API extern CUDACOMPAT_DETAIL_VISIBLE
#endif

/** A cudaStream_t or hipStream_t, passed as it is. NULL is the default stream of the calling file:
 * the thread's own, where that is compiled for per-thread default streams. */
typedef void *cudacompat_stream;

/** 1 if this file is compiled for per-thread default streams. */
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || \
    defined(__HIP_API_PER_THREAD_DEFAULT_STREAM__)
#define CUDACOMPAT_PER_THREAD_STREAM 1
#else
#define CUDACOMPAT_PER_THREAD_STREAM 0
#endif

#endif
