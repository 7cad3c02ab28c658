/* Cross-entropy and its gradient. */
#include "logits.h"

/* Of tanh, from the logit that it gave. */
static estimate cap_slope(const cc_call *call, const row *r, int64_t index) {
  if (call->options.softcap == 0) return (estimate){1, 0};
  const double tangent = logit(call, r, index).value / call->options.softcap;
  return (estimate){1 - tangent * tangent, 6 * bounds_of(call).exponential};
}

bool check_cross_entropy(const cc_call *call, const row *r, int64_t step, verdict *v) {
  const bounds b = bounds_of(call);
  const int64_t target = *(const int64_t *)r->of[TARGETS].first;
  const bool counts = target >= 0 && target < call->shape.axis;
  const estimate outside = {target < 0 ? 0 : NAN, 0};
  const row_stats s = reference_stats(call, r);
  const double drift = drift_of(call, r, s.max);

  estimate loss = outside;
  if (counts) {
    const estimate z = shifted_logit(call, r, target, s.max);
    loss = logarithm(call, log(s.sum) - z.value, z.error + drift);
  }
  const bool has_gradient = call->operation == CC_CROSS_ENTROPY;
  const float got = *(const float *)r->of[has_gradient ? LOSSES : OUT].first;
  if (!check_value(r, -1, loss, CUDACOMPAT_F32, got, v)) return false;

  const span factor = r->of[GRADIENT_SCALE];
  const double weight = call->options.scale * (factor.count ? *(const float *)factor.first : 1);
  for (int64_t i = 0; has_gradient && i < call->shape.axis; i = next_index(call, i, step)) {
    const estimate z = shifted_logit(call, r, i, s.max), slope = cap_slope(call, r, i);
    const estimate p = probability(call, z.value, s.sum, z.error + drift);
    const double hit = i == target;
    const double error = p.error + (p.value + hit) * (4 * b.rounding + slope.error);
    const estimate e = {weight * (p.value - hit) * slope.value, fabs(weight) * error + b.underflow};
    if (!check_output(call, r, i, counts ? e : outside, v)) return false;
  }
  return true;
}
