/* Ragged rows against the f64 reference, on a GPU or the simulator. A failure prints its problem,
 * which tests/launchers/test_results runs alone when it is given as CUDACOMPAT_TEST_PROBLEM. */
#include <stdlib.h>

#include "../launchers/batch.h"
#include "../launchers/cases.h"
#include "../launchers/draw.h"
#include "../launchers/inputs.h"
#include "../launchers/trial.h"
#include "gpu.h"
#include "harness.h"
#include "ragged_configs.h"

static problem next_pair(int64_t *index, cudacompat_shape shape, int64_t segments) {
  problem p;
  do {
    p = problem_with_pair((*index)++, shape);
  } while (!takes_offsets(p.operation));
  p.segments = segments;
  return p;
}

static bool planned[CC_DTYPE_COUNT][CC_FAMILY_COUNT][CC_RAGGED_KERNEL_COUNT];

/* Marks the kernels that batch_check() will run for the problem. */
static void add_and_mark(batch *b, problem p) {
  batch_add(b, p);
  const cc_limits limits = current_limits();
  const cc_call call = problem_call(&p, NULL);
  const cc_ragged_problem ragged = cc_ragged_problem_of(&call);
  cc_ragged_config configs[CC_RAGGED_KERNEL_COUNT];
  for (int i = draw_ragged_configs(&p, configs) - 1; i >= 0; i--) {
    cc_ragged_plan plan;
    ck_assert(cc_plan_ragged(&ragged, &limits, &configs[i], &plan));
    for (int j = 0; j < plan.launch_count; j++) {
      const cc_ragged_kernel kernel = plan.launches[j].kernel;
      planned[p.dtype][cc_ragged_family(&ragged, kernel)][kernel] = true;
    }
  }
}

/* Each problem has a giant row, so that the kernels for cut rows have work. */
START_TEST(every_kernel) {
  static const cc_operation operations[] = {CC_SUM, CC_MIN, CC_ARGMAX, CC_SOFTMAX,
                                            CC_LOG_SOFTMAX_BACKWARD};
  enum { PLAIN, SCALED, WIDE, VARIANTS };
  batch b = {0};
  random_state random = 1;
  for (int i = 0; i < CC_DTYPE_COUNT * COUNT_OF(operations) * VARIANTS; i++) {
    const int variant = i % VARIANTS;
    problem p = {.operation = operations[i / VARIANTS % COUNT_OF(operations)],
                 .dtype = i / VARIANTS / COUNT_OF(operations),
                 .scale = variant == SCALED ? 0.3 : 0,
                 .f32_output = variant == WIDE,
                 .segments = 21,
                 .spread = ONE_GIANT,
                 .pattern = RANDOM};
    if (!cc_takes_dtype(p.operation, p.dtype) || (variant != PLAIN && p.operation != CC_SOFTMAX) ||
        (p.f32_output && !is_16_bit(p.dtype)))
      continue;
    for (int64_t inner = 1; inner <= 4; inner += 3) {
      p.shape = (cudacompat_shape){1, 1300 / inner, inner};
      p.seed = random_below(&random, 1000);
      add_and_mark(&b, p);
    }
  }
  batch_check(&b, EVERY_CONFIG);

  for (int i = 0; i < CC_DTYPE_COUNT * CC_FAMILY_COUNT * CC_RAGGED_KERNEL_COUNT; i++) {
    const cc_ragged_kernel kernel = i % CC_RAGGED_KERNEL_COUNT;
    const cc_family family = i / CC_RAGGED_KERNEL_COUNT % CC_FAMILY_COUNT;
    const cudacompat_dtype dtype = i / CC_RAGGED_KERNEL_COUNT / CC_FAMILY_COUNT;
    const bool exists = cc_find_ragged_kernel(dtype, family, kernel) != NULL;
    ck_assert_msg(planned[dtype][family][kernel] == exists, "%s: family %d, kernel %d is %s",
                  cc_dtype_name(dtype), family, kernel, exists ? "never run" : "missing");
  }
}
END_TEST

