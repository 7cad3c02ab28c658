/* A row's logits, and what softmax and its relatives make of them. */
#ifndef TESTS_LOGITS_H
#define TESTS_LOGITS_H

#include "estimate.h"

double scale_of(const cc_call *call, const row *r);

/* What a row's logits, and the maxima of its statistics, are divided by: 1 unless its scale is
 * huge. */
double steepness_of(const cc_call *call, const row *r);

/* Undoes that division. */
double steepened(const cc_call *call, const row *r, double x);

/* Over the steepness. */
estimate logit(const cc_call *call, const row *r, int64_t index);

/* How far the rounding of the logits can move the row's logsumexp. */
double drift_of(const cc_call *call, const row *r, double max);

/* The true difference of an element's logit from the row's maximum. */
estimate shifted_logit(const cc_call *call, const row *r, int64_t index, double max);

estimate logarithm(const cc_call *call, double value, double drift);
estimate probability(const cc_call *call, double shifted, double sum, double drift);

static inline double nan_max(double a, double b) { return isnan(a) || a > b ? a : b; }

#endif
