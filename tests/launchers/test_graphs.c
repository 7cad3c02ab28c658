/* The launchers under graph capture, and on many host threads. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "batch.h"
#include "cases.h"
#include "configs.h"
#include "gpu.h"
#include "graphs.h"
#include "harness.h"
#include "inputs.h"
#include "launchers/launch.h"
#include "trial.h"

/* This comes first, so that the process's first call is a captured one. */
START_TEST(first_call_replayed_on_new_data) {
  problem p = {.operation = CC_SOFTMAX, .shape = {1, 1 << 22, 1}, .pattern = RANDOM};
  trial t = trial_create();
  trial_load(&t, &p);
  graph executable = capture(&t.call, NULL);
  for (p.pattern = RANDOM; p.pattern <= RAMP_DOWN; p.pattern++) {
    trial_load(&t, &p);
    replay(&t, executable);
    ck_assert_msg(trial_is_right(&t), "'%s': %s", problem_describe(&p).text, t.verdict.why);
  }
  MUST_GPU(GPU(GraphExecDestroy)(executable));
  trial_destroy(&t);
}
END_TEST

static const char *const problems[] = {
    "softmax f32 2x70001 pattern=1", "sum f32 1x1500000 pattern=1",
    "argmax bf16 3x151936",          "log_softmax f16 1x3000x40",
    "softmax_backward f64 3000x21",  "softmax bf16 64x1000 mask=bool scale=0.5",
    "logsumexp f32 1x300000x3",      "softmax f16 1x1000000 pattern=1 in_place=in"};

static trial loaded(int index) {
  problem p;
  ck_assert(problem_parse(problems[index % COUNT_OF(problems)], &p));
  p.seed = index;
  trial t = trial_create();
  trial_load(&t, &p);
  return t;
}

START_TEST(every_config_gives_the_same_bits_in_a_graph) {
  const cc_limits limits = current_limits();
  for (int i = 0; i < COUNT_OF(problems); i++) {
    trial t = loaded(i);
    cc_config configs[MAX_CONFIGS];
    const int count = configs_of_each_kind(&t.call, &limits, configs);
    for (int j = 0; j < count; j++) {
      ck_assert(trial_passes(&t, &configs[j], false));
      graph executable = capture(&t.call, &configs[j]);
      for (int again = 0; again < 2; again++) replay(&t, executable);
      ck_assert_msg(trial_repeats(&t), "'%s', config %d: %s", problems[i], j, t.verdict.why);
      MUST_GPU(GPU(GraphExecDestroy)(executable));
    }
    trial_destroy(&t);
  }
}
END_TEST

static int64_t free_device_memory(void) {
  size_t available = 0;
  size_t total = 0;
  MUST_GPU(GPU(MemGetInfo)(&available, &total));
  return (int64_t)available;
}

START_TEST(thousands_of_calls_share_their_scratch) {
  trial t = trial_create();
  const cudacompat_shape shape = {1, 65536, 256};
  trial_load(&t, &(problem){.operation = CC_SUM, .shape = shape, .pattern = RANDOM});
  ck_assert(trial_passes(&t, NULL, false));
  const cc_limits limits = current_limits();
  ck_assert_int_gt(cc_choose_config(&t.call, &limits).splits, 1);
  begin_capture(t.stream);
  MUST(call_launcher(&t.call));
  const int64_t after_one = free_device_memory();
  for (int i = 1; i < 2000; i++) MUST(call_launcher(&t.call));
  ck_assert_int_ge(free_device_memory(), after_one);
  graph executable = end_capture(t.stream);
  replay(&t, executable);
  ck_assert_msg(trial_repeats(&t), "%s", t.verdict.why);
  MUST_GPU(GPU(GraphExecDestroy)(executable));
  trial_destroy(&t);
}
END_TEST

/* The runtime knows neither this memory nor ordinary host memory, while it captures. */
START_TEST(memory_that_the_graph_allocates_is_taken) {
  trial t = loaded(1);
  const size_t bytes = problem_bytes(&t.problem, IN);
  cc_call call = t.call;
  void *copy = NULL;
  begin_capture(t.stream);
  MUST_GPU(GPU(MallocAsync)(&copy, bytes, t.stream));
  MUST(cudacompat_copy_async(copy, t.call.in, bytes, t.stream));
  call.in = copy;
  MUST(call_launcher(&call));
  MUST_GPU(GPU(FreeAsync)(copy, t.stream));
  call.in = t.on_host.in;
  if (!reaches_host_memory()) {
    ck_assert_int_eq(call_launcher(&call), CUDACOMPAT_ERROR_INVALID_ARGUMENT);
  }
  graph executable = end_capture(t.stream);
  replay(&t, executable);
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
  MUST_GPU(GPU(GraphExecDestroy)(executable));
  trial_destroy(&t);
}
END_TEST

enum { THREADS = 16, ROUNDS = 25, CALLS_IN_ROUND = 8 };

typedef struct crowd {
  trial trials[THREADS];
  atomic_int failures;
} crowd;

/* Thread 1, whose sum needs scratch, captures its calls. The others' own copies and waits would
 * spoil that, so these, and not their launcher calls, run in the relaxed mode. */
static void run_rounds(void *context, int index) {
  crowd *all = context;
  trial *t = &all->trials[index];
  for (int round = 0; round < ROUNDS; round++) {
    graph executable = index == 1 ? capture(&t->call, NULL) : NULL;
    for (int i = 0; i < CALLS_IN_ROUND; i++) {
      const cc_capture_mode mode = cc_relax_capture();
      trial_reset_output(t);
      cc_restore_capture(mode);
      if (executable) MUST_GPU(GPU(GraphLaunch)(executable, t->stream));
      if (!executable) MUST(call_launcher(&t->call));
    }
    const cc_capture_mode mode = cc_relax_capture();
    if (!trial_repeats(t)) {
      fprintf(stderr, "FAILED '%s': %s\n", problem_describe(&t->problem).text, t->verdict.why);
      all->failures++;
    }
    cc_restore_capture(mode);
    if (executable) MUST_GPU(GPU(GraphExecDestroy)(executable));
  }
}

START_TEST(sixteen_threads_with_one_capturing) {
  static crowd all;
  for (int i = 0; i < THREADS; i++) {
    all.trials[i] = loaded(i);
    ck_assert(trial_passes(&all.trials[i], NULL, false));
  }
  run_on_threads(THREADS, run_rounds, &all);
  const int64_t warmed_up = free_device_memory();
  for (int i = 0; i < 3; i++) run_on_threads(THREADS, run_rounds, &all);
  ck_assert_int_eq(all.failures, 0);
  ck_assert_int_ge(free_device_memory(), warmed_up);
  for (int i = 0; i < THREADS; i++) trial_destroy(&all.trials[i]);
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launchers in graphs and threads");
  add_case(suite, "first", first_call_replayed_on_new_data);
  add_case(suite, "configs", every_config_gives_the_same_bits_in_a_graph);
  add_case(suite, "sharing", thousands_of_calls_share_their_scratch);
  add_case(suite, "allocation", memory_that_the_graph_allocates_is_taken);
  add_case(suite, "threads", sixteen_threads_with_one_capturing);
  return run_gpu_suite(suite);
}
