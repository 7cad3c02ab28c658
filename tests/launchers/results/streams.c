/* Calls do not disturb each other, nor the user's own use of the runtime. */
#include <string.h>

#include "../cases.h"
#include "../inputs.h"
#include "../trial.h"
#include "configs.h"
#include "elements.h"
#include "gpu.h"
#include "launchers/launch.h"

static void alternate(trial *trials, const cc_config *forced) {
  for (int i = 0; i < 2; i++) {
    ck_assert(trial_passes(&trials[i], forced, false));
    trial_reset_output(&trials[i]);
  }
  for (int i = 0; i < (on_simulator() ? 2 : 80); i++) MUST(cc_run(&trials[i % 2].call, forced));
  for (int i = 0; i < 2; i++) ck_assert_msg(trial_repeats(&trials[i]), "%s", trials[i].verdict.why);
}

START_TEST(two_streams) {
  trial trials[2];
  for (int i = 0; i < 2; i++) {
    trials[i] = trial_create();
    const cudacompat_shape shape = {on_simulator() ? 2 : 16, on_simulator() ? 4096 : 131072, 1};
    trial_load(&trials[i],
               &(problem){.operation = CC_SOFTMAX, .shape = shape, .pattern = RANDOM, .seed = i});
  }
  alternate(trials, NULL);
  const cc_limits limits = current_limits();
  cc_config configs[MAX_CONFIGS];
  const int count = configs_of_each_kind(&trials[0].call, &limits, configs);
  for (int i = 0; i < count; i++) {
    if (configs[i].splits > 1) alternate(trials, &configs[i]);
  }
  for (int i = 0; i < 2; i++) trial_destroy(&trials[i]);
}
END_TEST

static trial loaded_long_row(void) {
  trial t = trial_create();
  const cudacompat_shape shape = {1, on_simulator() ? 1 << 15 : 1 << 22, 1};
  trial_load(&t, &(problem){.operation = CC_SUM, .shape = shape, .pattern = RANDOM});
  trial_reset_output(&t);
  MUST(cudacompat_stream_synchronize(t.stream));
  return t;
}

START_TEST(stale_error_stays_the_users) {
  trial t = loaded_long_row();
  const cc_gpu_error stale = GPU(SetDevice)(-1);
  ck_assert_int_ne(stale, GPU(Success));
  const cudacompat_status status = call_launcher(&t.call);
  const cc_gpu_error last = GPU(GetLastError)();
  ck_assert_int_eq(last, keeps_last_error() ? stale : GPU(Success));
  ck_assert_int_eq(status, CUDACOMPAT_OK);
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
  trial_destroy(&t);
}
END_TEST

START_TEST(default_stream_and_options) {
  trial t = loaded_long_row();
  MUST(cudacompat_reduce(CUDACOMPAT_SUM, t.call.dtype, t.call.shape, t.call.in, t.call.out, NULL,
                         NULL));
  MUST(cudacompat_stream_synchronize(NULL));
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
  trial_destroy(&t);
}
END_TEST

static void expect_unreachable(trial *t, cc_call call, const char *name) {
  ck_assert_int_eq(call_launcher(&call), CUDACOMPAT_ERROR_INVALID_ARGUMENT);
  ck_assert_ptr_eq(strstr(cudacompat_last_error(), name), cudacompat_last_error());
  ck_assert_ptr_nonnull(strstr(cudacompat_last_error(), "can reach"));
  ck_assert(trial_passes(t, NULL, false));
}

#define EXPECT_UNREACHABLE(member)         \
  do {                                     \
    cc_call call = t.call;                 \
    call.member = t.on_host.member;        \
    expect_unreachable(&t, call, #member); \
  } while (0)

START_TEST(ordinary_host_memory_works_or_is_refused) {
  problem p;
  ck_assert(problem_parse("softmax f32 2x600 mask=bool row_scale lengths", &p));
  trial t = trial_create();
  trial_load(&t, &p);
  if (reaches_host_memory()) {
    t.call.in = t.on_host.in;
    ck_assert(trial_passes(&t, NULL, false));
  } else {
    EXPECT_UNREACHABLE(in);
    EXPECT_UNREACHABLE(out);
    EXPECT_UNREACHABLE(options.mask);
    EXPECT_UNREACHABLE(options.row_scale);
    EXPECT_UNREACHABLE(options.lengths);
    static char workspace[4096];
    t.on_host.options.workspace = workspace;
    t.call.options = trial_call_with_workspace(&t).options;
    EXPECT_UNREACHABLE(options.workspace);
  }
  trial_destroy(&t);
}
END_TEST

START_TEST(managed_and_pinned_memory_are_taken) {
  float *in = NULL, *out = NULL;
  MUST(cudacompat_malloc(CUDACOMPAT_MEMORY_MANAGED, 3 * sizeof *in, (void **)&in));
  MUST(cudacompat_malloc(CUDACOMPAT_MEMORY_PINNED, 2 * sizeof *out, (void **)&out));
  in[1] = 2, in[2] = 3;
  MUST(cudacompat_reduce(CUDACOMPAT_SUM, CUDACOMPAT_F32, (cudacompat_shape){1, 2, 1}, in + 1,
                         out + 1, NULL, NULL));
  MUST(cudacompat_stream_synchronize(NULL));
  ck_assert_float_eq(out[1], 5);
  MUST(cudacompat_free(in));
  MUST(cudacompat_free(out));
}
END_TEST

static void *count_and_refuse(void *context, int device, size_t bytes, cudacompat_stream stream) {
  (void)device, (void)bytes, (void)stream;
  ++*(int *)context;
  return NULL;
}

static void release_nothing(void *context, int device, void *memory, size_t bytes,
                            cudacompat_stream stream) {
  (void)context, (void)device, (void)memory, (void)bytes, (void)stream;
}

START_TEST(workspace_replaces_allocation) {
  trial t = loaded_long_row();
  const cc_call with_workspace = trial_call_with_workspace(&t);
  const cc_limits limits = current_limits();
  cc_config configs[MAX_CONFIGS];
  int split = configs_of_each_kind(&t.call, &limits, configs) - 1;
  while (split > 0 && configs[split].splits == 1) split--;

  int requests = 0;
  MUST(cudacompat_set_allocator(
      &(cudacompat_allocator){count_and_refuse, release_nothing, &requests}));
  const cudacompat_status without = cc_run(&t.call, &configs[split]);
  const cudacompat_status with = cc_run(&with_workspace, &configs[split]);
  MUST(cudacompat_set_allocator(NULL));
  ck_assert_int_eq(without, CUDACOMPAT_ERROR_OUT_OF_MEMORY);
  ck_assert_int_eq(with, CUDACOMPAT_OK);
  ck_assert_int_eq(requests, 1);
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
  trial_destroy(&t);
}
END_TEST

void add_stream_cases(Suite *suite) {
  add_case(suite, "streams", two_streams);
  add_case(suite, "stale", stale_error_stays_the_users);
  add_case(suite, "defaults", default_stream_and_options);
  add_case(suite, "unreachable", ordinary_host_memory_works_or_is_refused);
  add_case(suite, "reachable", managed_and_pinned_memory_are_taken);
  add_case(suite, "workspace", workspace_replaces_allocation);
}
