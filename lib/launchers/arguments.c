#include "arguments.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/random.h>

/* Of two names for one type, the kernels know the one that says which. */
static int mask_type_of(const cc_call *call) {
  const cudacompat_mask_type type = call->options.mask_type;
  if (!call->options.mask || call->shape.axis == 0) return CUDACOMPAT_MASK_NONE;
  if (type == CUDACOMPAT_MASK_ADD && call->dtype == CUDACOMPAT_F32) return CUDACOMPAT_MASK_ADD_F32;
  return type == CUDACOMPAT_MASK_ADD_F16 && call->dtype == CUDACOMPAT_F16 ? CUDACOMPAT_MASK_ADD
                                                                          : (int)type;
}

static cc_mask mask_of(const cc_call *call, cc_divider by_queries) {
  const cudacompat_options *options = &call->options;
  const cc_mask_shape shape = cc_mask_shape_of(call);
  const int type = mask_type_of(call), size = cc_mask_element_size(call);
  const int64_t heads = cc_max(options->heads, 1), queries = cc_max(options->queries, 1);
  const uint64_t pitch = (uint64_t)shape.pitch * size;
  const uint64_t query_stride = shape.queries > 1 ? pitch : 0;
  const uint64_t head_stride = shape.heads > 1 ? shape.queries * pitch : 0;
  const uint64_t batch_stride = shape.batch > 1 ? shape.heads * shape.queries * pitch : 0;
  cc_mask mask = {.data = options->mask,
                  .type = type,
                  .element_size = size,
                  .row_step = query_stride,
                  .matrix_step = head_stride - queries * query_stride,
                  .batch_step = batch_stride - heads * head_stride,
                  .by_queries = by_queries,
                  .by_batch_rows = cc_divider_of(heads * queries)};
  if (type != CUDACOMPAT_MASK_NONE) return mask;
  /* A kernel prefetches the mask either way, and prefetches of one line wait for one another. So
   * each row's own input stands in. */
  mask.data = call->in;
  mask.element_size = cc_dtype_size(call->dtype);
  mask.row_step = (uint64_t)call->shape.axis * mask.element_size;
  mask.matrix_step = mask.batch_step = 0;
  return mask;
}

static cc_real real_of(const cc_call *call, double value) {
  return call->dtype == CUDACOMPAT_F64 ? (cc_real){.f64 = value} : (cc_real){.f32 = (float)value};
}

static cc_fusion fusion_of(const cc_call *call, const cc_problem *problem) {
  const cudacompat_options *options = &call->options;
  const bool is_capped = options->softcap != 0;
  return (cc_fusion){.scale = real_of(call, options->scale),
                     .row_scale = options->row_scale,
                     .cap = real_of(call, options->softcap),
                     .cap_rate = real_of(call, is_capped ? 2 / options->softcap : 0),
                     .slopes = options->slopes,
                     .sinks = options->sinks,
                     .heads = options->heads,
                     .steep_scale = is_capped ? INFINITY : CC_STEEP_SCALE,
                     .is_capped = is_capped,
                     .has_head_terms = options->slopes || options->sinks,
                     .is_cut = problem->is_cut,
                     .goes_by_query = problem->shares_large_mask};
}

static cc_queries queries_of(const cc_call *call, const cc_problem *problem) {
  const cudacompat_options *options = &call->options;
  cc_queries queries = {.count = cc_max(options->queries, 1),
                        .lengths = options->lengths,
                        .causal = options->causal != 0,
                        .causal_offset = cc_min(options->causal_offset, call->shape.axis)};
  queries.by_count = cc_divider_of(queries.count);
  if (problem->shares_large_mask) {
    queries.matrices = call->shape.outer / queries.count;
    queries.by_matrices = cc_divider_of(queries.matrices);
  }
  return queries;
}

/* Small enough that finite terms have a finite sum, however it is rounded. */
static float share_in_mean(int64_t axis) {
  return 0.5F / (float)cc_power_below(axis + (axis >> 17));
}

static cc_term term_of(cc_operation operation, int64_t axis) {
  if (operation == CC_SUM_SQUARES) return (cc_term){.kept_bits = UINT32_MAX};
  return (cc_term){.share = operation == CC_MEAN ? share_in_mean(axis) : 1,
                   .kept_bits = operation == CC_SUM_ABS ? UINT32_C(1) << 31 : 0};
}

static cc_loss loss_of(const cc_call *call, const cc_problem *problem) {
  const double scale = call->options.scale, cap = call->options.softcap;
  /* A factor that is rounded to 0 would make NaN of -inf. Under a cap that is scale / cap. */
  const double least = cap > 1 ? 0x1p-149 * cap : 0x1p-149;
  const double size = fabs(scale) < least ? least : fabs(scale);
  return (cc_loss){.scale = (float)(scale < 0 ? -size : size),
                   .steepness = (float)(cap != 0         ? cap
                                        : size < 0x1p127 ? size
                                                         : 0x1p127),
                   .is_capped = cap != 0,
                   .targets = call->targets,
                   .losses = call->losses,
                   .gradient_scale = call->options.gradient_scale,
                   .inner = problem->inner,
                   .by_inner = cc_divider_of(problem->inner)};
}

void cc_fill_arguments(const cc_call *call, const cc_problem *problem, cc_arguments *arguments) {
  const cc_family family = problem->family;
  *arguments = (cc_arguments){.in = call->in,
                              .second_in = call->dy,
                              .out = call->out,
                              .rows = problem->outer * problem->inner,
                              .axis = problem->axis,
                              .in_pitch = problem->in_pitch * problem->size,
                              .out_pitch = problem->out_pitch * problem->output_size,
                              .variant = cc_variant_of(call)};
  if (family == CC_TOTAL) arguments->term = term_of(call->operation, problem->axis);
  if (family == CC_LOSS) arguments->loss = loss_of(call, problem);
  if (cc_has(family, CC_SCALES)) arguments->fusion = fusion_of(call, problem);
  if (cc_has(family, CC_CUTS)) arguments->queries = queries_of(call, problem);
  if (cc_has(family, CC_MASKS)) arguments->mask = mask_of(call, arguments->queries.by_count);
}

static _Atomic uint64_t last_tag;

static void seed_tags(void) {
  uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) == 0) last_tag = seed;
}

/* The step is 2^64 over the golden ratio, so that recent tags differ in both halves. */
uint64_t cc_new_tag(void) {
  static pthread_once_t seeded = PTHREAD_ONCE_INIT;
  pthread_once(&seeded, seed_tags);
  return (last_tag += UINT64_C(0x9e3779b97f4a7c15)) | UINT64_C(1) << 32 | 1;
}
