/* Every ragged problem has a plan that keeps within the GPU's limits and the workspace. */
#include "../launchers/cases.h"
#include "../launchers/draw.h"
#include "harness.h"
#include "ragged/launch.h"

static const cc_limits gpus[] = {{132, 32, 1024, 227 << 10, 228 << 10, 16, true, false, 90},
                                 {8, 32, 1024, 48 << 10, 64 << 10, 1, false, false, 52},
                                 {104, 64, 1024, 64 << 10, 64 << 10, 1, false, false, 0x90a},
                                 {1, 32, 1024, 64 << 10, 64 << 10, 1, false, false, 75}};

static bool has_plan(const problem *p, const cc_limits *limits) {
  const cc_call call = problem_call(p, NULL);
  const cc_ragged_problem ragged = cc_ragged_problem_of(&call);
  const cc_ragged_config config = cc_choose_ragged(&ragged, limits);
  cc_ragged_plan plan;
  size_t workspace = 0;
  return cc_plan_ragged(&ragged, limits, &config, &plan) &&
         cudacompat_workspace_size(p->dtype, p->shape, &workspace) == CUDACOMPAT_OK &&
         workspace <= (4 << 20) + CC_MAX_STATE_BYTES &&
         (plan.scratch_bytes == 0 || plan.scratch_bytes + CC_MAX_STATE_BYTES <= workspace);
}

/* Up to 2^37 elements and as many results: more than any GPU holds. */
START_TEST(any_size) {
  const int64_t most = INT64_C(1) << 37;
  for (int i = 0; i < 100000; i++) {
    random_state random = random_branch(1, i);
    const int64_t inner = random_log_uniform(&random, 1, one_in(&random, 4) ? most : 300);
    const int64_t steps = random_log_uniform(&random, 1, most / inner + 1) - 1;
    problem p = problem_with_pair(i, (cudacompat_shape){1, steps, inner});
    if (!takes_offsets(p.operation)) continue;
    p.segments = random_log_uniform(&random, 1, most / inner);
    draw_options(&p, &random);
    draw_placement(&p, &random);
    const int gpu = (int)random_below(&random, COUNT_OF(gpus));
    if (!has_plan(&p, &gpus[gpu])) ck_abort_msg("'%s' on GPU %d", problem_describe(&p).text, gpu);
  }
}
END_TEST

int main(void) {
  Suite *suite = suite_create("ragged plans");
  add_case(suite, "sizes", any_size);
  return run_suite(suite);
}
