/* cudacompat_reduce_axes() against the f64 reference, on a GPU or the simulator. A failure prints
 * its view, which CUDACOMPAT_TEST_VIEW='sum f32 4x3x50/0,2 seed=7' then runs alone.
 * CUDACOMPAT_TEST_CALLS and CUDACOMPAT_TEST_SEED choose the random ones. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../launchers/batch.h"
#include "../launchers/cases.h"
#include "../launchers/draw.h"
#include "../launchers/graphs.h"
#include "../launchers/inputs.h"
#include "gpu.h"
#include "harness.h"
#include "launchers/dispatch.h"
#include "views.h"

/* These give small views the plans of large ones: long loops in few lanes, splits, and clusters
 * where the device has them. begin() derives them from the default. */
static cc_axes_tuning looping, splitting, clustering;

static trial t;
static char *storage; /* on the device; it ends with the view, so that a sanitizer sees past it */
static int failures;

static void begin(void) {
  t = trial_create();
  failures = 0;
  looping = splitting = cc_default_axes_tuning;
  looping.resident = looping.cluster = splitting.cluster = 1;
  looping.small_share = splitting.small_share = splitting.lone_batches = 0;
  looping.batches_each = 16;
  looping.tile = splitting.tile = 16;
  splitting.resident = 4096;
  clustering = splitting;
  splitting.span = 1024;
  clustering.block = clustering.large_block = 64;
  clustering.cluster = 7;
  clustering.busy = 0;
}

static void end(void) {
  MUST(cudacompat_stream_synchronize(t.stream));
  MUST(cudacompat_free(storage));
  storage = NULL;
  trial_destroy(&t);
  ck_assert_int_eq(failures, 0);
}

/* Spreads the trial's rows over the view, with NaN between them. Where they overlap, the trial gets
 * what is left of them. */
static void upload(const view_problem *v) {
  const int size = cc_dtype_size(v->packed.dtype);
  const size_t bytes = view_storage(v) * size;
  const cudacompat_shape shape = v->packed.shape;
  char *host = memset(host_memory(bytes), 0xff, bytes);
  char *first = host + view_lead(v) * size, *rows = (char *)t.on_host.in;
  for (int64_t i = 0; i < shape.outer * shape.axis; i++) {
    memcpy(first + view_offset(v, i / shape.axis, i % shape.axis), rows + i * size, size);
  }
  for (int64_t i = 0; i < shape.outer; i++) view_gather(v, i, first, rows + i * shape.axis * size);
  trial_upload(&t);
  MUST(cudacompat_copy(storage, host, bytes, t.stream));
  free(host);
  t.call.in = storage + view_lead(v) * size;
}

static void load(const view_problem *v) {
  trial_load(&t, &v->packed);
  MUST(cudacompat_free(storage));
  storage = device_memory(view_storage(v) * cc_dtype_size(v->packed.dtype));
  upload(v);
}

static view_plan plan_of(const view_problem *v, const cc_axes_tuning *tuning) {
  const cc_limits limits = current_limits();
  return view_plan_of(v, &t.call, &limits, tuning);
}

static void run(const view_problem *v, const cc_call *call, const cc_axes_tuning *tuning) {
  trial_reset_output(&t);
  require_ok(view_call(v, call, tuning), view_describe(v).text);
}

/* A plan that uses scratch must give the same bits from a workspace that is full of garbage. */
static void check_loaded(const view_problem *v, const cc_axes_tuning *tuning) {
  const view_plan plan = plan_of(v, tuning);
  run(v, &t.call, tuning);
  bool passed = trial_is_right(&t);
  if (passed && (plan.plan.step_count == 2 || !is_instrumented())) {
    const cc_call with_workspace = trial_call_with_workspace(&t);
    run(v, &with_workspace, tuning);
    passed = trial_repeats(&t) && trial_inputs_are_kept(&t);
  }
  if (passed) return;
  fprintf(stderr, "FAILED '%s' (%s): %s\n", view_describe(v).text, view_plan_describe(&plan).text,
          t.verdict.why);
  failures++;
}

static void check_under_each_tuning(const view_problem *v) {
  load(v);
  check_loaded(v, NULL);
  check_loaded(v, &looping);
  check_loaded(v, &splitting);
  if (current_limits().max_cluster > 1) check_loaded(v, &clustering);
}

static view_problem parsed(const char *text) {
  view_problem v;
  ck_assert(view_parse(text, &v));
  return v;
}

static view_problem of_pair(problem pair, const char *layout) {
  problem_text text;
  snprintf(text.text, sizeof text.text, "%s %s %s", cc_operation_name(pair.operation),
           cc_dtype_name(pair.dtype), layout);
  return parsed(text.text);
}

