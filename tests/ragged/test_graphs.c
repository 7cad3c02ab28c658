/* A captured call on ragged rows follows its offsets from one replay to the next. */
#include "../launchers/cases.h"
#include "../launchers/graphs.h"
#include "elements.h"
#include "gpu.h"
#include "harness.h"

static void replay_with_each_spread(const char *text, bool with_workspace) {
  problem p;
  ck_assert(problem_parse(text, &p));
  trial t = trial_create();
  trial_load(&t, &p);
  const cc_call call = with_workspace ? trial_call_with_workspace(&t) : t.call;
  graph executable = capture(&call, NULL);
  /* Right offsets follow garbage too. */
  for (int i = 0; i < 2 * SPREAD_COUNT; i++) {
    p.spread = i % SPREAD_COUNT;
    p.seed = i;
    trial_load(&t, &p);
    ck_assert_ptr_eq(t.call.options.offsets, call.options.offsets);
    replay(&t, executable);
    ck_assert_msg(trial_is_right(&t), "'%s': %s", problem_describe(&p).text, t.verdict.why);
  }
  MUST_GPU(GPU(GraphExecDestroy)(executable));
  trial_destroy(&t);
}

START_TEST(offsets_change_between_replays) {
  static const char *const problems[] = {
      "mean f32 1x200000x1 segments=20000",
      "softmax bf16 1x100000x1 segments=900 in_place=in i32_offsets",
      "log_softmax f32 1x50000x8 segments=3000", "argmax f16 1x5000x64 segments=400",
      "softmax_backward f32 1x3000x70 segments=100"};
  for (int i = 0; i < 2 * COUNT_OF(problems); i++) replay_with_each_spread(problems[i / 2], i % 2);
}
END_TEST

int main(void) {
  Suite *suite = suite_create("ragged graphs");
  add_case(suite, "replays", offsets_change_between_replays);
  return run_gpu_suite(suite);
}
