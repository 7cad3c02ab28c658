/* Softmax, its statistics and its backward passes. */
#include "logits.h"

static row_stats load_stats(const cc_call *call, const char *pair) {
  const cudacompat_dtype dtype = working_dtype(call->dtype);
  return (row_stats){load_real(dtype, pair), load_real(dtype, pair + cc_dtype_size(dtype))};
}

static row_stats merged_stats(const cc_call *call, const row *r) {
  double max = -INFINITY;
  for (int i = 0; i < call->shards; i++) {
    max = nan_max(max, load_stats(call, span_at(r->of[STATS], i)).max);
  }
  accumulator a = {0};
  for (int i = 0; i < call->shards; i++) {
    const row_stats shard = load_stats(call, span_at(r->of[STATS], i));
    accumulate(&a, shard.sum * exp(steepened(call, r, shard.max - max)));
  }
  return (row_stats){max, total(a)};
}

static double sink_of(const row *r) {
  return r->of[SINKS].count ? *(const float *)r->of[SINKS].first : -INFINITY;
}

bool check_logsumexp(const cc_call *call, const row *r, verdict *v) {
  const row_stats s = reference_stats(call, r);
  const double own = isinf(s.max) ? s.max : steepened(call, r, s.max) + log(s.sum);
  const double sink = sink_of(r), top = nan_max(own, sink);
  const double value = isinf(top) ? top : top + log1p(exp(-fabs(own - sink)));
  return check_output(call, r, 0, logarithm(call, value, drift_of(call, r, s.max)), v);
}

bool check_stats(const cc_call *call, const row *r, verdict *v) {
  const cudacompat_dtype dtype = output_dtype(call);
  const row_stats right = reference_stats(call, r);
  const row_stats got = load_stats(call, r->of[OUT].first);
  /* Either half can carry a NaN to the other shards. */
  if (isnan(right.max)) return check_value(r, 0, (estimate){NAN, 0}, dtype, got.max * got.sum, v);
  const double drift = drift_of(call, r, right.max);
  if (!check_value(r, 0, (estimate){right.max, drift}, dtype, got.max, v)) return false;
  if (right.max == INFINITY) return true;
  const double error = right.sum ? expm1(logarithm(call, log(right.sum), 2 * drift).error) : 0;
  return check_value(r, 1, (estimate){right.sum, right.sum * error}, dtype, got.sum, v);
}

/* Adds the sink to the row's sum. Returns how far that raises the logit that the sum counts from.
 */
static double add_sink(const cc_call *call, const row *r, row_stats *s) {
  const double sink = sink_of(r);
  if (sink == -INFINITY) return 0;
  if (s->max == -INFINITY) *s = (row_stats){-DBL_MAX, 0};
  const double gap = sink - steepened(call, r, s->max), lift = fmax(gap, 0);
  s->sum = isfinite(sink) ? s->sum * exp(-lift) + exp(fmin(gap, 0)) : NAN;
  return lift;
}

bool check_softmax(const cc_call *call, const row *r, int64_t step, verdict *v) {
  const cc_operation operation = call->operation;
  const bool is_log = operation == CC_LOG_SOFTMAX || operation == CC_LOG_SOFTMAX_FROM_STATS;
  row_stats s = cc_is_from_stats(operation) ? merged_stats(call, r) : reference_stats(call, r);
  const double drift = drift_of(call, r, s.max);
  const double lift = add_sink(call, r, &s);
  const double log_sum = log(s.sum);
  for (int64_t i = 0; i < call->shape.axis; i = next_index(call, i, step)) {
    estimate e = {is_log ? -INFINITY : 0, 0};
    if (!is_excluded(call, r, i)) {
      const estimate z = shifted_logit(call, r, i, s.max);
      const double shifted = z.value - lift;
      e = is_log ? logarithm(call, shifted - log_sum, z.error + drift)
                 : probability(call, shifted, s.sum, z.error + drift);
      /* Under an infinite scale, a logit next to the maximum may stop short of -inf. */
      const double got = load_real(output_dtype(call), span_at(r->of[OUT], i));
      if (is_log && isinf(steepness_of(call, r)) && shifted < 0 && got < -0x1p40) continue;
    }
    if (!check_output(call, r, i, e, v)) return false;
  }
  return true;
}

/* The row's sum has the bound of a sum, exp(y) that of a softmax, and the few operations that
 * follow eight roundings of their terms. */
bool check_backward(const cc_call *call, const row *r, int64_t step, verdict *v) {
  const bool is_log = call->operation == CC_LOG_SOFTMAX_BACKWARD;
  const bounds b = bounds_of(call);
  const double scale = scale_of(call, r);
  accumulator a = {0};
  for (int64_t i = 0; i < call->shape.axis; i++) {
    accumulate(&a, input(call, r, DY, i) * (is_log ? 1 : input(call, r, IN, i)));
  }
  for (int64_t i = 0; i < call->shape.axis; i = next_index(call, i, step)) {
    const double y = input(call, r, IN, i);
    const estimate weight = is_log ? probability(call, y, 1, 0) : (estimate){y, 0};
    const double own = input(call, r, DY, i) * (is_log ? 1 : y);
    const double shared = weight.value * total(a);
    const double error = 8 * b.rounding * (fabs(own) + fabs(shared)) +
                         weight.error * fabs(total(a)) + fabs(weight.value) * b.sum * a.magnitudes;
    const estimate e = {scale * (own - shared), fabs(scale) * (error + b.underflow) + b.underflow};
    if (!check_output(call, r, i, e, v)) return false;
  }
  return true;
}
