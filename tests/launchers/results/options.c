/* Scales, masks, pitches and f32 output; the backward passes; rows that are sharded. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../inputs.h"
#include "../trial.h"
#include "gpu.h"

/* For 12 rows of at most 2064 elements. */
static const char *const settings[] = {
    "scale=0.3",
    "scale=-1.5 row_scale",
    "mask=add",
    "mask=add_f32 scale=0.125 mask_pitch=2071",
    "mask=bool",
    "mask=bool heads=2 queries=3 mask_broadcast=1",
    "mask=add heads=2 queries=3 mask_broadcast=2",
    "mask=add_f32 heads=2 queries=3 mask_broadcast=4",
    "mask=add heads=2 queries=3 mask_broadcast=3",
    "mask=bool heads=2 queries=3 mask_broadcast=5",
    "mask=bool heads=2 queries=3 mask_broadcast=6",
    "mask=add heads=2 queries=3 mask_broadcast=7",
    "causal queries=6",
    "causal queries=4 causal_offset=60 scale=0.125",
    "causal queries=12 causal_offset=9223372036854775807",
    "causal queries=6 causal_offset=-2",
    "causal queries=3 causal_offset=-9223372036854775808",
    "lengths",
    "lengths f32_output",
    "row_scale",
    "scale=-1e38 mask=bool",
    "mask=add_f16 mask_pitch=2065",
    "mask=add_f16 slopes heads=3 queries=2 mask_broadcast=3",
    "sinks heads=4",
    "sinks heads=3 queries=4 causal causal_offset=-1 row_scale",
    "softcap=2.5 scale=0.4",
    "softcap=30 row_scale mask=add slopes sinks lengths heads=2 queries=3 f32_output",
    "in_pitch=2080",
    "in_pitch=2065 f32_output",
    "scale=0.7 row_scale mask=add lengths causal causal_offset=40 heads=3 queries=2 in_pitch=2072",
};

static problem with_settings(problem plain, const char *setting) {
  char text[sizeof(problem_text) * 2];
  snprintf(text, sizeof text, "%s %s", problem_describe(&plain).text, setting);
  problem p;
  ck_assert(problem_parse(text, &p));
  p.f32_output &= takes_f32_output(p.operation, p.dtype);
  if (cc_is_elementwise(p.operation) && p.in_pitch) p.out_pitch = 2088;
  return p;
}

