#include "draw.h"

enum { ALL_PAIRS = CC_OPERATION_COUNT * CC_DTYPE_COUNT };

/* Walks the diagonals of the table of operations and types. */
static problem any_pair(int index) {
  const int operation = index % CC_OPERATION_COUNT;
  const int dtype = (operation + index / CC_OPERATION_COUNT) % CC_DTYPE_COUNT;
  return (problem){.operation = (cc_operation)operation, .dtype = (cudacompat_dtype)dtype};
}

static bool exists(problem p) { return cc_takes_dtype(p.operation, p.dtype); }

int pair_count(void) {
  int count = 0;
  for (int i = 0; i < ALL_PAIRS; i++) count += exists(any_pair(i));
  return count;
}

problem problem_with_pair(int64_t index, cudacompat_shape shape) {
  int64_t skip = index % larger(pair_count(), 1);
  for (int i = 0;; i++) {
    problem p = any_pair(i);
    p.shape = shape;
    if (exists(p) && skip-- == 0) return p;
  }
}

static int64_t draw_pitch(int64_t axis, random_state *random) {
  if (!one_in(random, 3)) return 0;
  return one_in(random, 2) ? (axis + 15) / 16 * 16 : axis + random_below(random, 10);
}

static int64_t draw_divisor(int64_t n, random_state *random) {
  int64_t divisor = random_log_uniform(random, 1, n);
  while (n % divisor) divisor--;
  return divisor;
}

static void draw_exclusions(problem *p, random_state *random) {
  const int64_t axis = p->shape.axis;
  p->lengths = one_in(random, 4);
  p->causal = one_in(random, 4);
  if (one_in(random, 2)) {
    p->mask_type = CUDACOMPAT_MASK_ADD + random_below(random, 4);
    p->slopes = p->mask_type != CUDACOMPAT_MASK_BOOL && one_in(random, 3);
    p->mask_pitch = draw_pitch(axis, random);
    p->mask_broadcast = random_below(random, 8);
  }
  p->sinks = one_in(random, 4);
  const bool has_heads = p->mask_broadcast || p->slopes || p->sinks;
  if (p->causal || has_heads) p->queries = draw_divisor(p->shape.outer, random);
  if (has_heads) p->heads = draw_divisor(p->shape.outer / p->queries, random);
  if (p->causal) {
    const int64_t offsets[] = {0, larger(axis - p->queries, 0), random_below(random, axis + 2),
                               -random_below(random, p->queries + 1)};
    p->causal_offset = offsets[random_below(random, COUNT_OF(offsets))];
  }
}

void draw_options(problem *p, random_state *random) {
  static const double scales[] = {0.125, 0.3, 1.7, -0.6, 1e30};
  const bool scalable = takes_scale(p->operation), is_loss = cc_is_loss(p->operation);
  if (scalable && one_in(random, 2)) p->scale = scales[random_below(random, COUNT_OF(scales))];
  p->f32_output = takes_f32_output(p->operation, p->dtype) && one_in(random, 3);
  p->i32_indices = cc_gives_index(p->operation) && one_in(random, 2);
  if (p->segments) return;
  static const double caps[] = {30, 2.5, 1e-3, 1000};
  if ((takes_mask(p->operation) || is_loss) && one_in(random, 4))
    p->softcap = caps[random_below(random, COUNT_OF(caps))];
  p->gradient_scale = is_loss && one_in(random, 2);
  if (p->shape.inner != 1) return;
  p->in_pitch = draw_pitch(p->shape.axis, random);
  if (cc_is_elementwise(p->operation)) p->out_pitch = draw_pitch(p->shape.axis, random);
  p->row_scale = scalable && !is_loss && one_in(random, 4);
  if (takes_mask(p->operation)) draw_exclusions(p, random);
}

bool takes_offsets(cc_operation operation) {
  return !cc_is_loss(operation) && !cc_is_from_stats(operation) && operation != CC_SOFTMAX_STATS;
}

void draw_placement(problem *p, random_state *random) {
  /* All aligned, all shifted alike, or each on its own. */
  const int64_t style = random_below(random, 3);
  const int64_t shift = style == 0 ? 0 : 1 + random_below(random, 7);
  const bool used[ROLE_COUNT] = {
      [IN] = true, [DY] = cc_is_backward(p->operation), [MASK] = p->mask_type != 0, [OUT] = true};
  for (role r = IN; r < ROLE_COUNT; r++) {
    if (used[r]) p->offset[r] = style == 2 ? random_below(random, 9) : shift;
  }
  if (cc_is_elementwise(p->operation) && !p->f32_output && one_in(random, 4)) {
    p->in_place = cc_is_backward(p->operation) && one_in(random, 2) ? OVER_DY : OVER_IN;
    p->out_pitch = p->in_pitch;
    p->offset[OUT] = 0;
  }
  if (cc_is_from_stats(p->operation)) p->shards = random_log_uniform(random, 1, 40);
  p->seed = random_below(random, 1000000);
}
