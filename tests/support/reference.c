#include "reference.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "../../kernels/abi/arguments.h"
#include "elements.h"

/* The error bounds for f32 arithmetic. Those for f64 are in proportion. */
typedef struct bounds {
  double rounding;    /* of one operation */
  double exponential; /* times (8 + the exponent's size) */
  double sum;         /* times the sum of magnitudes */
  double underflow;
} bounds;

static bounds bounds_of(const cc_call *call) {
  /* With f64 input the reference rounds as much as the result does. */
  if (call->dtype == CUDACOMPAT_F64) return (bounds){0x1p-52, 0x1p-51, 1e-5 * 0x1p-29, DBL_MIN};
  return (bounds){0x1p-24, 0x1p-22, 1e-5, FLT_MIN};
}

/* A compensated sum: its error does not grow with the length. */
typedef struct accumulator {
  double sum, lost, magnitudes;
} accumulator;

static void accumulate(accumulator *a, double x) {
  const double sum = a->sum + x;
  a->lost += fabs(a->sum) >= fabs(x) ? (a->sum - sum) + x : (x - sum) + a->sum;
  a->sum = sum;
  a->magnitudes += fabs(x);
}

static double total(accumulator a) { return isfinite(a.sum) ? a.sum + a.lost : a.sum; }

/* A value, and how far from it a result may be before it is rounded to the output's type. */
typedef struct estimate {
  double value, error;
} estimate;

static bool admits(estimate e, cudacompat_dtype dtype, double got) {
  if (isnan(e.value)) return isnan(got);
  if (isinf(e.value)) return got == e.value;
  if (isfinite(got) && fabs(got - e.value) <= e.error) return true;
  const bool rounded_again = is_16_bit(dtype) || !isnormal(got);
  return rounded_again && round_to(dtype, e.value - e.error) <= got &&
         got <= round_to(dtype, e.value + e.error);
}

static bool check_value(const row *r, int64_t index, estimate e, cudacompat_dtype dtype, double got,
                        verdict *v) {
  if (admits(e, dtype, got)) return true;
  snprintf(v->why, sizeof v->why, "row %" PRId64 ", output %" PRId64 " is %.17g, not %.17g +- %.3g",
           r->index, index, got, e.value, e.error);
  return false;
}

static bool check_output(const cc_call *call, const row *r, int64_t index, estimate e, verdict *v) {
  const cudacompat_dtype dtype = output_dtype(call);
  return check_value(r, index, e, dtype, load_real(dtype, span_at(r->of[OUT], index)), v);
}

static bool check_integer_output(const cc_call *call, const row *r, int64_t right, verdict *v) {
  const int64_t got = load_integer(output_dtype(call), r->of[OUT].first);
  if (got == right) return true;
  snprintf(v->why, sizeof v->why, "row %" PRId64 " gives %" PRId64 ", not %" PRId64, r->index, got,
           right);
  return false;
}

static double input(const cc_call *call, const row *r, role array, int64_t index) {
  return load_real(call->dtype, span_at(r->of[array], index));
}

static estimate scaled_sum(const cc_call *call, const row *r, double factor) {
  accumulator a = {0};
  for (int64_t i = 0; i < call->shape.axis; i++) accumulate(&a, input(call, r, IN, i) * factor);
  return (estimate){total(a), bounds_of(call).sum * a.magnitudes};
}

static bool check_sum(const cc_call *call, const row *r, verdict *v) {
  const int64_t n = call->shape.axis;
  if (is_integer(call->dtype)) {
    uint64_t sum = 0;
    for (int64_t i = 0; i < n; i++) sum += load_integer(call->dtype, span_at(r->of[IN], i));
    return check_integer_output(call, r, (int64_t)sum, v);
  }
  estimate e = scaled_sum(call, r, 1);
  if (call->operation == CC_MEAN) {
    /* The sum of doubles may overflow, where their mean does not. */
    const double factor = isfinite(e.error) ? 1 : 0x1p-64, count = (double)n * factor;
    if (factor != 1) e = scaled_sum(call, r, factor);
    const double underflow = (double)n * smallest_real(working_dtype(call->dtype));
    e = (estimate){e.value / count, e.error / count + underflow};
    if (isfinite(e.error)) e.value = fmax(-DBL_MAX, fmin(e.value, DBL_MAX));
  }
  return check_output(call, r, 0, e, v);
}

