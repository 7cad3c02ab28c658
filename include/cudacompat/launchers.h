/* Reductions and softmax on device memory.
 *
 * Every launcher queues its work on `stream`, in that stream's context, and returns at once; only a
 * first call may wait, unless cudacompat_init() has. They are thread-safe, and can be captured in a
 * graph. Pointers need only be aligned to their element. Bad arguments, memory that the GPU cannot
 * reach among them, are refused before anything is launched. */
#ifndef CUDACOMPAT_LAUNCHERS_H
#define CUDACOMPAT_LAUNCHERS_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "status.h"

/** A packed tensor. The operation runs along `axis`, once for each of the outer x inner rows. */
typedef struct cudacompat_shape {
  int64_t outer, axis, inner;
} cudacompat_shape;

/** Element types. The 16-bit types accumulate in f32. */
typedef enum cudacompat_dtype {
  CUDACOMPAT_F32 = 0,
  CUDACOMPAT_F16 = 1,
  CUDACOMPAT_BF16 = 2,
  CUDACOMPAT_F64 = 3,
  CUDACOMPAT_I32 = 4, /**< for sum, max, min, argmax and argmin */
  CUDACOMPAT_I64 = 5  /**< for sum, max, min, argmax and argmin */
} cudacompat_dtype;

/** Reductions. A NaN in a row makes its result NaN, or is the index that the arg ops give. */
typedef enum cudacompat_op {
  CUDACOMPAT_SUM = 0,         /**< integers are widened to int64_t, then wrap */
  CUDACOMPAT_MEAN = 1,        /**< finite if the elements are; NaN for an empty row */
  CUDACOMPAT_MAX = 2,         /**< -0 is less than +0 */
  CUDACOMPAT_MIN = 3,         /**< -0 is less than +0 */
  CUDACOMPAT_ARGMAX = 4,      /**< an int64_t: the lowest index among equals */
  CUDACOMPAT_ARGMIN = 5,      /**< an int64_t: the lowest index among equals */
  CUDACOMPAT_LOGSUMEXP = 6,   /**< -inf for an empty row */
  CUDACOMPAT_SUM_ABS = 7,     /**< the L1 norm */
  CUDACOMPAT_SUM_SQUARES = 8, /**< the square of the L2 norm */
  CUDACOMPAT_MAX_ABS = 9      /**< 0 for an empty row */
} cudacompat_op;

/** What cudacompat_options.mask holds. */
typedef enum cudacompat_mask_type {
  CUDACOMPAT_MASK_NONE = 0,
  CUDACOMPAT_MASK_ADD = 1,     /**< the input's type, added after scaling; -inf excludes */
  CUDACOMPAT_MASK_ADD_F32 = 2, /**< the same, as float */
  CUDACOMPAT_MASK_BOOL = 3,    /**< one byte each: zero excludes, anything else keeps */
  CUDACOMPAT_MASK_ADD_F16 = 4  /**< halves that are added, whatever the input's type */
} cudacompat_mask_type;

/** Bits of cudacompat_options.mask_broadcast: the dimensions that have size 1 in the mask. */
enum {
  CUDACOMPAT_BROADCAST_BATCH = 1,
  CUDACOMPAT_BROADCAST_HEADS = 2,
  CUDACOMPAT_BROADCAST_QUERIES = 4
};

/** Optional settings. Start from CUDACOMPAT_OPTIONS_INIT. An option that the operation cannot
 * honour is an error.
 *
 * Softmax, log-softmax and logsumexp work on logits: v = x * scale * row_scale[row], then
 * v = softcap * tanh(v / softcap), then v += slopes[head] * mask. An excluded element may hold
 * anything, and is written as 0 (log-softmax: -inf). `row_scale`, `mask`, `causal`, `lengths`,
 * `heads` and the pitches need shape.inner == 1. All pointers are to device memory. */