/* The pairs of a reduction and a type, over and over. */
static problem next_pair(int64_t *index) {
  for (;;) {
    const problem p = problem_with_pair((*index)++, (cudacompat_shape){0});
    if (p.operation < CC_SOFTMAX) return p;
  }
}

START_TEST(given_view) {
  const view_problem v = parsed(getenv("CUDACOMPAT_TEST_VIEW"));
  check_under_each_tuning(&v);
}
END_TEST

/* Each kernel, under every operation that it serves, in one launch and in two. */
START_TEST(every_kernel) {
  static const char *const layouts[] = {"5x3x13/0,2",     "5x3x12/0,2",   "9x4x13/0,2",
                                        "5x3x16/0,2",     "2x2x4201/0,2", "2x2x8404/0,2",
                                        "1500x12/0/16,1", "2x2x8400/0,2"};
  bool ran[CC_DTYPE_COUNT][CC_FAMILY_COUNT][CC_AXES_KERNEL_COUNT][2] = {0};
  for (int i = 0; i < pair_count(); i++) {
    const problem pair = problem_with_pair(i, (cudacompat_shape){0});
    if (pair.operation >= CC_SOFTMAX) continue;
    for (int run = 0; run < COUNT_OF(layouts); run++) {
      const cc_axes_tuning *tuning = run < CC_AXES_KERNEL_COUNT ? NULL : &splitting;
      view_problem v = of_pair(pair, layouts[run]);
      v.packed.seed = i;
      load(&v);
      check_loaded(&v, tuning);
      const view_plan p = plan_of(&v, tuning);
      ran[pair.dtype][p.problem.family][p.plan.steps[0].kernel - CC_FIRST_VIEW_KERNEL]
         [p.plan.step_count - 1] = true;
    }
  }
  for (int i = 0; i < CC_DTYPE_COUNT * CC_FAMILY_COUNT * CC_AXES_KERNEL_COUNT; i++) {
    const int kernel = i % CC_AXES_KERNEL_COUNT,
              family = i / CC_AXES_KERNEL_COUNT % CC_FAMILY_COUNT;
    const int dtype = i / CC_AXES_KERNEL_COUNT / CC_FAMILY_COUNT;
    const bool *launches = ran[dtype][family][kernel];
    ck_assert_msg(!cc_find_view_kernel(dtype, family, kernel) || (launches[0] && launches[1]),
                  "kernel %d of family %d for %s was not run both ways", kernel, family,
                  cc_dtype_name(dtype));
  }
}
END_TEST

/* Each with a sum, which shows a missed or repeated element, and with an index among ties. */
START_TEST(kinds_of_view) {
  static const char *const layouts[] = {
      "/",                                 /* a scalar */
      "1x1x1/1/0,7,-3",                    /* sizes of 1, whatever their strides */
      "6x5x8//1,48,6",                     /* no axes: a transposition */
      "40x36/0,1/1,40",                    /* all axes, of a transposed matrix */
      "37x8x49/0,2",                       /* packs that straddle rows */
      "37x6x14/0,2",                       /* the same, two rows at a time */
      "9x2x28x3/0,2",                      /* packs that straddle steps of a row */
      "3x5x80x6/0,2",                      /* the same, two steps at a time */
      "6x8x11x12/0,2",                     /* packs of columns */
      "12x10x16/1/1,192,12",               /* a transposed output */
      "64x3x5x7x2/1,4/1,64,1344,192,6720", /* one that is tiled */
      "7x20x13/1/1,91,7",                  /* one with odd sizes */
      "5x9x40/2/1000,100,1",               /* rows with two pitches */
      "30x2x41/0,2/-300,100,-2",           /* steps, backwards */
      "9x4x24/0,2/96,-24,-1",              /* flips */
      "6x7x20/0,1/0,20,1",                 /* a broadcast that is reduced */
      "6x7x20/2/0,20,1",                   /* one that is kept */
      "9x8/1/0,0",                         /* one element */
      "50x12/1/4,1",                       /* windows that overlap */
      "2x3x2x3x2x3x2x4/0,2,4,6",           /* the highest rank */
      "2x3x2x3x2x3x2x4/0,1,2,3,4,5,6,7/1,2,6,12,36,72,216,432",
      "2x2x2x2x2x2x2x2//1,2,4,8,16,32,64,128",
      "2x2x260x140/0,2"}; /* so many rows that their splits are merged as columns */
  for (int i = 0; i < 2 * COUNT_OF(layouts); i++) {
    const problem pair = {.operation = i % 2 ? CC_ARGMAX : CC_SUM,
                          .dtype = i % 2 ? CUDACOMPAT_F16 : CUDACOMPAT_I32};
    view_problem v = of_pair(pair, layouts[i / 2]);
    v.packed.pattern = i % 2 ? TIES : RANDOM;
    check_under_each_tuning(&v);
  }
}
END_TEST