/* The first NaN, or else the first of the largest or smallest elements. */
static int64_t find_extreme(const cc_call *call, const row *r) {
  const bool largest = call->operation == CC_MAX || call->operation == CC_ARGMAX;
  int64_t best = 0;
  if (is_integer(call->dtype)) {
    for (int64_t i = 1; i < call->shape.axis; i++) {
      const int64_t x = load_integer(call->dtype, span_at(r->of[IN], i));
      const int64_t so_far = load_integer(call->dtype, span_at(r->of[IN], best));
      if (largest ? x > so_far : x < so_far) best = i;
    }
    return best;
  }
  const bool zeros_differ = !cc_gives_index(call->operation);
  double so_far = -INFINITY;
  for (int64_t i = 0; i < call->shape.axis; i++) {
    const double x = largest ? input(call, r, IN, i) : -input(call, r, IN, i);
    if (isnan(x)) return i;
    if (x > so_far || (zeros_differ && x == so_far && signbit(so_far) && !signbit(x))) {
      so_far = x;
      best = i;
    }
  }
  return best;
}

static bool check_extreme(const cc_call *call, const row *r, verdict *v) {
  const int64_t best = find_extreme(call, r);
  if (cc_gives_index(call->operation)) return check_integer_output(call, r, best, v);
  if (is_integer(call->dtype)) {
    return check_integer_output(call, r, load_integer(call->dtype, span_at(r->of[IN], best)), v);
  }
  const double right = input(call, r, IN, best);
  if (right == 0 && !signbit(right) != !signbit(load_real(output_dtype(call), r->of[OUT].first))) {
    snprintf(v->why, sizeof v->why, "row %" PRId64 " does not have the sign of %g", r->index,
             right);
    return false;
  }
  return check_output(call, r, 0, (estimate){right, 0}, v);
}

static double scale_of(const cc_call *call, const row *r) {
  const span factor = r->of[ROW_SCALE];
  return call->options.scale * (factor.count ? *(const float *)factor.first : 1);
}

/* What a row's logits, and the maxima of its statistics, are divided by: 1 unless its scale
 * is huge. */
static double steepness_of(const cc_call *call, const row *r) {
  const double size = fabs(scale_of(call, r));
  const double endless = call->dtype == CUDACOMPAT_F64 ? 0x1p1023 : 0x1p127;
  return size >= endless ? INFINITY : size > CC_STEEP_SCALE ? size : 1;
}

/* Undoes that division. */
static double steepened(const cc_call *call, const row *r, double x) {
  return x == 0 ? 0 : x * steepness_of(call, r);
}

static double added_mask(const cc_call *call, const row *r, int64_t index) {
  if (!call->options.mask) return 0;
  const void *element = span_at(r->of[MASK], index);
  if (call->options.mask_type != CUDACOMPAT_MASK_BOOL) return load_real(mask_dtype(call), element);
  return *(const char *)element ? 0 : -INFINITY;
}

bool is_excluded(const cc_call *call, const row *r, int64_t index) {
  const cudacompat_options *options = &call->options;
  if (options->lengths && index >= *(const int32_t *)r->of[LENGTHS].first) return true;
  if (options->causal && index - r->index % options->queries > options->causal_offset) return true;
  return added_mask(call, r, index) == -INFINITY;
}

/* x * scale * row_scale + mask, over the steepness. The scale, both products and the sum may each
 * be rounded. */
static estimate logit(const cc_call *call, const row *r, int64_t index) {
  if (is_excluded(call, r, index)) return (estimate){-INFINITY, 0};
  const double steepness = steepness_of(call, r);
  const double scale = steepness > 1 ? copysign(1, scale_of(call, r)) : scale_of(call, r);
  const double scaled = input(call, r, IN, index) * scale;
  const double mask = added_mask(call, r, index) / steepness;
  const double value = scaled + mask;
  if (!isfinite(value) || (steepness > 1 && mask == 0)) return (estimate){value, 0};
  if (steepness > 1) {
    const bounds b = bounds_of(call);
    return (estimate){value, (fabs(value) + 4 * fabs(mask)) * b.rounding + b.underflow};
  }
  const double rounded = (scale != 1 ? 3 * fabs(scaled) : 0) + (mask != 0 ? fabs(value) : 0);
  const double underflow = scale != 1 ? smallest_real(working_dtype(call->dtype)) : 0;
  return (estimate){value, rounded * bounds_of(call).rounding + underflow};
}

