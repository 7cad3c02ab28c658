/* The launchers against the f64 reference, on a GPU or the simulator. A failure prints its problem,
 * which CUDACOMPAT_TEST_PROBLEM='softmax f32 3x100x1 seed=7' then runs alone, under every config.
 */
#include <stdlib.h>

#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../trial.h"
#include "gpu.h"
#include "harness.h"
#include "launchers/describe.h"
#include "runtime/context.h"

START_TEST(given_problem) {
  batch b = {0};
  batch_add_text(&b, getenv("CUDACOMPAT_TEST_PROBLEM"));
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

/* Such rows have kernels of their own, which random shapes and addresses seldom reach. */
START_TEST(rows_of_whole_packs) {
  batch one = {0}, every = {0};
  random_state random = 5;
  for (int i = 0; i < 8 * pair_count(); i++) {
    /* A power of two fills every lane, and other lengths leave slots that repeat the last. */
    const bool is_long = i / pair_count() == 1 || i / pair_count() == 2;
    const int64_t axis = is_long ? 8 * (33 + random_below(&random, 100))
                         : i % 3 ? 4 << random_below(&random, 7)
                                 : 8 * (1 + random_below(&random, 32));
    problem p = problem_with_pair(i, (cudacompat_shape){is_long ? 2 : 19, axis, 1});
    if (i >= 2 * pair_count()) draw_options(&p, &random);
    draw_placement(&p, &random);
    p.offset[IN] = p.offset[DY] = p.offset[OUT] = 0;
    /* The clamped traversals take no pitch, so only the last rounds have one. */
    const bool keeps_pitch = i >= 6 * pair_count();
    p.in_pitch = keeps_pitch ? cc_round_up(p.in_pitch, 8) : 0;
    p.out_pitch = keeps_pitch ? cc_round_up(p.out_pitch, 8) : 0;
    batch_add(is_long ? &every : &one, p);
  }
  batch_check(&one, ONE_CONFIG);
  batch_check(&every, EVERY_CONFIG);
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launcher results");
  /* The simulator plays an old HIP, in which the library does without cooperative launches. */
  if (on_simulator()) context_of(NULL)->limits.cooperative_launch = true;
  if (getenv("CUDACOMPAT_TEST_PROBLEM")) {
    add_case(suite, "given", given_problem);
    return run_gpu_suite(suite);
  }
  add_catalog_cases(suite);
  add_loss_cases(suite);
  add_case(suite, "packs", rows_of_whole_packs);
  if (!getenv("CUDACOMPAT_TEST_SANITIZED")) {
    add_divider_cases(suite);
    add_size_cases(suite);
    add_hard_input_cases(suite);
    add_option_cases(suite);
    add_cooperative_cases(suite);
    add_random_cases(suite);
    add_stream_cases(suite);
  }
  return run_gpu_suite(suite);
}
