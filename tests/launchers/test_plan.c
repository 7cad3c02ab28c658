/* The planner, on every architecture of the tag table. It needs no GPU. */
#include <inttypes.h>

#include "configs.h"
#include "elements.h"
#include "harness.h"
#include "tags.h"
#include "tunables.h"

static const cc_limits hopper = {132, 32, 1024, 227 << 10, 228 << 10, 16, true, true, 90};
static const cc_limits ampere = {108, 32, 1024, 163 << 10, 164 << 10, 1, false, true, 80};

/* The planner looks only at the alignment of a pointer. */
static _Alignas(64) char memory[64];

static cc_call call_of(cc_operation operation, cudacompat_dtype dtype, cudacompat_shape shape) {
  return (cc_call){.operation = operation,
                   .dtype = dtype,
                   .shape = shape,
                   .in = memory,
                   .dy = memory,
                   .stats = memory,
                   .shards = 1,
                   .out = memory,
                   .options = CUDACOMPAT_OPTIONS_INIT};
}

/* Log-uniform up to 2^bits, and often at or beside a power of two. */
static int64_t size_within(random_state *seed, int bits) {
  const int64_t power = INT64_C(1) << random_below(seed, bits + 1);
  return cc_max(1, random_below(seed, 2) ? power - random_below(seed, power) / 2
                                         : power - 1 + random_below(seed, 3));
}

static cc_call random_call(random_state *seed) {
  cc_call call;
  do {
    const int bits = random_below(seed, 8) ? 30 : 55;
    const int64_t axis =
        random_below(seed, 50) ? size_within(seed, random_below(seed, 2) ? 14 : bits) : 0;
    const int left = bits - (63 - __builtin_clzll((uint64_t)axis | 1));
    const int inner_bits = random_below(seed, 2) ? 0 : (int)random_below(seed, left + 1);
    call = call_of((cc_operation)random_below(seed, CC_OPERATION_COUNT),
                   (cudacompat_dtype)random_below(seed, CC_DTYPE_COUNT),
                   (cudacompat_shape){size_within(seed, left - inner_bits), axis,
                                      inner_bits ? size_within(seed, inner_bits) : 1});
  } while (!cc_takes_dtype(call.operation, call.dtype) || cc_is_empty(&call));

  call.shards = (int)size_within(seed, 10);
  const bool takes_options = cc_plain_family(call.operation) == CC_PLAIN_SOFTMAX;
  if (takes_options && one_in(seed, 8)) call.options.softcap = 30;
  if (takes_options && cc_dtype_size(call.dtype) == 2) call.options.f32_output = one_in(seed, 4);
  if (call.shape.inner == 1) {
    if (one_in(seed, 6)) call.options.in_pitch = call.shape.axis + random_below(seed, 9);
    if (takes_options && one_in(seed, 6)) call.options.lengths = (const int32_t *)memory;
    if (takes_options && one_in(seed, 6)) call.options.mask = memory;
  }
  if (random_below(seed, 2)) call.in = memory + random_below(seed, 4) * cc_dtype_size(call.dtype);
  if (random_below(seed, 2)) call.out = memory + random_below(seed, 4) * cc_output_size(&call);
  return call;
}

static bool step_fits(const cc_problem *problem, const cc_limits *limits, const cc_step *step) {
  const cc_geometry *geometry = &step->geometry;
  const int64_t rows_in_group = (int64_t)geometry->width * cc_max(geometry->slabs, 1);
  return step->threads <= limits->max_threads && step->threads % limits->warp_size == 0 &&
         step->shared_bytes + CC_STATIC_SHARED <= limits->shared_per_block &&
         geometry->cluster <= limits->max_cluster && geometry->row_blocks <= UINT16_MAX &&
         geometry->row_blocks % geometry->cluster == 0 &&
         step->groups * rows_in_group >= problem->outer * problem->inner;
}

static bool plans_and_fits(const cc_call *call, const cc_limits *limits, cc_config config) {
  const cc_problem problem = cc_problem_of(call);
  cc_plan plan;
  if (!cc_make_plan(&problem, limits, &config, &plan)) return false;
  size_t workspace = 0;
  return cudacompat_workspace_size(call->dtype, call->shape, &workspace) == CUDACOMPAT_OK &&
         workspace <= (4 << 20) + 16 &&
         (plan.scratch_bytes == 0 || plan.scratch_bytes + CC_MAX_STATE_BYTES <= workspace) &&
         step_fits(&problem, limits, &plan.steps[0]) &&
         step_fits(&problem, limits, &plan.steps[plan.step_count - 1]);
}