static double nan_max(double a, double b) { return isnan(a) || a > b ? a : b; }

row_stats reference_stats(const cc_call *call, const row *r) {
  const int64_t n = call->shape.axis;
  double max = -INFINITY;
  for (int64_t i = 0; i < n; i++) max = nan_max(max, logit(call, r, i).value);
  if (max == -INFINITY) return (row_stats){max, 0};
  accumulator a = {0};
  for (int64_t i = 0; i < n; i++) {
    accumulate(&a, exp(steepened(call, r, logit(call, r, i).value - max)));
  }
  return (row_stats){max, total(a)};
}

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

/* How far the rounding of the logits can move the row's logsumexp: by the largest error among those
 * that are large enough to count. */
static double drift_of(const cc_call *call, const row *r, double max) {
  if (scale_of(call, r) == 1 && !call->options.mask) return 0;
  double drift = 0;
  for (int64_t i = 0; i < call->shape.axis; i++) {
    const estimate z = logit(call, r, i);
    if (steepened(call, r, z.value + z.error - max) > -64) drift = fmax(drift, z.error);
  }
  return steepened(call, r, drift);
}

static estimate logarithm(const cc_call *call, double value, double drift) {
  return (estimate){value, bounds_of(call).exponential * (8 + fabs(value)) + drift};
}

static bool check_logsumexp(const cc_call *call, const row *r, verdict *v) {
  const row_stats s = reference_stats(call, r);
  const double value = isinf(s.max) ? s.max : steepened(call, r, s.max) + log(s.sum);
  return check_output(call, r, 0, logarithm(call, value, drift_of(call, r, s.max)), v);
}

static bool check_stats(const cc_call *call, const row *r, verdict *v) {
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

static int64_t next_index(const cc_call *call, int64_t index, int64_t step) {
  const int64_t last = call->shape.axis - 1;
  return index < last ? smaller(index + step, last) : last + 1;
}

static estimate probability(const cc_call *call, double shifted, double sum, double drift) {
  const bounds b = bounds_of(call);
  const double y = exp(shifted) / sum;
  const double own = y > 0 ? y * b.exponential * (8 + fabs(shifted)) : 0;
  const double drifted = drift > 0 ? exp(shifted + drift) / sum - y : 0;
  return (estimate){y, own + drifted + b.underflow};
}

static bool check_softmax(const cc_call *call, const row *r, int64_t step, verdict *v) {
  const cc_operation operation = call->operation;
  const bool is_log = operation == CC_LOG_SOFTMAX || operation == CC_LOG_SOFTMAX_FROM_STATS;
  const row_stats s =
      cc_is_from_stats(operation) ? merged_stats(call, r) : reference_stats(call, r);
  const double drift = drift_of(call, r, s.max);
  const double log_sum = log(s.sum);
  for (int64_t i = 0; i < call->shape.axis; i = next_index(call, i, step)) {
    estimate e = {is_log ? -INFINITY : 0, 0};
    if (!is_excluded(call, r, i)) {
      const estimate z = logit(call, r, i);
      /* A shard's maximum is rounded, perhaps to below this logit. */
      const double gap = z.value > s.max && steepness_of(call, r) > 1 ? 0 : z.value - s.max;
      const double shifted = isfinite(s.max) ? steepened(call, r, gap) : NAN;
      const bool is_rescaled = steepness_of(call, r) > 1 && isfinite(shifted);
      const double error = steepened(call, r, z.error) + drift +
                           (is_rescaled ? 3 * bounds_of(call).rounding * fabs(shifted) : 0);
      e = is_log ? logarithm(call, shifted - log_sum, error)
                 : probability(call, shifted, s.sum, error);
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
static bool check_backward(const cc_call *call, const row *r, int64_t step, verdict *v) {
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

bool check_row(const cc_call *call, const row *r, int64_t step, verdict *v) {
  if (cc_is_backward(call->operation)) return check_backward(call, r, step, v);
  if (cc_is_elementwise(call->operation)) return check_softmax(call, r, step, v);
  if (call->operation == CC_SOFTMAX_STATS) return check_stats(call, r, v);
  if (call->operation == CC_LOGSUMEXP) return check_logsumexp(call, r, v);
  if (call->operation == CC_SUM || call->operation == CC_MEAN) return check_sum(call, r, v);
  return check_extreme(call, r, v);
}
