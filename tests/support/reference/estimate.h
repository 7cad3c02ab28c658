/* Right values with their error bounds, and the checks of a result against them. */
#ifndef TESTS_ESTIMATE_H
#define TESTS_ESTIMATE_H

#include <float.h>
#include <math.h>

#include "../elements.h"
#include "../reference.h"

/* The error bounds for f32 arithmetic. Those for f64 are in proportion. */
typedef struct bounds {
  double rounding;    /* of one operation */
  double exponential; /* times (8 + the exponent's size) */
  double sum;         /* times the sum of magnitudes */
  double underflow;
} bounds;

bounds bounds_of(const cc_call *call);

/* A compensated sum: its error does not grow with the length. */
typedef struct accumulator {
  double sum, lost, magnitudes;
} accumulator;

void accumulate(accumulator *a, double x);
double total(accumulator a);

/* A value, and how far from it a result may be before it is rounded to the output's type. */
typedef struct estimate {
  double value, error;
} estimate;

bool check_value(const row *r, int64_t index, estimate e, cudacompat_dtype dtype, double got,
                 verdict *v);
bool check_output(const cc_call *call, const row *r, int64_t index, estimate e, verdict *v);
bool check_integer_output(const cc_call *call, const row *r, int64_t right, verdict *v);

double input(const cc_call *call, const row *r, role array, int64_t index);

/* Steps along a row, and stops at its last element too. */
int64_t next_index(const cc_call *call, int64_t index, int64_t step);

/* The parts of check_row(). */
bool check_sum(const cc_call *call, const row *r, verdict *v);
bool check_extreme(const cc_call *call, const row *r, verdict *v);
bool check_logsumexp(const cc_call *call, const row *r, verdict *v);
bool check_stats(const cc_call *call, const row *r, verdict *v);
bool check_softmax(const cc_call *call, const row *r, int64_t step, verdict *v);
bool check_backward(const cc_call *call, const row *r, int64_t step, verdict *v);
bool check_cross_entropy(const cc_call *call, const row *r, int64_t step, verdict *v);

#endif