START_TEST(edges) {
  static const char *const problems[] = {
      /* No steps at all, one, and as many as fill whole spans and chunks. */
      "argmin i32 1x0x3 segments=70", "mean bf16 1x0x40 segments=9",
      "logsumexp f32 1x0x1 segments=5000", "max f64 1x1x50 segments=3",
      "softmax f32 1x1x5 segments=3", "sum f32 1x3840x1 segments=256 spread=equal seed=2",
      "softmax f32 1x3840x1 segments=240 spread=equal in_place=in seed=2",
      "argmax f32 1x3840x1 segments=2 spread=equal seed=2",
      /* Runs of empty rows that are longer than a batch or a tile. */
      "min i64 1x900x1 segments=12000 spread=empty_runs",
      "log_softmax f16 1x700x3 segments=9000 spread=empty_runs i32_offsets",
      "sum f32 1x40x36 segments=700 spread=empty_runs",
      /* Rows of so many pieces that a block merges them. */
      "mean f32 1x24000x1 segments=3 spread=one_giant",
      "argmax f16 1x900x8 segments=4 spread=one_giant",
      "softmax f32 1x2000x8 segments=1 in_place=in",
      "softmax_backward f64 1x400x33 segments=2 spread=one_giant in_place=dy",
      /* A mean scales its terms by its own row's length, or these would vanish. */
      "mean f32 1x3000x1 segments=400 spread=one_giant pattern=9",
      "mean f64 1x400x36 segments=30 spread=one_giant pattern=9",
      /* And by no less, or these would overflow. */
      "mean f32 1x3000x1 segments=40 spread=power_law pattern=10",
      "mean bf16 1x400x36 segments=9 spread=power_law pattern=10"};
  _Static_assert(SUBNORMALS == 9 && EXTREMES == 10, "the patterns that the problems name");
  batch b = {0};
  for (int i = 0; i < COUNT_OF(problems); i++) batch_add_text(&b, problems[i]);
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

START_TEST(no_rows) {
  trial t = trial_create();
  trial_load(&t, &(problem){.operation = CC_SOFTMAX, .shape = {1, 100, 2}, .segments = 3});
  trial_reset_output(&t);
  t.call.options.segments = 0;
  MUST(call_launcher(&t.call));
  char *written = host_memory(t.arrays[OUT].bytes);
  MUST(cudacompat_copy(written, t.arrays[OUT].device, t.arrays[OUT].bytes, t.stream));
  ck_assert_mem_eq(written, t.arrays[OUT].host, t.arrays[OUT].bytes);
  free(written);
  trial_destroy(&t);
}
END_TEST

static problem draw_problem(int64_t *pair, random_state *random) {
  const int64_t usual = is_instrumented() ? 4000 : 100000;
  const int64_t elements = random_log_uniform(random, 64, one_in(random, 50) ? 10 * usual : usual);
  int64_t inner = one_in(random, 2) ? 1 : random_log_uniform(random, 2, smaller(elements / 4, 300));
  if (inner > 4 && one_in(random, 2)) inner -= inner % 4;
  const int64_t steps = elements / inner;
  problem p = next_pair(pair, (cudacompat_shape){1, steps, inner},
                        random_log_uniform(random, 1, 2 * steps));
  p.spread = random_below(random, GARBAGE);
  p.i32_offsets = one_in(random, 2);
  if (one_in(random, 2)) draw_options(&p, random);
  draw_placement(&p, random);
  p.offset[OFFSETS] = random_below(random, 4);
  return p;
}

/* CUDACOMPAT_TEST_CALLS says how many, and CUDACOMPAT_TEST_SEED which. */
static void check_random_calls(bool has_garbage) {
  const int64_t calls = test_setting("CUDACOMPAT_TEST_CALLS", is_instrumented() ? 150 : 2000);
  const int64_t seed = test_setting("CUDACOMPAT_TEST_SEED", 1);
  batch b = {0};
  int64_t pair = 0;
  for (int64_t i = 0; i < calls; i++) {
    random_state random = random_branch(seed, 2 * i + has_garbage);
    problem p = draw_problem(&pair, &random);
    if (has_garbage) p.spread = GARBAGE;
    batch_add(&b, p);
  }
  batch_check(&b, ONE_CONFIG);
}

START_TEST(random_calls) { check_random_calls(false); }
END_TEST

/* The guards see stray writes, and a sanitizer stray reads too. */
START_TEST(garbage_offsets) { check_random_calls(true); }
END_TEST

/* The bounds hold however a row is divided. */
START_TEST(long_rows) {
  static const cc_operation operations[] = {CC_SUM, CC_MEAN, CC_LOGSUMEXP, CC_SOFTMAX, CC_ARGMAX};
  static const pattern patterns[] = {TENTHS, RAMP_UP, RAMP_DOWN, SPIKE};
  static const int64_t inners[] = {1, 8, 36};
  batch b = {0};
  for (int i = 0; i < COUNT_OF(operations) * COUNT_OF(patterns) * COUNT_OF(inners); i++) {
    const int64_t inner = inners[i % COUNT_OF(inners)];
    batch_add(&b, (problem){.operation = operations[i % COUNT_OF(operations)],
                            .shape = {1, (1 << 23) / inner, inner},
                            .segments = 5000,
                            .spread = ONE_GIANT,
                            .pattern = patterns[i % COUNT_OF(patterns)],
                            .seed = i});
  }
  batch_check(&b, ONE_CONFIG);
}
END_TEST

int main(void) {
  Suite *suite = suite_create("ragged results");
  add_case(suite, "kernels", every_kernel);
  add_case(suite, "edges", edges);
  add_case(suite, "empty", no_rows);
  add_case(suite, "random", random_calls);
  /* Overlapping rows race, as they may. */
  if (!getenv("CUDACOMPAT_TEST_NO_GARBAGE")) add_case(suite, "garbage", garbage_offsets);
  if (!is_instrumented()) add_case(suite, "long", long_rows);
  return run_gpu_suite(suite);
}