START_TEST(each_option) {
  static const cc_operation operations[] = {CC_SOFTMAX,       CC_LOG_SOFTMAX,
                                            CC_LOGSUMEXP,     CC_SOFTMAX_FROM_STATS,
                                            CC_SOFTMAX_STATS, CC_LOG_SOFTMAX_FROM_STATS};
  static const int64_t lengths[] = {77, 64, 5, 520, 2063};
  const bool few = is_instrumented();
  batch b = {0};
  random_state random = 5;
  for (int i = 0; i < COUNT_OF(settings) * (few ? 3 : 60); i++) {
    const problem plain = {.operation = operations[i % COUNT_OF(operations)],
                           .dtype = (cudacompat_dtype)random_below(&random, 4),
                           .shape = {12, lengths[i % (COUNT_OF(lengths) - few)], 1}};
    problem p = with_settings(plain, settings[i % COUNT_OF(settings)]);
    draw_placement(&p, &random);
    batch_add(&b, p);
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

START_TEST(options_of_every_operation) {
  static const cudacompat_shape shapes[] = {{2, 20, 6}, {6, 300, 1}, {4, 1000, 1}, {2, 50257, 1}};
  batch b = {0};
  random_state random = 6;
  for (int i = 0; i < pair_count() * (on_simulator() ? 1 : COUNT_OF(shapes)); i++) {
    problem p = problem_with_pair(i, shapes[on_simulator() ? i % 2 : i / pair_count()]);
    draw_options(&p, &random);
    draw_placement(&p, &random);
    batch_add(&b, p);
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

static const struct {
  cc_operation operation;
  float row_scale, in[3], out[3];
} limits[] = {
    {CC_SOFTMAX, INFINITY, {1, 3, 2}, {0, 1, 0}},
    {CC_SOFTMAX, 1 / FLT_MIN, {1, 5, 2}, {0, 1, 0}},
    {CC_SOFTMAX, INFINITY, {FLT_MAX, -FLT_MAX, FLT_MAX}, {0.5F, 0, 0.5F}},
    {CC_SOFTMAX, INFINITY, {0, FLT_TRUE_MIN, 0}, {0, 1, 0}},
    {CC_SOFTMAX, -INFINITY, {1, 3, 1}, {0.5F, 0, 0.5F}},
    {CC_LOG_SOFTMAX, INFINITY, {1, 1.0000001F, -INFINITY}, {-INFINITY, 0, -INFINITY}},
    {CC_LOG_SOFTMAX, 0x1p100F, {0x1p40F, 0x1p40F - 0x1p20F, 0}, {0, -0x1p120F, -INFINITY}},
    {CC_LOGSUMEXP, INFINITY, {-1, 2, 0}, {INFINITY}},
    {CC_LOGSUMEXP, INFINITY, {-1, -2, 0}, {0}},
    {CC_SOFTMAX_BACKWARD, INFINITY, {0, 1, 0}, {0, 0, 0}},
};

START_TEST(a_huge_scale_gives_the_limit) {
  trial t = trial_create();
  for (int i = 0; i < COUNT_OF(limits); i++) {
    trial_load(
        &t, &(problem){
                limits[i].operation, CUDACOMPAT_F32, {1, 3, 1}, .row_scale = 1, .pattern = RANDOM});
    memcpy((void *)t.on_host.in, limits[i].in, sizeof limits[i].in);
    *(float *)t.on_host.options.row_scale = limits[i].row_scale;
    trial_upload(&t);
    MUST(call_launcher(&t.call));
    float out[3] = {0};
    MUST(cudacompat_copy(out, t.call.out, problem_bytes(&t.problem, OUT), t.stream));
    for (int j = 0; j < 3; j++) {
      ck_assert_msg(out[j] == limits[i].out[j], "row %d has %g at %d", i, out[j], j);
    }
  }
  trial_destroy(&t);
}
END_TEST

START_TEST(a_mask_decides_between_zeros_under_any_finite_scale) {
  static const float scales[] = {0x1p25F, 0x1p126F, 0x1.8p126F, -0x1.fffffep126F};
  static const float in[] = {0, 0, 0}, mask[] = {-1e4F, 0, -1e4F};
  trial t = trial_create();
  for (int i = 0; i < COUNT_OF(scales); i++) {
    problem p;
    ck_assert(problem_parse("softmax f32 1x3 mask=add row_scale", &p));
    trial_load(&t, &p);
    memcpy((void *)t.on_host.in, in, sizeof in);
    memcpy((void *)t.on_host.options.mask, mask, sizeof mask);
    *(float *)t.on_host.options.row_scale = scales[i];
    trial_upload(&t);
    MUST(call_launcher(&t.call));
    float out[3] = {0};
    MUST(cudacompat_copy(out, t.call.out, sizeof out, t.stream));
    ck_assert_msg(out[0] == 0 && out[1] == 1 && out[2] == 0, "%a gives %g", scales[i], out[1]);
  }
  trial_destroy(&t);
}
END_TEST

static double run_for_loss(trial *t, const double *weights, int count) {
  trial_upload(t);
  ck_assert(trial_passes(t, NULL, false));
  double loss = 0;
  for (int i = 0; i < count; i++) loss += weights[i] * ((const double *)t->on_host.out)[i];
  return loss;
}

/* dx is the gradient of sum(dy * forward(x)), by central differences of the library's forward pass.
 */
static void check_gradient(cc_operation forward_pass, cc_operation backward_pass, problem p) {
  const int count = (int)(p.shape.outer * p.shape.axis * p.shape.inner);
  const double step = 1e-5;
  trial forward = trial_create();
  trial backward = trial_create();
  p.operation = forward_pass;
  trial_load(&forward, &p);
  ck_assert(trial_passes(&forward, NULL, false));
  p.operation = backward_pass;
  p.in_place = OVER_DY;
  trial_load(&backward, &p);
  memcpy((void *)backward.on_host.in, forward.on_host.out, count * sizeof(double));
  if (p.row_scale) {
    memcpy((void *)backward.on_host.options.row_scale, forward.on_host.options.row_scale,
           p.shape.outer * sizeof(float));
  }
  trial_upload(&backward);
  ck_assert(trial_passes(&backward, NULL, false));

  double *x = (double *)forward.on_host.in;
  for (int i = 0; i < count; i++) {
    const double centre = x[i];
    x[i] = centre + step;
    const double above = run_for_loss(&forward, backward.on_host.dy, count);
    x[i] = centre - step;
    const double below = run_for_loss(&forward, backward.on_host.dy, count);
    x[i] = centre;
    ck_assert_double_eq_tol(((const double *)backward.on_host.out)[i], (above - below) / (2 * step),
                            1e-7);
  }
  trial_destroy(&forward);
  trial_destroy(&backward);
}

START_TEST(backward_is_the_gradient) {
  static const char *const problems[] = {"softmax f64 2x7 pattern=1",
                                         "softmax f64 1x5x3 scale=0.3 pattern=1",
                                         "softmax f64 3x4 scale=-0.2 row_scale pattern=1"};
  for (int i = 0; i < COUNT_OF(problems); i++) {
    problem p;
    ck_assert(problem_parse(problems[i], &p));
    check_gradient(CC_SOFTMAX, CC_SOFTMAX_BACKWARD, p);
    check_gradient(CC_LOG_SOFTMAX, CC_LOG_SOFTMAX_BACKWARD, p);
  }
}
END_TEST

/* The columns from `begin` to `end` of the whole rows, reached through the pitches. */
static cc_call shard_of(const trial *t, cc_operation operation, int64_t begin, int64_t end) {
  cc_call call = t->call;
  const int64_t skipped = begin * cc_dtype_size(call.dtype);
  call.operation = operation;
  call.options.in_pitch = call.shape.axis;
  if (cc_is_elementwise(operation)) call.options.out_pitch = call.shape.axis;
  call.shape.axis = end - begin;
  call.in = (const char *)call.in + skipped;
  call.out = (char *)call.out + skipped;
  return call;
}

/* Shards grow quadratically, and the second one is all -inf. */
static void check_sharded(trial *t, const problem *whole, int shards) {
  const int64_t n = whole->shape.axis;
  int64_t edges[9];
  for (int i = 0; i <= shards; i++) edges[i] = n * i * i / shards / shards;
  trial_load(t, whole);
  for (int64_t i = 0; i < whole->shape.outer; i++) {
    const span in = locate_row(&t->on_host, i).of[IN];
    for (int64_t j = edges[1]; j < edges[2]; j++)
      store_real(whole->dtype, span_at(in, j), -INFINITY);
  }
  trial_upload(t);
  trial_reset_output(t);

  const size_t shard_bytes = whole->shape.outer * problem_element_size(whole, STATS);
  char *gathered = device_memory(shards * shard_bytes);
  for (int i = 0; i < shards; i++) {
    cc_call call = shard_of(t, CC_SOFTMAX_STATS, edges[i], edges[i + 1]);
    call.out = gathered + i * shard_bytes;
    MUST(call_launcher(&call));
  }
  for (int i = 0; i < shards; i++) {
    const bool is_log = whole->operation == CC_LOG_SOFTMAX;
    cc_call call = shard_of(t, is_log ? CC_LOG_SOFTMAX_FROM_STATS : CC_SOFTMAX_FROM_STATS, edges[i],
                            edges[i + 1]);
    call.stats = gathered;
    call.shards = shards;
    MUST(call_launcher(&call));
  }
  const bool right = trial_is_right(t);
  MUST(cudacompat_free(gathered));
  ck_assert_msg(right, "'%s' in %d shards: %s", problem_describe(whole).text, shards,
                t->verdict.why);
}

START_TEST(shards_match_the_whole) {
  static const int shard_counts[] = {2, 3, 8};
  trial t = trial_create();
  for (int i = 0; i < COUNT_OF(shard_counts) * 8; i++) {
    const bool long_rows = !on_simulator() && i % 5 == 0;
    const problem whole = {.operation = i % 2 ? CC_LOG_SOFTMAX : CC_SOFTMAX,
                           .dtype = (cudacompat_dtype)(i / 2 % 4),
                           .shape = {long_rows ? 3 : 9, long_rows ? 128256 : 333, 1},
                           .scale = i % 7 == 0   ? 0.7
                                    : i % 7 == 1 ? 3e38
                                                 : 0,
                           .softcap = i % 5 == 1 ? 3 : 0,
                           .sinks = i % 3 != 0,
                           .heads = 3,
                           .seed = i};
    check_sharded(&t, &whole, shard_counts[i / 8]);
  }
  trial_destroy(&t);
}
END_TEST

void add_option_cases(Suite *suite) {
  add_case(suite, "options", each_option);
  add_case(suite, "combinations", options_of_every_operation);
  add_case(suite, "huge", a_huge_scale_gives_the_limit);
  add_case(suite, "ties", a_mask_decides_between_zeros_under_any_finite_scale);
  add_case(suite, "gradient", backward_is_the_gradient);
  add_case(suite, "shards", shards_match_the_whole);
}