typedef struct cudacompat_options {
  size_t size; /**< sizeof(cudacompat_options), so that the struct can grow */

  void *workspace;        /**< scratch that may hold any bytes; with it a call never allocates */
  size_t workspace_bytes; /**< at least what cudacompat_workspace_size() gives */

  int64_t in_pitch;  /**< elements from one input row to the next; 0 means shape.axis */
  int64_t out_pitch; /**< the same for an output that has the input's shape */

  double scale;           /**< finite and not 0; 1 by default */
  const float *row_scale; /**< one factor for each row, such as 1 / temperature; may be infinite */

  int64_t heads;   /**< shape.outer is batch x heads x queries; 0 if not given */
  int64_t queries; /**< needed by `causal` and by CUDACOMPAT_BROADCAST_QUERIES */

  const void *mask;               /**< batch x heads x queries x axis, less what is broadcast */
  int64_t mask_pitch;             /**< elements from one mask row to the next; 0 means shape.axis */
  cudacompat_mask_type mask_type; /**< set exactly when `mask` is */
  unsigned mask_broadcast;        /**< CUDACOMPAT_BROADCAST_* bits */

  const int32_t *lengths; /**< for each row, how many elements count; clamped to 0..axis */
  int64_t causal_offset;  /**< the number of cached keys that precede the first query */
  int causal;             /**< nonzero: query q sees elements 0 to q + causal_offset */

  int f32_output; /**< nonzero: write float results, from 16-bit (or f32) input */

  /** Ragged rows, in the shape {1, total, inner}: `segments` + 1 ascending positions along the
   * axis, as int64_t. Row r is elements offsets[r] to offsets[r + 1] - 1. A reduction writes
   * segments x inner results. Bad offsets give unspecified values, but touch nothing outside the
   * buffers. */
  const void *offsets;
  int64_t segments;
  int i32_offsets; /**< nonzero: the offsets are int32_t */

  int i32_indices; /**< nonzero: the arg ops write int32_t, and refuse a row too long for that */

  double softcap;      /**< 0 for none, or from 2^-24 to 2^24; applied within 2^-21 * softcap */
  const float *slopes; /**< one factor of an additive mask for each head; -inf still excludes */
  const float *sinks;  /**< one unscaled logit for each head: it joins a row, but has no output */

  const float *gradient_scale; /**< one factor of cudacompat_cross_entropy()'s gradient */
} cudacompat_options;

/** The defaults: `cudacompat_options options = CUDACOMPAT_OPTIONS_INIT;` */
#define CUDACOMPAT_OPTIONS_INIT                                                                   \
  {                                                                                               \
    sizeof(cudacompat_options), NULL, 0, 0, 0, 1.0, NULL, 0, 0, NULL, 0, CUDACOMPAT_MASK_NONE, 0, \
        NULL, 0, 0, 0, NULL, 0, 0, 0, 0.0, NULL, NULL, NULL                                       \
  }

/** The workspace that serves every launcher at this type and shape, on any GPU. It is at most
 * 4 MiB and 16 bytes, and often 0. Needs no GPU. */
CUDACOMPAT_API cudacompat_status cudacompat_workspace_size(cudacompat_dtype dtype,
                                                           cudacompat_shape shape, size_t *bytes);

/** Reduces each row into `out`, which holds outer x inner results of the input's type. Indices and
 * integer sums are int64_t. Max, min and the arg ops refuse an empty axis. */
CUDACOMPAT_API cudacompat_status cudacompat_reduce(cudacompat_op op, cudacompat_dtype dtype,
                                                   cudacompat_shape shape, const void *in,
                                                   void *out, const cudacompat_options *options,
                                                   cudacompat_stream stream);

/** Reduces some dimensions of any view, as DLPack describes it: `sizes` and `strides` are host
 * arrays of `rank` (at most 8) entries. Strides count elements, may be 0 or negative, and are NULL
 * for a packed tensor. Bit k of `axes` reduces dimension k. `out` is packed, with the kept
 * dimensions in order. An index counts through the reduced dimensions in row-major order. The
 * workspace is that of the shape {results, elements for each result, 1}. */
CUDACOMPAT_API cudacompat_status cudacompat_reduce_axes(cudacompat_op op, cudacompat_dtype dtype,
                                                        int rank, const int64_t *sizes,
                                                        const int64_t *strides, unsigned axes,
                                                        const void *in, void *out,
                                                        const cudacompat_options *options,
                                                        cudacompat_stream stream);