START_TEST(empty_views) {
  static const char *const views[] = {"sum f32 3x0x5/1/1,9,3",
                                      "mean f16 3x0x2x0/1,3",
                                      "logsumexp f64 0x4/0/-1,7",
                                      "max_abs bf16 2x3x0/2/0,0,0",
                                      "sum i32 0/0",
                                      "argmax f32 0x4x5/1",
                                      "max f32 0x0/1"};
  for (int i = 0; i < COUNT_OF(views); i++) {
    const view_problem v = parsed(views[i]);
    load(&v);
    t.call.in = NULL;
    check_loaded(&v, NULL);
  }
}
END_TEST

START_TEST(no_strides_mean_packed) {
  const view_problem v = parsed("argmin f32 3x1x4x5x6/0,3");
  load(&v);
  trial_reset_output(&t);
  MUST(cudacompat_reduce_axes(CUDACOMPAT_ARGMIN, CUDACOMPAT_F32, v.rank, v.sizes, NULL, v.axes,
                              t.call.in, t.call.out, NULL, t.stream));
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
}
END_TEST

/* The graph keeps its own copy of the sizes and strides, and reads new input at each replay. */
START_TEST(under_capture) {
  view_problem v = parsed("logsumexp f32 40x3x2000/0,2 scale=0.5");
  load(&v);
  ck_assert_int_eq(plan_of(&v, &splitting).plan.step_count, 2);
  for (int with_workspace = 0; with_workspace < 2; with_workspace++) {
    const cc_call call = with_workspace ? trial_call_with_workspace(&t) : t.call;
    view_problem copy = v;
    begin_capture(t.stream);
    MUST(view_call(&copy, &call, &splitting));
    const graph executable = end_capture(t.stream);
    memset(&copy, 0xff, sizeof copy);
    for (int i = 0; i < 3; i++) {
      v.packed.seed++;
      write_inputs(&v.packed, &t.on_host);
      upload(&v);
      replay(&t, executable);
      ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
    }
    MUST_GPU(GPU(GraphExecDestroy)(executable));
  }
}
END_TEST

START_TEST(random_views) {
  const cc_axes_tuning *const tunings[] = {NULL, &looping, &splitting, &clustering};
  const int64_t calls = test_setting("CUDACOMPAT_TEST_CALLS", is_instrumented() ? 500 : 2000);
  const int64_t usual = is_instrumented() ? 6000 : 60000;
  ck_assert_int_gt(calls, 0);
  for (int64_t i = 0, pair = 0; i < calls && failures < 24; i++) {
    random_state random = random_branch(test_setting("CUDACOMPAT_TEST_SEED", 1), i);
    problem p = next_pair(&pair);
    if (p.operation == CC_LOGSUMEXP && one_in(&random, 2))
      p.scale = one_in(&random, 4) ? -1e30 : 0.3;
    p.f32_output = takes_f32_output(p.operation, p.dtype) && one_in(&random, 3);
    p.i32_indices = cc_gives_index(p.operation) && one_in(&random, 3);
    if (one_in(&random, 4)) draw_placement(&p, &random);
    p.seed = random_below(&random, 1000000);
    const int64_t elements =
        random_log_uniform(&random, 16, one_in(&random, 50) ? 25 * usual : usual);
    const view_problem v = view_draw(p, elements, true, &random);
    load(&v);
    check_loaded(&v, tunings[random_below(&random, 4)]);
  }
}
END_TEST

static void add(Suite *suite, const char *name, const TTest *test) {
  TCase *added = tcase_create(name);
  tcase_add_checked_fixture(added, begin, end);
  tcase_add_test(added, test);
  suite_add_tcase(suite, added);
}

int main(void) {
  Suite *suite = suite_create("several axes");
  if (getenv("CUDACOMPAT_TEST_VIEW")) {
    add(suite, "given", given_view);
    return run_gpu_suite(suite);
  }
  add(suite, "kernels", every_kernel);
  add(suite, "kinds", kinds_of_view);
  add(suite, "empty", empty_views);
  add(suite, "packed", no_strides_mean_packed);
  if (!on_simulator()) add(suite, "capture", under_capture);
  add(suite, "random", random_views);
  return run_gpu_suite(suite);
}
