/* Sums and extremes. */
#include <inttypes.h>
#include <stdio.h>

#include "estimate.h"

static double term(const cc_call *call, const row *r, int64_t index) {
  const double x = input(call, r, IN, index);
  if (call->operation == CC_SUM_SQUARES) return x * x;
  return call->operation == CC_SUM_ABS || call->operation == CC_MAX_ABS ? fabs(x) : x;
}

static estimate scaled_sum(const cc_call *call, const row *r, double factor) {
  accumulator a = {0};
  for (int64_t i = 0; i < call->shape.axis; i++) accumulate(&a, term(call, r, i) * factor);
  return (estimate){total(a), bounds_of(call).sum * a.magnitudes};
}

bool check_sum(const cc_call *call, const row *r, verdict *v) {
  const int64_t n = call->shape.axis;
  if (is_integer(call->dtype)) {
    uint64_t sum = 0;
    for (int64_t i = 0; i < n; i++) sum += load_integer(call->dtype, span_at(r->of[IN], i));
    return check_integer_output(call, r, (int64_t)sum, v);
  }
  estimate e = scaled_sum(call, r, 1);
  if (call->operation == CC_SUM_SQUARES)
    e.error += (double)n * smallest_real(working_dtype(call->dtype));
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
  const bool largest = call->operation != CC_MIN && call->operation != CC_ARGMIN;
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
    const double x = largest ? term(call, r, i) : -term(call, r, i);
    if (isnan(x)) return i;
    if (x > so_far || (zeros_differ && x == so_far && signbit(so_far) && !signbit(x))) {
      so_far = x;
      best = i;
    }
  }
  return best;
}

/* Only a ragged row can be empty. */
static bool check_extreme_of_nothing(const cc_call *call, const row *r, verdict *v) {
  if (cc_gives_index(call->operation)) return check_integer_output(call, r, -1, v);
  const bool is_max = call->operation == CC_MAX;
  if (!is_integer(call->dtype))
    return check_output(call, r, 0, (estimate){is_max ? -INFINITY : INFINITY, 0}, v);
  const int64_t highest = call->dtype == CUDACOMPAT_I32 ? INT32_MAX : INT64_MAX;
  return check_integer_output(call, r, is_max ? -highest - 1 : highest, v);
}

bool check_extreme(const cc_call *call, const row *r, verdict *v) {
  if (call->shape.axis == 0 && cc_picks_element(call->operation))
    return check_extreme_of_nothing(call, r, v);
  const int64_t best = find_extreme(call, r);
  if (cc_gives_index(call->operation)) return check_integer_output(call, r, best, v);
  if (is_integer(call->dtype)) {
    return check_integer_output(call, r, load_integer(call->dtype, span_at(r->of[IN], best)), v);
  }
  const double right = call->shape.axis ? term(call, r, best) : 0;
  if (right == 0 && !signbit(right) != !signbit(load_real(output_dtype(call), r->of[OUT].first))) {
    snprintf(v->why, sizeof v->why, "row %" PRId64 " does not have the sign of %g", r->index,
             right);
    return false;
  }
  return check_output(call, r, 0, (estimate){right, 0}, v);
}
