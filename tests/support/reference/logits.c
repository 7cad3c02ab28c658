#include "logits.h"

double scale_of(const cc_call *call, const row *r) {
  const span factor = r->of[ROW_SCALE];
  return call->options.scale * (factor.count ? *(const float *)factor.first : 1);
}

static double endless_of(const cc_call *call) {
  return call->dtype == CUDACOMPAT_F64 ? 0x1p1023 : 0x1p127;
}

double steepness_of(const cc_call *call, const row *r) {
  const double size = call->options.softcap != 0 ? 1 : fabs(scale_of(call, r));
  return size >= endless_of(call) ? INFINITY : size > CC_STEEP_SCALE ? size : 1;
}

double steepened(const cc_call *call, const row *r, double x) {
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

/* The scale, both products and the sum may each be rounded, and so may the slope's product. */
estimate logit(const cc_call *call, const row *r, int64_t index) {
  if (is_excluded(call, r, index)) return (estimate){-INFINITY, 0};
  const bounds b = bounds_of(call);
  const double steepness = steepness_of(call, r), cap = call->options.softcap;
  const double scale = steepness > 1 ? copysign(1, scale_of(call, r)) : scale_of(call, r);
  const double x = input(call, r, IN, index);
  /* The scale may overflow before the cap divides it. */
  const bool overflows = isinf(round_to(working_dtype(call->dtype), scale));
  const double rate = fmin(overflows ? INFINITY : fabs(scale / cap), endless_of(call) / 2);
  const double scaled = cap == 0 ? x * scale : cap * tanh(x * copysign(rate, scale));
  const double slope = call->options.slopes ? *(const float *)r->of[SLOPES].first : 1;
  const double mask = slope * added_mask(call, r, index) / steepness;
  const double value = scaled + mask;
  if (!isfinite(value) || (steepness > 1 && mask == 0)) return (estimate){value, 0};
  const double sloped = slope != 1 ? fabs(mask) : 0;
  if (steepness > 1) {
    return (estimate){value,
                      (fabs(value) + 4 * fabs(mask) + 2 * sloped) * b.rounding + b.underflow};
  }
  const double added = (sloped + (mask != 0 ? fabs(value) : 0)) * b.rounding;
  if (cap != 0) return (estimate){value, 2 * b.exponential * cap + added + fabs(mask) * b.rounding};
  const double underflow = smallest_real(working_dtype(call->dtype));
  return (estimate){value, (scale != 1 ? 3 * fabs(scaled) * b.rounding + underflow : 0) + added};
}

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

/* By the largest error among those that are large enough to count. */
double drift_of(const cc_call *call, const row *r, double max) {
  if (scale_of(call, r) == 1 && !call->options.mask && call->options.softcap == 0) return 0;
  double drift = 0;
  for (int64_t i = 0; i < call->shape.axis; i++) {
    const estimate z = logit(call, r, i);
    if (steepened(call, r, z.value + z.error - max) > -64) drift = fmax(drift, z.error);
  }
  return steepened(call, r, drift);
}

estimate logarithm(const cc_call *call, double value, double drift) {
  return (estimate){value, bounds_of(call).exponential * (8 + fabs(value)) + drift};
}

estimate probability(const cc_call *call, double shifted, double sum, double drift) {
  const bounds b = bounds_of(call);
  const double y = exp(shifted) / sum;
  const double own = y > 0 ? y * b.exponential * (8 + fabs(shifted)) : 0;
  const double drifted = drift > 0 ? exp(shifted + drift) / sum - y : 0;
  return (estimate){y, own + drifted + b.underflow};
}

estimate shifted_logit(const cc_call *call, const row *r, int64_t index, double max) {
  const estimate z = logit(call, r, index);
  const bool is_steep = steepness_of(call, r) > 1;
  /* A shard's maximum is rounded, perhaps to below this logit. */
  const double gap = z.value > max && is_steep ? 0 : z.value - max;
  const double shifted = isfinite(max) ? steepened(call, r, gap) : NAN;
  const double rescaling =
      is_steep && isfinite(shifted) ? 3 * bounds_of(call).rounding * fabs(shifted) : 0;
  return (estimate){shifted, steepened(call, r, z.error) + rescaling};
}
