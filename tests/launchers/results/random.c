/* Random shapes, types, alignments and options. CUDACOMPAT_TEST_CALLS says how many, and
 * CUDACOMPAT_TEST_SEED which. */
#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../trial.h"

static int64_t draw_length(random_state *random, int64_t limit) {
  const int64_t length = random_log_uniform(random, 1, limit);
  return length > 8 && one_in(random, 3) ? length / 8 * 8 : length;
}

static cudacompat_shape draw_shape(random_state *random) {
  const int64_t usual = on_simulator() ? 3000 : 20000;
  const int64_t elements = random_log_uniform(random, 16, one_in(random, 50) ? 25 * usual : usual);
  const int64_t axis = draw_length(random, elements);
  const int64_t inner = one_in(random, 4) ? draw_length(random, elements / axis) : 1;
  return (cudacompat_shape){elements / axis / inner, axis, inner};
}

START_TEST(random_calls) {
  const int64_t calls = test_setting("CUDACOMPAT_TEST_CALLS", on_simulator() ? 400 : 4000);
  const int64_t seed = test_setting("CUDACOMPAT_TEST_SEED", 1);
  batch b = {0};
  for (int64_t i = 0; i < calls; i++) {
    random_state random = random_branch(seed, i);
    problem p = problem_with_pair(i, draw_shape(&random));
    if (!one_in(&random, 3)) draw_options(&p, &random);
    draw_placement(&p, &random);
    batch_add(&b, p);
  }
  batch_check(&b, ONE_CONFIG);
}
END_TEST

void add_random_cases(Suite *suite) { add_case(suite, "random", random_calls); }
