#include "estimate.h"

#include <inttypes.h>
#include <stdio.h>

bounds bounds_of(const cc_call *call) {
  /* With f64 input the reference rounds as much as the result does. */
  if (call->dtype == CUDACOMPAT_F64) return (bounds){0x1p-52, 0x1p-51, 1e-5 * 0x1p-29, DBL_MIN};
  return (bounds){0x1p-24, 0x1p-22, 1e-5, FLT_MIN};
}

void accumulate(accumulator *a, double x) {
  const double sum = a->sum + x;
  a->lost += fabs(a->sum) >= fabs(x) ? (a->sum - sum) + x : (x - sum) + a->sum;
  a->sum = sum;
  a->magnitudes += fabs(x);
}

double total(accumulator a) { return isfinite(a.sum) ? a.sum + a.lost : a.sum; }

static bool admits(estimate e, cudacompat_dtype dtype, double got) {
  if (isnan(e.value)) return isnan(got);
  if (isinf(e.value)) return got == e.value;
  if (isfinite(got) && fabs(got - e.value) <= e.error) return true;
  const bool rounded_again = is_16_bit(dtype) || !isnormal(got);
  return rounded_again && round_to(dtype, e.value - e.error) <= got &&
         got <= round_to(dtype, e.value + e.error);
}

bool check_value(const row *r, int64_t index, estimate e, cudacompat_dtype dtype, double got,
                 verdict *v) {
  if (admits(e, dtype, got)) return true;
  snprintf(v->why, sizeof v->why, "row %" PRId64 ", output %" PRId64 " is %.17g, not %.17g +- %.3g",
           r->index, index, got, e.value, e.error);
  return false;
}

bool check_output(const cc_call *call, const row *r, int64_t index, estimate e, verdict *v) {
  const cudacompat_dtype dtype = output_dtype(call);
  return check_value(r, index, e, dtype, load_real(dtype, span_at(r->of[OUT], index)), v);
}

bool check_integer_output(const cc_call *call, const row *r, int64_t right, verdict *v) {
  const int64_t got = load_integer(output_dtype(call), r->of[OUT].first);
  if (got == right) return true;
  snprintf(v->why, sizeof v->why, "row %" PRId64 " gives %" PRId64 ", not %" PRId64, r->index, got,
           right);
  return false;
}

double input(const cc_call *call, const row *r, role array, int64_t index) {
  return load_real(call->dtype, span_at(r->of[array], index));
}

int64_t next_index(const cc_call *call, int64_t index, int64_t step) {
  const int64_t last = call->shape.axis - 1;
  return index < last ? smaller(index + step, last) : last + 1;
}

bool check_row(const cc_call *call, const row *r, int64_t step, verdict *v) {
  if (cc_is_loss(call->operation)) return check_cross_entropy(call, r, step, v);
  if (cc_is_backward(call->operation)) return check_backward(call, r, step, v);
  if (cc_is_elementwise(call->operation)) return check_softmax(call, r, step, v);
  if (call->operation == CC_SOFTMAX_STATS) return check_stats(call, r, v);
  if (call->operation == CC_LOGSUMEXP) return check_logsumexp(call, r, v);
  return cc_plain_family(call->operation) == CC_TOTAL ? check_sum(call, r, v)
                                                      : check_extreme(call, r, v);
}
