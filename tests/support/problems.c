#include "problems.h"

#include "elements.h"
#include "launchers/describe.h"

bool takes_scale(cc_operation operation) {
  return cc_has(cc_plain_family(operation), CC_WRITES_ROWS);
}

bool takes_mask(cc_operation operation) { return cc_plain_family(operation) == CC_PLAIN_SOFTMAX; }

bool takes_f32_output(cc_operation operation, cudacompat_dtype dtype) {
  return (is_16_bit(dtype) || dtype == CUDACOMPAT_F32) && !cc_gives_index(operation) &&
         !cc_is_backward(operation) && !cc_is_loss(operation) && operation != CC_SOFTMAX_STATS;
}

cudacompat_dtype working_dtype(cudacompat_dtype dtype) {
  return is_16_bit(dtype) ? CUDACOMPAT_F32 : dtype;
}

cudacompat_dtype output_dtype(const cc_call *call) {
  if (cc_gives_index(call->operation))
    return call->options.i32_indices ? CUDACOMPAT_I32 : CUDACOMPAT_I64;
  if (call->operation == CC_SUM && is_integer(call->dtype)) return CUDACOMPAT_I64;
  if (call->operation == CC_SOFTMAX_STATS || call->operation == CC_CROSS_ENTROPY_LOSS ||
      call->options.f32_output) {
    return working_dtype(call->dtype);
  }
  return call->dtype;
}

cudacompat_dtype mask_dtype(const cc_call *call) {
  if (call->options.mask_type == CUDACOMPAT_MASK_ADD_F16) return CUDACOMPAT_F16;
  return call->options.mask_type == CUDACOMPAT_MASK_ADD ? call->dtype : CUDACOMPAT_F32;
}

static int element_size(const cc_call *call, role r) {
  switch (r) {
    case IN:
    case DY:
      return cc_dtype_size(call->dtype);
    case MASK:
      return call->options.mask_type == CUDACOMPAT_MASK_BOOL ? 1 : cc_dtype_size(mask_dtype(call));
    case STATS:
      return 2 * cc_dtype_size(working_dtype(call->dtype));
    case TARGETS:
      return sizeof(int64_t);
    case OFFSETS:
      return call->options.i32_offsets ? sizeof(int32_t) : sizeof(int64_t);
    case OUT:
      return (call->operation == CC_SOFTMAX_STATS ? 2 : 1) * cc_dtype_size(output_dtype(call));
    default:
      return 4;
  }
}

static cc_call call_without_arrays(const problem *p) {
  cc_call call = {.operation = p->operation,
                  .dtype = p->dtype,
                  .shape = p->shape,
                  .shards = cc_is_from_stats(p->operation) ? (int)larger(p->shards, 1) : 0,
                  .options = CUDACOMPAT_OPTIONS_INIT};
  cudacompat_options *options = &call.options;
  if (p->scale != 0) options->scale = p->scale;
  options->in_pitch = p->in_pitch;
  options->out_pitch = p->out_pitch;
  options->mask_pitch = p->mask_pitch;
  options->heads = p->heads;
  options->queries = p->queries;
  options->mask_type = (cudacompat_mask_type)p->mask_type;
  options->mask_broadcast = (unsigned)p->mask_broadcast;
  options->causal = (int)p->causal;
  options->causal_offset = p->causal_offset;
  options->f32_output = (int)p->f32_output;
  options->i32_indices = (int)p->i32_indices;
  options->softcap = p->softcap;
  options->segments = p->segments;
  options->i32_offsets = (int)p->i32_offsets;
  return call;
}

