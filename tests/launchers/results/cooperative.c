/* The cooperative launch, whose blocks meet in scratch that may hold anything. */
#include <stdlib.h>

#include "../cases.h"
#include "../inputs.h"
#include "../trial.h"
#include "configs.h"
#include "elements.h"
#include "gpu.h"
#include "harness.h"
#include "launchers/launch.h"

/* States of each size, for one receiver and for many. */
static const char *const problems[] = {"softmax f32 1x1031 in_place=in",
                                       "log_softmax f16 1x1031",
                                       "softmax bf16 2x1031 scale=0.3 lengths",
                                       "logsumexp f16 1x1031",
                                       "sum f32 1x1031",
                                       "argmax i32 2x1031"};

static int cooperative_configs(const trial *t, cc_config *configs) {
  const cc_limits limits = current_limits();
  const int all = configs_of_each_kind(&t->call, &limits, configs);
  int count = 0;
  for (int i = 0; i < all; i++) {
    if (cc_is_cooperative(configs[i].traversal)) configs[count++] = configs[i];
  }
  ck_assert_int_gt(count, 0);
  return count;
}

/* A graph's replay has the tag of the one before, so it must find none of that one's messages. */
static void assert_holds_no_message(const cc_call *call, unsigned char garbage) {
  const size_t bytes = call->options.workspace_bytes;
  unsigned char *left = host_memory(bytes);
  MUST(cudacompat_copy(left, call->options.workspace, bytes, call->stream));
  size_t wiped = 0, kept = 0;
  for (size_t i = 0; i < bytes; i++) wiped += left[i] == 0, kept += left[i] == garbage;
  free(left);
  ck_assert_uint_gt(wiped, 0);
  ck_assert_uint_eq(wiped + kept, bytes);
}

START_TEST(a_call_wipes_its_messages_and_takes_no_others) {
  problem p;
  ck_assert(problem_parse(problems[_i], &p));
  p.pattern = RANDOM;
  trial t = trial_create();
  trial_load(&t, &p);
  cc_config configs[MAX_CONFIGS];
  for (int i = cooperative_configs(&t, configs) - 1; i >= 0; i--) {
    const cc_call call = trial_call_with_workspace(&t);
    const unsigned char garbage = 0x11 * (1 + i);
    MUST(cudacompat_fill(call.options.workspace, garbage, call.options.workspace_bytes, t.stream));
    for (int round = 0; round < 3; round++, p.seed++) {
      trial_load(&t, &p);
      trial_reset_output(&t);
      MUST(cc_run(&call, &configs[i]));
      ck_assert_msg(trial_is_right(&t), "'%s': %s", problem_describe(&p).text, t.verdict.why);
      assert_holds_no_message(&call, garbage);
    }
  }
  trial_destroy(&t);
}
END_TEST

void add_cooperative_cases(Suite *suite) {
  if (why_no_gpu() || !current_limits().cooperative_launch) return;
  TCase *tests = tcase_create("cooperative");
  tcase_add_loop_test(tests, a_call_wipes_its_messages_and_takes_no_others, 0, COUNT_OF(problems));
  suite_add_tcase(suite, tests);
}
