#include "batch.h"

#include <check.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "../ragged/ragged_configs.h"
#include "configs.h"
#include "gpu.h"
#include "trial.h"

enum { MAX_THREADS = 16, ENOUGH_FAILURES = 24 };

void batch_add(batch *b, problem p) {
  if (b->count == b->capacity) {
    b->capacity = 2 * b->capacity + 64;
    b->problems = realloc(b->problems, b->capacity * sizeof p);
    ck_assert_ptr_nonnull(b->problems);
  }
  b->problems[b->count++] = p;
}

void batch_add_text(batch *b, const char *text) {
  problem p;
  ck_assert(problem_parse(text, &p));
  batch_add(b, p);
}

int64_t test_setting(const char *name, int64_t otherwise) {
  const char *text = getenv(name);
  if (!text || !*text) return otherwise;
  char *end = NULL;
  const int64_t value = strtoll(text, &end, 10);
  ck_assert_msg(*end == '\0' && value >= 0, "%s must be a whole number, not %s", name, text);
  return value;
}

typedef struct worker {
  pthread_t thread;
  void (*work)(void *context, int index);
  void *context;
  int index;
} worker;

static void *start_worker(void *argument) {
  const worker *w = argument;
  w->work(w->context, w->index);
  return NULL;
}

void run_on_threads(int count, void (*work)(void *context, int index), void *context) {
  worker *workers = host_memory(count * sizeof *workers);
  for (int i = 0; i < count; i++) {
    workers[i] = (worker){.work = work, .context = context, .index = i};
    ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, start_worker, &workers[i]), 0);
  }
  for (int i = 0; i < count; i++) pthread_join(workers[i].thread, NULL);
  free(workers);
}

static bool passes_ragged_configs(trial *t, coverage covered) {
  cc_ragged_config configs[CC_RAGGED_KERNEL_COUNT];
  const int count = draw_ragged_configs(&t->problem, configs);
  bool passed = true;
  for (int i = 0; i < count; i++) {
    if (covered == EVERY_CONFIG || i == t->problem.seed % count)
      passed &= trial_passes(t, &configs[i], true);
  }
  return passed;
}

static bool passes(trial *t, const problem *p, coverage covered) {
  trial_load(t, p);
  if (!trial_passes(t, NULL, true)) return false;
  if (p->segments) return passes_ragged_configs(t, covered);
  if (!p->shape.outer || !p->shape.axis || !p->shape.inner) return true;
  cc_limits limits = current_limits();
  const char *max_cluster = getenv("CUDACOMPAT_TEST_MAX_CLUSTER");
  if (max_cluster)
    limits.max_cluster = (int)smaller(limits.max_cluster, strtol(max_cluster, NULL, 10));
  if (getenv("CUDACOMPAT_TEST_NO_COOPERATION")) limits.cooperative_launch = false;
  cc_config configs[MAX_CONFIGS];
  const int count = configs_of_each_kind(&t->call, &limits, configs);
  if (covered == ONE_CONFIG) return trial_passes(t, &configs[p->seed % count], true);
  bool passed = true;
  for (int i = 0; i < count; i++) {
    const bool twice = !is_instrumented() || configs[i].splits > 1;
    passed &= trial_passes(t, &configs[i], twice);
  }
  return passed;
}

typedef struct progress {
  const batch *batch;
  coverage covered;
  atomic_int left, failures;
} progress;

/* From the end, where the tests put their largest problems. */
static void try_problems(void *context, int index) {
  (void)index;
  progress *shared = context;
  trial t = trial_create();
  for (int i = --shared->left; i >= 0 && shared->failures < ENOUGH_FAILURES; i = --shared->left) {
    if (!passes(&t, &shared->batch->problems[i], shared->covered)) shared->failures++;
  }
  trial_destroy(&t);
}

void batch_check(batch *b, coverage configs) {
  const int count = b->count;
  progress shared = {.batch = b, .covered = configs, .left = count};
  const int64_t threads =
      is_instrumented() ? 1 : smaller(sysconf(_SC_NPROCESSORS_ONLN), MAX_THREADS);
  run_on_threads((int)smaller(threads, count), try_problems, &shared);
  free(b->problems);
  *b = (batch){0};
  ck_assert_int_gt(count, 0);
  ck_assert_msg(shared.failures == 0, "%d of %d problems failed, with %d not tried",
                (int)shared.failures, count, (int)larger(shared.left, 0));
}
