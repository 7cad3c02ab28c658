/* The public launchers. */
#include "launch.h"
#include "status.h"
#include "validate.h"

static cudacompat_status run(cc_call call, const cudacompat_options *options,
                             cudacompat_stream stream) {
  CC_TRY(cc_read_options(options, &call.options));
  call.stream = stream;
  return cc_run(&call, NULL);
}

static cc_call forward(cc_operation operation, cudacompat_dtype dtype, cudacompat_shape shape,
                       const void *in, void *out) {
  return (cc_call){.operation = operation, .dtype = dtype, .shape = shape, .in = in, .out = out};
}

static cc_call with_gradient(cc_call call, const void *dy) {
  call.dy = dy;
  return call;
}

static cc_call with_stats(cc_call call, const void *stats, int shards) {
  call.stats = stats;
  call.shards = shards;
  return call;
}

cudacompat_status cudacompat_workspace_size(cudacompat_dtype dtype, cudacompat_shape shape,
                                            size_t *bytes) {
  CC_TRY(cc_validate_tensor(dtype, shape));
  CC_REQUIRE_POINTER(bytes);
  *bytes = cc_workspace_bytes(shape);
  return CUDACOMPAT_OK;
}

cudacompat_status cudacompat_reduce(cudacompat_op op, cudacompat_dtype dtype,
                                    cudacompat_shape shape, const void *in, void *out,
                                    const cudacompat_options *options, cudacompat_stream stream) {
  CC_TRY(cc_validate_op(op));
  return run(forward((cc_operation)op, dtype, shape, in, out), options, stream);
}

cudacompat_status cudacompat_softmax(cudacompat_dtype dtype, cudacompat_shape shape, const void *in,
                                     void *out, const cudacompat_options *options,
                                     cudacompat_stream stream) {
  return run(forward(CC_SOFTMAX, dtype, shape, in, out), options, stream);
}

cudacompat_status cudacompat_log_softmax(cudacompat_dtype dtype, cudacompat_shape shape,
                                         const void *in, void *out,
                                         const cudacompat_options *options,
                                         cudacompat_stream stream) {
  return run(forward(CC_LOG_SOFTMAX, dtype, shape, in, out), options, stream);
}

cudacompat_status cudacompat_softmax_backward(cudacompat_dtype dtype, cudacompat_shape shape,
                                              const void *y, const void *dy, void *dx,
                                              const cudacompat_options *options,
                                              cudacompat_stream stream) {
  return run(with_gradient(forward(CC_SOFTMAX_BACKWARD, dtype, shape, y, dx), dy), options, stream);
}

cudacompat_status cudacompat_log_softmax_backward(cudacompat_dtype dtype, cudacompat_shape shape,
                                                  const void *y, const void *dy, void *dx,
                                                  const cudacompat_options *options,
                                                  cudacompat_stream stream) {
  return run(with_gradient(forward(CC_LOG_SOFTMAX_BACKWARD, dtype, shape, y, dx), dy), options,
             stream);
}

/* NOLINTBEGIN(readability-non-const-parameter): the kernels write the losses */
cudacompat_status cudacompat_cross_entropy(cudacompat_dtype dtype, cudacompat_shape shape,
                                           const void *logits, const int64_t *targets,
                                           float *losses, void *gradient,
                                           const cudacompat_options *options,
                                           cudacompat_stream stream) {
  /* An empty row has a loss, but no gradient. */
  cc_call call = gradient && shape.axis != 0
                     ? forward(CC_CROSS_ENTROPY, dtype, shape, logits, gradient)
                     : forward(CC_CROSS_ENTROPY_LOSS, dtype, shape, logits, losses);
  call.targets = targets;
  call.losses = losses;
  return run(call, options, stream);
}
/* NOLINTEND(readability-non-const-parameter) */

cudacompat_status cudacompat_softmax_stats(cudacompat_dtype dtype, cudacompat_shape shape,
                                           const void *in, void *stats,
                                           const cudacompat_options *options,
                                           cudacompat_stream stream) {
  return run(forward(CC_SOFTMAX_STATS, dtype, shape, in, stats), options, stream);
}

cudacompat_status cudacompat_softmax_from_stats(cudacompat_dtype dtype, cudacompat_shape shape,
                                                const void *in, const void *stats, int shards,
                                                void *out, const cudacompat_options *options,
                                                cudacompat_stream stream) {
  return run(with_stats(forward(CC_SOFTMAX_FROM_STATS, dtype, shape, in, out), stats, shards),
             options, stream);
}

cudacompat_status cudacompat_log_softmax_from_stats(cudacompat_dtype dtype, cudacompat_shape shape,
                                                    const void *in, const void *stats, int shards,
                                                    void *out, const cudacompat_options *options,
                                                    cudacompat_stream stream) {
  return run(with_stats(forward(CC_LOG_SOFTMAX_FROM_STATS, dtype, shape, in, out), stats, shards),
             options, stream);
}
