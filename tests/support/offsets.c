#include "offsets.h"

#include <math.h>
#include <stdlib.h>

#include "elements.h"
#include "gpu.h"

/* A row's share of the axis, out of any total. */
static double weight_of(const problem *p, int64_t index, int64_t marked, random_state *random) {
  const double draw = random_between(random, 1e-6, 1);
  switch (p->spread) {
    case EQUAL:
      return 1;
    case POWER_LAW:
      return pow(draw, -0.8);
    case ONE_GIANT:
      return index == marked ? 8 * (double)p->segments : draw;
    case EMPTY_RUNS:
      return index == marked || index / (marked / 16 + 1) % 8 == 5 ? draw : 0;
    default:
      return draw;
  }
}

static int64_t spoil(const problem *p, int64_t right, random_state *random) {
  const int64_t axis = p->shape.axis, any = (int64_t)random_bits(random);
  const int64_t wrong[] = {any,
                           any >> 32,
                           random_below(random, axis + 1),
                           axis - right,
                           right + 100,
                           right - 100,
                           -1,
                           0,
                           axis,
                           axis + 1,
                           right + (INT64_C(1) << 32),
                           INT32_MIN,
                           INT32_MAX,
                           INT64_MIN,
                           INT64_MAX};
  /* The same fault throughout, or any. */
  return wrong[p->seed % 2 ? p->seed / 2 % COUNT_OF(wrong) : random_below(random, COUNT_OF(wrong))];
}

void write_offsets(const problem *p, void *offsets) {
  random_state random = random_branch(p->seed, UINT64_MAX);
  const int64_t margin = one_in(&random, 3) ? p->shape.axis / 3 : 0;
  const int64_t first = random_below(&random, margin + 1);
  const int64_t steps = p->shape.axis - first - random_below(&random, margin + 1);
  const int64_t marked = random_below(&random, p->segments);
  const int spoilt = p->spread == GARBAGE ? (int)random_log_uniform(&random, 1, p->segments) : 0;

  double *before = host_memory((p->segments + 1) * sizeof *before);
  before[0] = 0;
  for (int64_t i = 0; i < p->segments; i++)
    before[i + 1] = before[i] + weight_of(p, i, marked, &random);
  for (int64_t i = 0; i <= p->segments; i++) {
    int64_t offset = first + llround(before[i] / before[p->segments] * (double)steps);
    if (spoilt && one_in(&random, spoilt)) offset = spoil(p, offset, &random);
    if (p->i32_offsets) {
      ((int32_t *)offsets)[i] = (int32_t)offset;
    } else {
      ((int64_t *)offsets)[i] = offset;
    }
  }
  free(before);
}
