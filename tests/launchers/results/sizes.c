/* Every operation and type under every kind of config, at the sizes where indexing goes wrong. */
#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../trial.h"
#include "gpu.h"

/* Shapes share out the pairs of an operation and a type: the smaller a shape, the more it gets. */
typedef struct dealer {
  batch batch;
  int64_t next_pair;
  random_state random;
} dealer;

static void deal(dealer *d, cudacompat_shape shape) {
  const int64_t elements = shape.outer * shape.axis * shape.inner;
  const int64_t pairs = on_simulator() ? 1 : clamped(1000000 / elements, 2, pair_count() / 3);
  for (int64_t i = 0; i < pairs; i++) {
    problem p = problem_with_pair(d->next_pair++, shape);
    draw_placement(&p, &d->random);
    batch_add(&d->batch, p);
  }
}

/* Enough rows to fill more than one block, where that is cheap, and never a round number. */
static int64_t rows_for(int64_t elements_in_row) {
  return clamped((on_simulator() ? 600 : 12000) / elements_in_row, 2, 1100) | 1;
}

START_TEST(rows_around_powers_of_two) {
  dealer d = {.random = 2};
  for (int64_t power = 2; power <= (on_simulator() ? 1 << 13 : 1 << 19); power *= 2) {
    const int64_t lengths[] = {power - 1, power, power + 1, power + power / 2};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
      deal(&d, (cudacompat_shape){rows_for(lengths[i]), lengths[i], 1});
    }
    deal(&d, (cudacompat_shape){1, power, 1});
  }
  batch_check(&d.batch, EVERY_CONFIG);
}
END_TEST

START_TEST(strided_axes) {
  static const int64_t inners[] = {2, 3, 8, 21, 64, 257, 1024, 4099};
  static const int64_t axes[] = {1, 2, 7, 32, 33, 150, 1025, 16384};
  dealer d = {.random = 3};
  for (int a = 0; a < COUNT_OF(axes); a++) {
    for (int i = 0; i < COUNT_OF(inners); i++) {
      const int64_t slab = axes[a] * inners[i];
      if (slab > (on_simulator() ? 10000 : 1100000)) continue;
      deal(&d, (cudacompat_shape){slab > 4000 ? 1 + i % 2 : rows_for(slab), axes[a], inners[i]});
    }
  }
  batch_check(&d.batch, EVERY_CONFIG);
}
END_TEST

static void add_thresholds(dealer *d, cudacompat_shape size, int64_t longest) {
  const cc_limits limits = current_limits();
  const problem family = problem_with_pair(d->next_pair++, size);
  int64_t lengths[16];
  const int count = planner_thresholds(&family, &limits, longest, lengths, COUNT_OF(lengths));
  for (int i = 0; i < 2 * count; i++) {
    problem p = problem_with_axis(&family, lengths[i / 2] + i % 2);
    p.seed = random_below(&d->random, 1000000);
    batch_add(&d->batch, p);
  }
}

/* The last row length before the planner changes its kind of config, and the first after. */
START_TEST(planner_changes) {
  const int64_t elements = on_simulator() ? 1 << 12 : 1 << 19;
  dealer d = {.random = 4};
  for (int i = 0; i < (on_simulator() ? CC_OPERATION_COUNT : pair_count()); i++) {
    const int64_t inner = i % 4 == 3 ? 12 : 1;
    const int64_t size = i % 3 ? elements / inner : 1;
    add_thresholds(&d, (cudacompat_shape){1, size, inner},
                   (on_simulator() ? 8 : 2) * elements / inner);
  }
  batch_check(&d.batch, ONE_CONFIG);
}
END_TEST

START_TEST(empty_shapes) {
  static const cudacompat_shape shapes[] = {{0, 5, 1}, {3, 5, 0}, {5, 0, 1}, {2, 0, 300}};
  batch b = {0};
  for (int i = 0; i < COUNT_OF(shapes) * pair_count(); i++) {
    const problem p = problem_with_pair(i, shapes[i / pair_count()]);
    const bool needs_an_element = cc_picks_element(p.operation);
    const bool is_other_call = cc_is_from_stats(p.operation) || p.operation == CC_CROSS_ENTROPY;
    if (p.shape.axis || !(needs_an_element || is_other_call)) batch_add(&b, p);
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

void add_size_cases(Suite *suite) {
  add_case(suite, "rows", rows_around_powers_of_two);
  add_case(suite, "strided", strided_axes);
  add_case(suite, "thresholds", planner_changes);
  add_case(suite, "empty", empty_shapes);
}
