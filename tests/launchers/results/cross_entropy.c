/* Cross-entropy: its options on every config, and values that need no reference. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../trial.h"
#include "gpu.h"

static problem parsed(const char *text) {
  problem p;
  ck_assert(problem_parse(text, &p));
  return p;
}

START_TEST(each_setting) {
  static const char *const settings[] = {"in_place=in",
                                         "scale=-0.7 gradient_scale",
                                         "softcap=2.5 in_place=in",
                                         "softcap=30 scale=1.7 gradient_scale",
                                         "scale=1e30",
                                         "scale=1e-60",
                                         "scale=-1e-60 softcap=30"};
  static const char *const shapes[] = {"7x64",    "5x333",    "3x40x5",  "2x2063",
                                       "3x50257", "2x3000x7", "2x262144"};
  static const char *const dtypes[] = {"f32", "f16", "bf16"};
  const int count = COUNT_OF(settings) * (is_instrumented() ? 4 : 3 * COUNT_OF(shapes));
  batch b = {0};
  for (int i = 0; i < count; i++) {
    char text[sizeof(problem_text)];
    snprintf(text, sizeof text, "cross_entropy %s %s %s seed=%d", dtypes[i % COUNT_OF(dtypes)],
             shapes[i / COUNT_OF(settings) % COUNT_OF(shapes)], settings[i % COUNT_OF(settings)],
             i);
    problem p = parsed(text);
    batch_add(&b, p);
    p.operation = CC_CROSS_ENTROPY_LOSS, p.in_place = 0;
    batch_add(&b, p);
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

START_TEST(known_losses) {
  static const float logits[4][4] = {
      {3, 3, 3, 3}, {NAN, 1, 2, 3}, {0, 1, 2, 3}, {-INFINITY, 9, 9, -1e4F}};
  static const int64_t targets[] = {2, -100, 4, 3};
  static const float gradient[4][4] = {
      {0.5F, 0.5F, -1.5F, 0.5F}, {0, 0, 0, 0}, {NAN, NAN, NAN, NAN}, {0, 1, 1, -2}};
  trial t = trial_create();
  const problem p = parsed("cross_entropy f32 4x4 gradient_scale in_place=in");
  trial_load(&t, &p);
  memcpy((void *)t.on_host.in, logits, sizeof logits);
  memcpy((void *)t.on_host.targets, targets, sizeof targets);
  *(float *)t.on_host.options.gradient_scale = 2;
  trial_upload(&t);
  ck_assert(trial_passes(&t, NULL, false));
  const float *losses = t.on_host.losses, *got = t.on_host.out;
  ck_assert_float_eq_tol(losses[0], logf(4), 1e-6F);
  ck_assert(losses[1] == 0 && isnan(losses[2]));
  ck_assert_float_eq_tol(losses[3], 10009 + logf(2), 2e-3F);
  for (int i = 0; i < 16; i++) {
    const float right = gradient[i / 4][i % 4];
    ck_assert_msg(isnan(right) ? isnan(got[i]) : got[i] == right, "element %d is %g", i, got[i]);
  }
  trial_destroy(&t);
}
END_TEST

static float loss_after(trial *t, float *logit, float step) {
  const float centre = *logit;
  *logit += step;
  trial_upload(t);
  *logit = centre;
  MUST(call_launcher(&t->call));
  float loss = 0;
  MUST(cudacompat_copy(&loss, t->call.losses, sizeof loss, t->stream));
  return loss;
}

START_TEST(gradient_is_the_derivative_under_a_cap) {
  const float step = 1.0F / 16;
  trial t = trial_create();
  const problem p = parsed("cross_entropy f32 1x9 scale=0.4 softcap=2 pattern=1");
  trial_load(&t, &p);
  ck_assert(trial_passes(&t, NULL, false));
  for (int i = 0; i < p.shape.axis; i++) {
    float *logit = (float *)t.on_host.in + i;
    const float rise = loss_after(&t, logit, step) - loss_after(&t, logit, -step);
    ck_assert_float_eq_tol(((const float *)t.on_host.out)[i], rise / (2 * step), 1e-4F);
  }
  trial_destroy(&t);
}
END_TEST

void add_loss_cases(Suite *suite) {
  add_case(suite, "cross-entropy", each_setting);
  add_case(suite, "losses", known_losses);
  add_case(suite, "derivative", gradient_is_the_derivative_under_a_cap);
}
