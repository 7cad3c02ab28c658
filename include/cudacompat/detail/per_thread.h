/* For files that are compiled for per-thread default streams. The library cannot know that, so each
 * function that takes a stream gives its name to a wrapper, which turns NULL into both vendors'
 * handle of the thread's stream. Each header includes this after its declarations. */

#ifndef CUDACOMPAT_DETAIL_WRAP
#define CUDACOMPAT_DETAIL_LIST(...) __VA_ARGS__
#define CUDACOMPAT_DETAIL_OWN(stream) ((stream) ? (stream) : (cudacompat_stream)2)
#define CUDACOMPAT_DETAIL_WRAP(name, parameters, arguments)                            \
  static inline cudacompat_status name##_per_thread(CUDACOMPAT_DETAIL_LIST parameters, \
                                                    cudacompat_stream stream) {        \
    return name(CUDACOMPAT_DETAIL_LIST arguments, CUDACOMPAT_DETAIL_OWN(stream));      \
  }
#endif

#if defined(CUDACOMPAT_LAUNCHERS_H) && !defined(cudacompat_reduce)
CUDACOMPAT_DETAIL_WRAP(cudacompat_reduce,
                       (cudacompat_op op, cudacompat_dtype dtype, cudacompat_shape shape,
                        const void *in, void *out, const cudacompat_options *options),
                       (op, dtype, shape, in, out, options))
#define cudacompat_reduce cudacompat_reduce_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_reduce_axes,
                       (cudacompat_op op, cudacompat_dtype dtype, int rank, const int64_t *sizes,
                        const int64_t *strides, unsigned axes, const void *in, void *out,
                        const cudacompat_options *options),
                       (op, dtype, rank, sizes, strides, axes, in, out, options))
#define cudacompat_reduce_axes cudacompat_reduce_axes_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_softmax,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *in, void *out,
                        const cudacompat_options *options),
                       (dtype, shape, in, out, options))
#define cudacompat_softmax cudacompat_softmax_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_log_softmax,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *in, void *out,
                        const cudacompat_options *options),
                       (dtype, shape, in, out, options))
#define cudacompat_log_softmax cudacompat_log_softmax_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_softmax_backward,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *y,
                        const void *dy, void *dx, const cudacompat_options *options),
                       (dtype, shape, y, dy, dx, options))
#define cudacompat_softmax_backward cudacompat_softmax_backward_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_log_softmax_backward,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *y,
                        const void *dy, void *dx, const cudacompat_options *options),
                       (dtype, shape, y, dy, dx, options))
#define cudacompat_log_softmax_backward cudacompat_log_softmax_backward_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_cross_entropy,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *logits,
                        const int64_t *targets, float *losses, void *gradient,
                        const cudacompat_options *options),
                       (dtype, shape, logits, targets, losses, gradient, options))
#define cudacompat_cross_entropy cudacompat_cross_entropy_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_softmax_stats,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *in, void *stats,
                        const cudacompat_options *options),
                       (dtype, shape, in, stats, options))
#define cudacompat_softmax_stats cudacompat_softmax_stats_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_softmax_from_stats,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *in,
                        const void *stats, int shards, void *out,
                        const cudacompat_options *options),
                       (dtype, shape, in, stats, shards, out, options))
#define cudacompat_softmax_from_stats cudacompat_softmax_from_stats_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_log_softmax_from_stats,
                       (cudacompat_dtype dtype, cudacompat_shape shape, const void *in,
                        const void *stats, int shards, void *out,
                        const cudacompat_options *options),
                       (dtype, shape, in, stats, shards, out, options))
#define cudacompat_log_softmax_from_stats cudacompat_log_softmax_from_stats_per_thread
#endif

#if defined(CUDACOMPAT_MEMORY_H) && !defined(cudacompat_copy)
CUDACOMPAT_DETAIL_WRAP(cudacompat_copy, (void *to, const void *from, size_t bytes),
                       (to, from, bytes))
#define cudacompat_copy cudacompat_copy_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_copy_async, (void *to, const void *from, size_t bytes),
                       (to, from, bytes))
#define cudacompat_copy_async cudacompat_copy_async_per_thread

CUDACOMPAT_DETAIL_WRAP(cudacompat_fill, (void *memory, unsigned char value, size_t bytes),
                       (memory, value, bytes))
#define cudacompat_fill cudacompat_fill_per_thread

static inline cudacompat_status cudacompat_stream_synchronize_per_thread(cudacompat_stream stream) {
  return cudacompat_stream_synchronize(CUDACOMPAT_DETAIL_OWN(stream));
}
#define cudacompat_stream_synchronize cudacompat_stream_synchronize_per_thread
#endif

#if defined(CUDACOMPAT_ADVICE_H) && !defined(cudacompat_mem_prefetch)
CUDACOMPAT_DETAIL_WRAP(cudacompat_mem_prefetch, (const void *memory, size_t bytes, int location),
                       (memory, bytes, location))
#define cudacompat_mem_prefetch cudacompat_mem_prefetch_per_thread
#endif