/** Softmax of each row. `out` may be `in`. A row with NaN or +inf, or only -inf and no sink, gives
 * NaN. */
CUDACOMPAT_API cudacompat_status cudacompat_softmax(cudacompat_dtype dtype, cudacompat_shape shape,
                                                    const void *in, void *out,
                                                    const cudacompat_options *options,
                                                    cudacompat_stream stream);

/** The logarithm of cudacompat_softmax(), with the same rules. */
CUDACOMPAT_API cudacompat_status cudacompat_log_softmax(cudacompat_dtype dtype,
                                                        cudacompat_shape shape, const void *in,
                                                        void *out,
                                                        const cudacompat_options *options,
                                                        cudacompat_stream stream);

/** dx = scale * y * (dy - sum(y * dy)), where y is the softmax's output. `dx` may be `dy` or `y`.
 * Takes `scale`, `row_scale`, the pitches (`in_pitch` serves y and dy) and a workspace. */
CUDACOMPAT_API cudacompat_status cudacompat_softmax_backward(cudacompat_dtype dtype,
                                                             cudacompat_shape shape, const void *y,
                                                             const void *dy, void *dx,
                                                             const cudacompat_options *options,
                                                             cudacompat_stream stream);

/** dx = scale * (dy - exp(y) * sum(dy)), where y is the log-softmax's output. Otherwise as
 * cudacompat_softmax_backward(). */
CUDACOMPAT_API cudacompat_status cudacompat_log_softmax_backward(
    cudacompat_dtype dtype, cudacompat_shape shape, const void *y, const void *dy, void *dx,
    const cudacompat_options *options, cudacompat_stream stream);

/** Each row's loss, logsumexp(v) - v[target], and its derivative by the logits, which `gradient`
 * has the type and shape of. `gradient` may be NULL or `logits`. A negative target gives a loss and
 * a gradient of 0, and one past the row gives NaN. For f32, f16 and bf16, and an axis under 2^31.
 * Takes `scale`, `softcap`, `gradient_scale`, the pitches and a workspace. */
CUDACOMPAT_API cudacompat_status cudacompat_cross_entropy(
    cudacompat_dtype dtype, cudacompat_shape shape, const void *logits, const int64_t *targets,
    float *losses, void *gradient, const cudacompat_options *options, cudacompat_stream stream);

/** For rows that are sharded along the axis: writes each row's (max, sum of exp(x - max)) over this
 * shard, as two floats (doubles for f64), aligned to the pair. An empty or all -inf row gives
 * (-inf, 0). Where a row's scale exceeds 2^24 in size, max is divided by that size, so that it
 * cannot overflow. Takes the options of logsumexp, except `f32_output`. It leaves the
 * sinks out: cudacompat_softmax_from_stats() counts them, once. */
CUDACOMPAT_API cudacompat_status cudacompat_softmax_stats(cudacompat_dtype dtype,
                                                          cudacompat_shape shape, const void *in,
                                                          void *stats,
                                                          const cudacompat_options *options,
                                                          cudacompat_stream stream);

/** Writes this shard of the whole rows' softmax. `stats` holds the cudacompat_softmax_stats() of
 * all `shards` shards, one shard after another, as an all-gather leaves them. */
CUDACOMPAT_API cudacompat_status cudacompat_softmax_from_stats(
    cudacompat_dtype dtype, cudacompat_shape shape, const void *in, const void *stats, int shards,
    void *out, const cudacompat_options *options, cudacompat_stream stream);

/** The logarithm of cudacompat_softmax_from_stats(). */
CUDACOMPAT_API cudacompat_status cudacompat_log_softmax_from_stats(
    cudacompat_dtype dtype, cudacompat_shape shape, const void *in, const void *stats, int shards,
    void *out, const cudacompat_options *options, cudacompat_stream stream);

#if CUDACOMPAT_PER_THREAD_STREAM
#include "detail/per_thread.h"
#endif

#endif