START_TEST(every_call_has_a_plan_that_fits_every_architecture) {
  static const int multiprocessors[] = {1, 2, 7, 46, 132, 304};
  random_state seed = _i;
  cc_tuning tuning;
  for (int i = 0; i < 20000; ++i) {
    cc_limits limits;
    const char *arch =
        cc_arch_limits((size_t)_i, multiprocessors[i % COUNT_OF(multiprocessors)], &limits);
    const cc_call call = random_call(&seed);
    /* Half of them with a tuning that `make tune` might come to. */
    if (i % 100 == 0) tuning = *cc_tuning_for(limits.architecture);
    if (i % 100 >= 50) {
      const tunable *t = &tunables[random_below(&seed, COUNT_OF(tunables))];
      for (int64_t steps = random_below(&seed, 6), up = random_below(&seed, 2); steps >= 0;
           steps--) {
        step_tunable(&tuning, t, (int)random_below(&seed, t->count), (int)up);
      }
    }
    const cc_problem problem = cc_problem_of(&call);
    cc_plan plan;
    const cc_config config = cc_choose(&problem, &limits, &tuning, &plan);
    if (plans_and_fits(&call, &limits, config)) continue;
    char text[128];
    config_describe(&config, text, sizeof text);
    ck_abort_msg("%s with %d multiprocessors: %s %s %" PRId64 " x %" PRId64 " x %" PRId64 ": %s",
                 arch, limits.multiprocessors, cc_operation_name(call.operation),
                 cc_dtype_name(call.dtype), call.shape.outer, call.shape.axis, call.shape.inner,
                 text);
  }
}
END_TEST

static const struct {
  cc_operation operation;
  cudacompat_shape shape;
  const cc_limits *limits;
  cc_traversal traversal;
  bool has_cluster, is_split;
} kinds[] = {
    {CC_SOFTMAX, {1 << 22, 2, 1}, &hopper, CC_TILE, false, false},
    {CC_SOFTMAX, {1 << 16, 1024, 1}, &hopper, CC_CLAMPED_PACKS, false, false},
    {CC_SOFTMAX, {1 << 16, 1025, 1}, &hopper, CC_GUARDED_PACKS, false, false},
    {CC_SOFTMAX, {1, 32000, 1}, &hopper, CC_CLAMPED_PACKS, true, false},
    {CC_SOFTMAX, {4096, 32000, 1}, &hopper, CC_GUARDED_PACKS, true, false},
    {CC_SUM, {1, 1 << 20, 1}, &hopper, CC_CLAMPED_PACKS, false, true},
    {CC_SUM, {8, 21, 1 << 18}, &hopper, CC_GUARDED_ELEMENTS, false, false},
    {CC_SOFTMAX, {1, 128256, 1}, &ampere, CC_STREAM_ROWS, false, true},
    {CC_SUM, {1, 1 << 28, 1}, &hopper, CC_STREAM_ROWS, false, true},
    {CC_SUM, {64, 10, 10}, &hopper, CC_CLAMPED_ELEMENTS, false, false},
    {CC_SUM, {1, 1 << 22, 3}, &ampere, CC_STREAM_COLUMNS, false, true},
    {CC_SUM, {64, 4096, 4096}, &ampere, CC_STREAM_COLUMNS, false, false},
};

START_TEST(each_kind_of_shape_gets_its_traversal) {
  const cc_call call = call_of(kinds[_i].operation, CUDACOMPAT_F32, kinds[_i].shape);
  const cc_config config = cc_choose_config(&call, kinds[_i].limits);
  ck_assert_int_eq(config.traversal, kinds[_i].traversal);
  ck_assert_int_eq(config.cluster > 1, kinds[_i].has_cluster);
  ck_assert_int_eq(config.splits > 1, kinds[_i].is_split);
}
END_TEST

static const struct {
  cudacompat_shape shape;
  cc_config good, bad;
} near_misses[] = {
    /* More than the registers, the shared memory or the workspace hold. */
    {{4, 2048, 1},
     {CC_GUARDED_PACKS, 64, 64, 0, 1, 1, false},
     {CC_GUARDED_PACKS, 64, 32, 0, 1, 1, false}},
    {{4, 65536, 1},
     {CC_STREAM_ROWS, 64, 64, 0, 2, 1, true},
     {CC_STREAM_ROWS, 64, 64, 0, 1, 1, true}},
    {{4, 1024, 1},
     {CC_STREAM_ROWS, 32, 32, 0, 1, 32, false},
     {CC_STREAM_ROWS, 32, 32, 0, 1, 33, false}},
    {{4, 28, 1}, {CC_TILE, 32, 2, 16, 1, 1, false}, {CC_TILE, 32, 1, 16, 1, 1, false}},
    {{4, 1024, 1},
     {CC_CLAMPED_PACKS, 64, 64, 0, 1, 1, false},
     {CC_CLAMPED_PACKS, 32, 32, 0, 1, 1, false}},
    /* A clamped block that lies wholly past the row's end, or that has several rows. */
    {{4, 513, 1},
     {CC_CLAMPED_ELEMENTS, 64, 64, 0, 3, 1, false},
     {CC_CLAMPED_ELEMENTS, 64, 64, 0, 4, 1, false}},
    {{4, 513, 1},
     {CC_CLAMPED_ELEMENTS, 64, 64, 0, 1, 1, false},
     {CC_CLAMPED_ELEMENTS, 128, 64, 0, 1, 1, false}},
    /* Too few threads for a row's edges, or for a block's columns. */
    {{4, 7, 1},
     {CC_GUARDED_PACKS, 32, 4, 0, 1, 1, false},
     {CC_GUARDED_PACKS, 32, 2, 0, 1, 1, false}},
    {{4, 99, 99},
     {CC_STREAM_COLUMNS, 32, 0, 32, 1, 1, false},
     {CC_STREAM_COLUMNS, 32, 0, 33, 1, 1, false}},
    /* More cooperating blocks than multiprocessors, than a block's threads, or than mailboxes. */
    {{4, 1 << 20, 1},
     {CC_COOPERATIVE_ROWS, 64, 64, 0, 1, 33, false},
     {CC_COOPERATIVE_ROWS, 64, 64, 0, 1, 34, false}},
    {{1, 1 << 20, 1},
     {CC_COOPERATIVE_ROWS, 64, 64, 0, 1, 64, false},
     {CC_COOPERATIVE_ROWS, 64, 64, 0, 1, 65, false}},
    {{1, 2048, 1},
     {CC_COOPERATIVE_PACKS, 64, 64, 0, 1, 8, false},
     {CC_COOPERATIVE_PACKS, 64, 64, 0, 1, 9, false}},
    /* A cluster that is too large, or that shares more than one row. */
    {{4, 2048, 1},
     {CC_GUARDED_PACKS, 32, 32, 0, 16, 1, false},
     {CC_GUARDED_PACKS, 32, 32, 0, 17, 1, false}},
    {{4, 2048, 1},
     {CC_GUARDED_PACKS, 64, 64, 0, 2, 1, false},
     {CC_GUARDED_PACKS, 64, 32, 0, 2, 1, false}},
};