cc_call problem_call(const problem *p, void *const arrays[ROLE_COUNT]) {
  cc_call call = call_without_arrays(p);
  void *at[ROLE_COUNT];
  for (role r = IN; r < ROLE_COUNT; r++) {
    static _Alignas(256) char nowhere[512];
    at[r] = arrays ? arrays[r] : nowhere + p->offset[r] * element_size(&call, r) % 256;
  }
  call.in = at[IN];
  call.out = at[OUT];
  if (cc_is_backward(p->operation)) call.dy = at[DY];
  if (cc_is_from_stats(p->operation)) call.stats = at[STATS];
  if (p->mask_type) call.options.mask = at[MASK];
  if (p->row_scale) call.options.row_scale = at[ROW_SCALE];
  if (p->lengths) call.options.lengths = at[LENGTHS];
  if (p->segments) call.options.offsets = at[OFFSETS];
  if (p->slopes) call.options.slopes = at[SLOPES];
  if (p->sinks) call.options.sinks = at[SINKS];
  if (p->gradient_scale) call.options.gradient_scale = at[GRADIENT_SCALE];
  if (cc_is_loss(p->operation)) {
    call.targets = at[TARGETS];
    call.losses = at[p->operation == CC_CROSS_ENTROPY ? LOSSES : OUT];
  }
  return call;
}

static int64_t mask_row(const cudacompat_options *options, int64_t index) {
  const int64_t queries = larger(options->queries, 1);
  const int64_t heads = larger(options->heads, 1);
  const unsigned broadcast = options->mask_broadcast;
  int64_t at = broadcast & CUDACOMPAT_BROADCAST_BATCH ? 0 : index / queries / heads;
  if (!(broadcast & CUDACOMPAT_BROADCAST_HEADS)) at = at * heads + index / queries % heads;
  if (!(broadcast & CUDACOMPAT_BROADCAST_QUERIES)) at = at * queries + index % queries;
  return at;
}

/* In elements. */
typedef struct placement {
  int64_t first, count, stride;
} placement;

static placement along_axis(cudacompat_shape shape, int64_t pitch, int64_t index) {
  const int64_t slab = pitch ? pitch : shape.axis * shape.inner;
  return (placement){index / shape.inner * slab + index % shape.inner, shape.axis, shape.inner};
}

static placement place(const cc_call *call, role r, int64_t index) {
  const cudacompat_options *options = &call->options;
  if (r == IN || r == DY) return along_axis(call->shape, options->in_pitch, index);
  if (r == MASK) return along_axis(call->shape, options->mask_pitch, mask_row(options, index));
  if (r == STATS) return (placement){index, call->shards, call->shape.outer * call->shape.inner};
  if (r == SLOPES || r == SINKS)
    index = index / larger(options->queries, 1) % larger(options->heads, 1);
  if (r == GRADIENT_SCALE) index = 0;
  if (r == OFFSETS) return (placement){index / call->shape.inner, 2, 1};
  if (r == OUT && cc_is_elementwise(call->operation)) {
    return along_axis(call->shape, options->out_pitch, index);
  }
  return (placement){index, 1, 1};
}

static const char *array_of(const cc_call *call, role r) {
  const void *arrays[ROLE_COUNT] = {call->in,
                                    call->dy,
                                    call->options.mask,
                                    call->options.row_scale,
                                    call->options.lengths,
                                    call->stats,
                                    call->options.slopes,
                                    call->options.sinks,
                                    call->targets,
                                    call->options.gradient_scale,
                                    call->options.offsets,
                                    call->operation == CC_CROSS_ENTROPY ? call->losses : NULL,
                                    call->out};
  return arrays[r];
}

int64_t offset_of_row(const cc_call *call, int64_t segment) {
  const char *at = (const char *)call->options.offsets + segment * element_size(call, OFFSETS);
  return load_integer(call->options.i32_offsets ? CUDACOMPAT_I32 : CUDACOMPAT_I64, at);
}

static bool follows_axis(const cc_call *call, role r) {
  return r == IN || r == DY || (r == OUT && cc_is_elementwise(call->operation));
}

static placement along_ragged_row(const cc_call *call, int64_t index) {
  const int64_t inner = call->shape.inner, begin = offset_of_row(call, index / inner);
  return (placement){begin * inner + index % inner, offset_of_row(call, index / inner + 1) - begin,
                     inner};
}

cc_call call_of_row(const cc_call *call, const row *r) {
  cc_call own = *call;
  own.shape.axis = r->of[IN].count;
  return own;
}

row locate_row(const cc_call *call, int64_t index) {
  row located = {.index = index};
  for (role r = IN; r < ROLE_COUNT; r++) {
    if (!array_of(call, r)) continue;
    const int size = element_size(call, r);
    const placement at = cc_is_ragged(call) && follows_axis(call, r) ? along_ragged_row(call, index)
                                                                     : place(call, r, index);
    located.of[r] =
        (span){(char *)array_of(call, r) + at.first * size, at.count, at.stride * size, size};
  }
  return located;
}

