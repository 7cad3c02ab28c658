/* The launchers in CUDA's green contexts, in several contexts, and after a context's end. */
#include <cuda.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cases.h"
#include "configs.h"
#include "draw.h"
#include "gpu.h"
#include "graphs.h"
#include "harness.h"
#include "inputs.h"

#if CUDART_VERSION >= 12050

static void *driver_function(const char *name) {
  void *function = NULL;
  MUST_GPU(cudaGetDriverEntryPointByVersion(name, &function, CUDART_VERSION, 0, NULL));
  ck_assert_msg(function, "the driver lacks %s", name);
  return function;
}

/* Through the runtime, so that this program starts where there is no libcuda. */
#define DRIVER(name, ...)                                  \
  do {                                                     \
    __typeof__(name) *function = NULL;                     \
    *(void **)&function = driver_function(#name);          \
    ck_assert_int_eq(function(__VA_ARGS__), CUDA_SUCCESS); \
  } while (0)

/* Between them they take clusters, large shared memory and scratch, on a whole GPU. */
static const char *const problems[] = {
    "softmax f32 1x32000",          "softmax bf16 8x128256",   "sum f32 1x1048576",
    "argmax f16 2x151936",          "log_softmax f64 1x70001", "logsumexp f32 1x20000x40",
    "softmax_backward f32 1x65536", "softmax f16 1x600000",    "softmax f32 300x1000 mask=bool"};

static void load(trial *t, const char *text) {
  problem p;
  ck_assert(problem_parse(text, &p));
  p.pattern = RANDOM;
  trial_load(t, &p);
}

static void assert_replays(trial *t, graph executable) {
  replay(t, executable);
  ck_assert_msg(trial_is_right(t), "'%s': %s", problem_describe(&t->problem).text, t->verdict.why);
  MUST_GPU(cudaGraphExecDestroy(executable));
}

/* Each is captured first, so that whatever a first call does, it does under capture. */
static void run_every_problem(trial *t) {
  for (int i = 0; i < COUNT_OF(problems); i++) {
    load(t, problems[i]);
    assert_replays(t, capture(&t->call, NULL));
    ck_assert(trial_passes(t, NULL, false));
  }
}

static CUcontext current_context(void) {
  CUcontext context = NULL;
  DRIVER(cuCtxGetCurrent, &context);
  return context;
}

typedef struct split {
  unsigned multiprocessors, flags;
  bool takes_the_rest;
} split;

typedef struct green {
  CUgreenCtx context;
  int multiprocessors;
  trial trial;
} green;

static green create_green(split wanted) {
  CUdevResource whole, parts[2];
  CUdevResourceDesc description = NULL;
  unsigned groups = 1;
  CUstream stream = NULL;
  DRIVER(cuDeviceGetDevResource, 0, &whole, CU_DEV_RESOURCE_TYPE_SM);
  const unsigned count = (unsigned)cc_min(wanted.multiprocessors, whole.sm.smCount * 11 / 12);
  DRIVER(cuDevSmResourceSplitByCount, parts, &groups, &whole, parts + 1, wanted.flags, count);
  green made = {.multiprocessors = (int)parts[wanted.takes_the_rest].sm.smCount};
  DRIVER(cuDevResourceGenerateDesc, &description, parts + wanted.takes_the_rest, 1);
  DRIVER(cuGreenCtxCreate, &made.context, description, 0, CU_GREEN_CTX_DEFAULT_STREAM);
  DRIVER(cuGreenCtxStreamCreate, &stream, made.context, CU_STREAM_NON_BLOCKING, 0);
  made.trial.stream = stream;
  return made;
}

static void destroy_green(green *made) {
  trial_destroy(&made->trial);
  DRIVER(cuGreenCtxDestroy, made->context);
}

static void push_green(const green *made) {
  CUcontext context = NULL;
  DRIVER(cuCtxFromGreenCtx, &context, made->context);
  DRIVER(cuCtxPushCurrent, context);
}

static void pop_context(void) { DRIVER(cuCtxPopCurrent, &(CUcontext){NULL}); }

static char *result_in_primary(size_t *bytes) {
  trial t = trial_create();
  load(&t, problems[0]);
  ck_assert(trial_passes(&t, NULL, false));
  *bytes = t.arrays[OUT].bytes;
  char *result = memcpy(host_memory(*bytes), t.accepted, *bytes);
  trial_destroy(&t);
  return result;
}

/* This comes first, so that the process's first call is in the green context. */
START_TEST(a_green_context_leaves_the_primary_as_it_was) {
  MUST_GPU(cudaSetDevice(0));
  green small = create_green((split){.multiprocessors = 8});
  push_green(&small);
  run_every_problem(&small.trial);
  pop_context();
  destroy_green(&small);

  size_t bytes = 0;
  char *after_green = result_in_primary(&bytes);
  cudacompat_device_info info;
  MUST(cudacompat_get_device_info(0, &info));
  ck_assert_int_eq(current_limits().multiprocessors, info.multiprocessors);
  MUST_GPU(cudaDeviceReset());
  char *afresh = result_in_primary(&bytes);
  ck_assert_int_eq(memcmp(after_green, afresh, bytes), 0);
  free(after_green);
  free(afresh);
}
END_TEST

enum { LOOSE = CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING };

/* On an H100 their largest clusters have 2 to 16 blocks. */
static const split splits[] = {{2, LOOSE, false},  {8, 0, false},  {16, 0, true},
                               {64, LOOSE, false}, {64, 0, false}, {64, 0, true},
                               {120, 0, false},    {120, 0, true}};

START_TEST(green_contexts_of_any_size_are_served) {
  MUST_GPU(cudaSetDevice(0));
  CUcontext primary = current_context();
  green part = create_green(splits[_i]);
  run_every_problem(&part.trial);
  ck_assert_ptr_eq(current_context(), primary);
  const cc_limits limits = limits_of(part.trial.stream);
  ck_assert_int_eq(limits.multiprocessors, part.multiprocessors);

  cc_config configs[MAX_CONFIGS];
  for (int i = 0; i < pair_count(); i++) {
    const problem p = problem_with_pair(i, (cudacompat_shape){1, 9000, 1 + i % 2});
    trial_load(&part.trial, &p);
    const int count = configs_of_each_kind(&part.trial.call, &limits, configs);
    for (int j = 0; j < count; j++) ck_assert(trial_passes(&part.trial, &configs[j], false));
  }
  destroy_green(&part);
}
END_TEST

static CUcontext create_context(void) {
  CUcontext context = NULL;
#if CUDART_VERSION >= 13000
  DRIVER(cuCtxCreate, &context, NULL, 0, 0);
#else
  CUresult (*create)(CUcontext *, CUctxCreateParams *, unsigned, CUdevice) = NULL;
  *(void **)&create = driver_function("cuCtxCreate");
  ASSERT_SUCCESS(create(&context, NULL, 0, 0));
#endif
  return context;
}

START_TEST(a_context_keeps_nothing_of_one_that_has_ended) {
  static const char sum[] = "sum f32 1x8388608";
  CUcontext first = create_context();
  trial t = trial_create();
  run_every_problem(&t);
  load(&t, sum);
  assert_replays(&t, capture(&t.call, NULL));
  trial_destroy(&t);
  usleep(20000); /* the driver tells of a graph's end from a thread of its own */
  pop_context();

  CUcontext second = create_context();
  t = trial_create();
  load(&t, sum);
  graph executable = capture(&t.call, NULL);
  DRIVER(cuCtxDestroy, first);
  assert_replays(&t, executable);
  run_every_problem(&t);

  /* The stream decides, and not the current context. */
  pop_context();
  CUcontext outside = current_context();
  const cudacompat_status status = call_launcher(&t.call);
  ck_assert_ptr_eq(current_context(), outside);
  MUST(status);
  DRIVER(cuCtxPushCurrent, second);
  ck_assert_msg(trial_repeats(&t), "%s", t.verdict.why);
  trial_destroy(&t);
  DRIVER(cuCtxDestroy, second);
  MUST(cudacompat_shutdown());
}
END_TEST

/* On a stream that is ordered with the legacy one, whose use would spoil the capture. */
START_TEST(calls_are_captured_after_a_reset) {
  for (int round = 0; round < 2; round++) {
    trial t = {0};
    MUST(cudacompat_stream_create(&t.stream));
    run_every_problem(&t);
    trial_destroy(&t);
    MUST_GPU(cudaDeviceReset());
  }
}
END_TEST

static sem_t go;
static int gave_up;

static void hold_stream(void *unused) {
  (void)unused;
  const struct timespec deadline = {.tv_sec = time(NULL) + 10};
  gave_up = sem_timedwait(&go, &deadline);
}

START_TEST(after_init_no_first_call_waits_for_queued_work) {
  MUST_GPU(cudaDeviceReset());
  MUST(cudacompat_init());
  enum { BYTES = 64 << 20 };
  void *arrays[ROLE_COUNT];
  for (role r = IN; r < ROLE_COUNT; r++) arrays[r] = device_memory(BYTES);
  cudaStream_t stream = independent_stream();
  ASSERT_SUCCESS(sem_init(&go, 0, 0));
  MUST_GPU(cudaLaunchHostFunc(stream, hold_stream, NULL));
  static const cudacompat_shape shapes[] = {{1, 32000, 1}, {1, 1 << 22, 1}, {3, 500, 40}};
  for (int i = 0; i < pair_count() * COUNT_OF(shapes); i++) {
    problem p = problem_with_pair(i, shapes[i / pair_count()]);
    p.shards = 1;
    cc_call call = problem_call(&p, arrays);
    call.stream = stream;
    MUST(call_launcher(&call));
  }
  sem_post(&go);
  MUST(cudacompat_stream_synchronize(stream));
  ck_assert_int_eq(gave_up, 0);
  for (role r = IN; r < ROLE_COUNT; r++) MUST(cudacompat_free(arrays[r]));
  MUST(cudacompat_shutdown());
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launchers in contexts");
  add_case(suite, "first", a_green_context_leaves_the_primary_as_it_was);
  TCase *sizes = tcase_create("green");
  tcase_add_loop_test(sizes, green_contexts_of_any_size_are_served, 0, COUNT_OF(splits));
  suite_add_tcase(suite, sizes);
  add_case(suite, "ended", a_context_keeps_nothing_of_one_that_has_ended);
  add_case(suite, "reset", calls_are_captured_after_a_reset);
  add_case(suite, "waiting", after_init_no_first_call_waits_for_queued_work);
  return run_gpu_suite(suite);
}

#else
int main(void) { return skip_gpu_tests("these tests need CUDA 12.5"); }
#endif