START_TEST(a_config_that_cannot_serve_is_refused) {
  const cc_call call = call_of(CC_SOFTMAX, CUDACOMPAT_F32, near_misses[_i].shape);
  const cc_problem problem = cc_problem_of(&call);
  cc_plan plan;
  ck_assert(cc_make_plan(&problem, &hopper, &near_misses[_i].good, &plan));
  ck_assert(!cc_make_plan(&problem, &hopper, &near_misses[_i].bad, &plan));
}
END_TEST

START_TEST(blocks_do_not_cooperate_without_a_promise_of_residency) {
  const cc_call call = call_of(CC_SUM, CUDACOMPAT_F32, (cudacompat_shape){1, 1 << 20, 1});
  const cc_problem problem = cc_problem_of(&call);
  const cc_config config = {CC_COOPERATIVE_PACKS, 512, 512, 0, 1, 128, false};
  cc_limits limits = hopper;
  cc_plan plan;
  ck_assert(cc_make_plan(&problem, &limits, &config, &plan));
  limits.cooperative_launch = false;
  ck_assert(!cc_make_plan(&problem, &limits, &config, &plan));
}
END_TEST

START_TEST(rows_that_share_a_large_mask_are_not_clamped) {
  for (int64_t queries = 1024; queries <= 2048; queries *= 2) {
    cc_call call = call_of(CC_SOFTMAX, CUDACOMPAT_F16, (cudacompat_shape){8 * queries, 1024, 1});
    call.options.mask = memory;
    call.options.mask_type = CUDACOMPAT_MASK_ADD;
    call.options.queries = queries;
    call.options.mask_broadcast = CUDACOMPAT_BROADCAST_BATCH;
    ck_assert_int_eq(cc_choose_config(&call, &hopper).traversal,
                     queries == 1024 ? CC_CLAMPED_PACKS : CC_GUARDED_PACKS);
  }
}
END_TEST

START_TEST(only_rows_of_odd_length_are_interleaved) {
  for (int axis = 47; axis <= 50; axis++) {
    cc_call call = call_of(CC_SOFTMAX, CUDACOMPAT_F16, (cudacompat_shape){1 << 22, axis, 1});
    call.in = call.out = memory + 2;
    const cc_problem problem = cc_problem_of(&call);
    const cc_config config = cc_choose_config(&call, &hopper);
    cc_plan plan;
    ck_assert(config.traversal == CC_TILE && cc_make_plan(&problem, &hopper, &config, &plan));
    ck_assert_int_eq(plan.steps[0].geometry.interleave, axis % 2);
  }
}
END_TEST

int main(void) {
  Suite *suite = suite_create("planner");
  TCase *tests = tcase_create("planner");
  tcase_add_loop_test(tests, every_call_has_a_plan_that_fits_every_architecture, 0,
                      (int)cc_arch_count());
  tcase_add_loop_test(tests, each_kind_of_shape_gets_its_traversal, 0, COUNT_OF(kinds));
  tcase_add_loop_test(tests, a_config_that_cannot_serve_is_refused, 0, COUNT_OF(near_misses));
  tcase_add_test(tests, blocks_do_not_cooperate_without_a_promise_of_residency);
  tcase_add_test(tests, rows_that_share_a_large_mask_are_not_clamped);
  tcase_add_test(tests, only_rows_of_odd_length_are_interleaved);
  suite_add_tcase(suite, tests);
  return run_suite(suite);
}