int problem_element_size(const problem *p, role r) {
  const cc_call call = call_without_arrays(p);
  return element_size(&call, r);
}

size_t problem_bytes(const problem *p, role r) {
  const cc_call call = problem_call(p, NULL);
  const int64_t rows =
      follows_axis(&call, r) ? p->shape.outer * p->shape.inner : cc_row_count(&call);
  if (rows == 0 || !array_of(&call, r)) return 0;
  const placement last = place(&call, r, rows - 1);
  if (last.count == 0) return 0;
  return (size_t)(last.first + (last.count - 1) * last.stride + 1) * element_size(&call, r);
}

problem problem_with_axis(const problem *p, int64_t axis) {
  problem changed = *p;
  changed.shape.outer = larger(p->shape.outer * p->shape.axis / axis, 1);
  changed.shape.axis = axis;
  return changed;
}

static int kind_of_config(const problem *p, const cc_limits *limits, int64_t axis) {
  const problem changed = problem_with_axis(p, axis);
  const cc_call call = problem_call(&changed, NULL);
  const cc_config config = cc_choose_config(&call, limits);
  return (int)config.traversal << 4 | (config.lanes > limits->warp_size) << 3 |
         (config.cluster > 1) << 2 | (config.splits > 1) << 1 | config.shared_copy;
}

int planner_thresholds(const problem *p, const cc_limits *limits, int64_t longest, int64_t *lengths,
                       int capacity) {
  /* Whole packs, so that a choice that flips with the alignment does not fill the list. */
  enum { PACK = 8 };
  int count = 0;
  for (int64_t low = PACK, high = 0; low < longest && count < capacity; low = high) {
    high = low + PACK * (low / PACK / 8 + 1);
    const int kind = kind_of_config(p, limits, low);
    if (kind_of_config(p, limits, high) == kind) continue;
    while (high - low > PACK) {
      const int64_t middle = (low + high) / PACK / 2 * PACK;
      *(kind_of_config(p, limits, middle) == kind ? &low : &high) = middle;
    }
    int64_t last = high - 1;
    while (kind_of_config(p, limits, last) != kind) last--;
    lengths[count++] = last;
  }
  return count;
}

cudacompat_status call_launcher(const cc_call *c) {
  const cudacompat_options *options = &c->options;
  switch (c->operation) {
    case CC_SOFTMAX:
      return cudacompat_softmax(c->dtype, c->shape, c->in, c->out, options, c->stream);
    case CC_LOG_SOFTMAX:
      return cudacompat_log_softmax(c->dtype, c->shape, c->in, c->out, options, c->stream);
    case CC_SOFTMAX_BACKWARD:
      return cudacompat_softmax_backward(c->dtype, c->shape, c->in, c->dy, c->out, options,
                                         c->stream);
    case CC_LOG_SOFTMAX_BACKWARD:
      return cudacompat_log_softmax_backward(c->dtype, c->shape, c->in, c->dy, c->out, options,
                                             c->stream);
    case CC_SOFTMAX_STATS:
      return cudacompat_softmax_stats(c->dtype, c->shape, c->in, c->out, options, c->stream);
    case CC_SOFTMAX_FROM_STATS:
      return cudacompat_softmax_from_stats(c->dtype, c->shape, c->in, c->stats, c->shards, c->out,
                                           options, c->stream);
    case CC_LOG_SOFTMAX_FROM_STATS:
      return cudacompat_log_softmax_from_stats(c->dtype, c->shape, c->in, c->stats, c->shards,
                                               c->out, options, c->stream);
    case CC_CROSS_ENTROPY:
    case CC_CROSS_ENTROPY_LOSS:
      return cudacompat_cross_entropy(c->dtype, c->shape, c->in, c->targets, c->losses,
                                      c->operation == CC_CROSS_ENTROPY ? c->out : NULL, options,
                                      c->stream);
    default:
      return cudacompat_reduce((cudacompat_op)c->operation, c->dtype, c->shape, c->in, c->out,
                               options, c->stream);
  }
}
