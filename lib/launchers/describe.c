#include "describe.h"

#include "ragged/plan.h"

enum {
  SCRATCH_BYTES = 4 << 20,
  MAX_SPLITS = 2048,
  SHORTEST_SPLIT_ROW = 512,
  ELEMENTS_PER_SPLIT = 32, /* at least */
  MOST_SPLIT_ROWS = 65536, /* more than these fill any GPU as they are */
  MOST_SLOTS = 256 * 256   /* in the mailboxes of all the rows: one for each pair of blocks */
};

static int max_splits(cudacompat_shape shape) {
  const int64_t rows = shape.outer * shape.inner;
  if (shape.axis < SHORTEST_SPLIT_ROW || rows == 0 || rows > MOST_SPLIT_ROWS) return 1;
  return (int)cc_min(cc_min(MAX_SPLITS, shape.axis / ELEMENTS_PER_SPLIT),
                     SCRATCH_BYTES / CC_MAX_STATE_BYTES / rows);
}

static int64_t mailbox_bytes(cudacompat_shape shape, int splits) {
  if (splits == 1 || shape.inner > 1) return 0;
  return cc_min(MOST_SLOTS, shape.outer * (shape.axis / ELEMENTS_PER_SPLIT)) * cc_slot_bytes(1);
}

size_t cc_workspace_bytes(cudacompat_shape shape) {
  const int splits = max_splits(shape);
  const int64_t states = splits == 1 ? 0 : shape.outer * shape.inner * splits;
  /* What serves a batch also serves a batch of one, whose rows may be ragged. */
  const cudacompat_shape ragged = {splits == 1 ? shape.outer : 1, shape.axis, shape.inner};
  const int64_t bytes = cc_max(cc_max(states * CC_MAX_STATE_BYTES, mailbox_bytes(shape, splits)),
                               (int64_t)cc_ragged_scratch_bytes(ragged));
  /* One state more, so that any address will do. */
  return bytes == 0 ? 0 : (size_t)bytes + CC_MAX_STATE_BYTES;
}

cc_family cc_family_of(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  const cc_family plain = cc_plain_family(call->operation);
  if (plain != CC_PLAIN_SOFTMAX) return plain;

  const bool widens_rows =
      cc_is_elementwise(call->operation) && cc_output_size(call) != cc_dtype_size(call->dtype);
  if ((options->mask && call->shape.axis > 0) || options->softcap != 0 || options->sinks)
    return widens_rows ? CC_WIDE_MASKED_SOFTMAX : CC_MASKED_SOFTMAX;
  if (widens_rows) return CC_WIDE_SOFTMAX;
  const bool is_scaled =
      options->scale != 1 || options->row_scale || options->causal || options->lengths;
  return is_scaled ? CC_SCALED_SOFTMAX : CC_PLAIN_SOFTMAX;
}

/* A mask of more bytes may leave the cache before the next head reads it. */
enum { CACHED_MASK_BYTES = 2 << 20, LONG_ROW_BYTES = 512 };

static bool shares_large_mask(const cc_call *call) {
  const int64_t row_bytes = call->shape.axis * cc_dtype_size(call->dtype);
  if (!call->options.mask || row_bytes < LONG_ROW_BYTES) return false;
  const cc_mask_shape mask = cc_mask_shape_of(call);
  return mask.batch * mask.heads < call->shape.outer / cc_max(call->options.queries, 1) &&
         mask.queries * mask.heads * row_bytes > CACHED_MASK_BYTES;
}

static int64_t element_number(const void *pointer, int size) {
  return (int64_t)((uintptr_t)pointer >> __builtin_ctz((unsigned)size));
}

cc_problem cc_problem_of(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  cudacompat_shape shape = call->shape;
  /* Rows of one element, or none, are contiguous whatever `inner` is. */
  if (shape.axis <= 1) shape = (cudacompat_shape){shape.outer * shape.inner, shape.axis, 1};

  const cc_family family = cc_family_of(call);
  cc_problem problem = {.family = family,
                        .outer = shape.outer,
                        .axis = shape.axis,
                        .inner = shape.inner,
                        .in_pitch = shape.axis * shape.inner,
                        .out_pitch = shape.axis * shape.inner,
                        .size = cc_dtype_size(call->dtype),
                        .output_size = cc_output_size(call),
                        .inputs = cc_has(family, CC_TWO_INPUTS) ? 2 : 1,
                        .shards = cc_is_from_stats(call->operation) ? call->shards : 0,
                        .max_splits = max_splits(shape),
                        .elementwise = cc_is_elementwise(call->operation)};
  if (shape.outer > 1 && shape.axis > 0) {
    if (options->in_pitch) problem.in_pitch = options->in_pitch;
    if (options->out_pitch && problem.elementwise) problem.out_pitch = options->out_pitch;
  }
  problem.mailbox_bytes = (int)mailbox_bytes(shape, problem.max_splits);
  problem.state_size = cc_state_bytes(problem.family, problem.size, cc_is_integer(call->dtype));
  problem.max_threads = cc_block_limit(problem.family, problem.size);
  problem.pack = CC_PACK_BYTES / problem.size;
  problem.is_cut = options->causal || options->lengths;
  problem.row_pack = cc_shape_of(family, problem.size, CC_ROWS_KERNEL).width;

  const int64_t in = element_number(call->in, problem.size);
  const int64_t dy = problem.inputs > 1 ? element_number(call->dy, problem.size) : 0;
  const int64_t out = problem.elementwise ? element_number(call->out, problem.output_size) : in;
  problem.alignment = 1 << __builtin_ctzll((uint64_t)(in | dy | out | problem.pack));
  problem.same_phase = ((in - out) & (problem.pack - 1)) == 0;

  problem.shares_large_mask = shares_large_mask(call);
  const int64_t cut_pitch = problem.elementwise ? problem.out_pitch : problem.in_pitch;
  problem.has_gaps =
      problem.is_cut || cc_max(problem.in_pitch, problem.out_pitch) != shape.axis * shape.inner;
  problem.has_edges =
      problem.is_cut || ((out | cut_pitch | shape.axis) & (problem.row_pack - 1)) != 0;
  return problem;
}

cc_config cc_choose_config(const cc_call *call, const cc_limits *limits) {
  const cc_problem problem = cc_problem_of(call);
  cc_plan plan;
  return cc_choose(&problem, limits, cc_tuning_for(limits->architecture), &plan);
}
