/* Test data: rows of the kinds that break reductions. */
#ifndef TESTS_INPUTS_H
#define TESTS_INPUTS_H

#include "problems.h"

/* problem.pattern. Integer types get the nearest thing. */
typedef enum pattern {
  MIXED, /* half of the rows RANDOM, the others of any kind below */
  RANDOM,
  RAMP_UP,
  RAMP_DOWN,
  TENTHS,
  LARGE_OFFSET,
  WIDE_RANGE,
  TIES,
  SIGNED_ZEROS,
  SUBNORMALS,
  EXTREMES,
  SPIKE,
  MINUS_INFINITY_RUNS,
  ONLY_LAST_FINITE,
  ALL_MINUS_INFINITY,
  SOME_INFINITIES,
  SOME_NANS,
  KNOWN_ROW /* plus an index into known_rows; the row is stretched to the axis */
} pattern;

/* A short row, and its result as PyTorch gives it, but where that overflows. */
typedef struct known_row {
  cc_operation operation;
  cudacompat_dtype dtype;
  int length;
  double in[8], out[8];
} known_row;

extern const known_row known_rows[];
extern const int known_row_count;

/* Writes the rows of every input of a call whose arrays are in host memory. Padding is left as it
 * is, and elements that the options exclude become NaN. */
void write_inputs(const problem *p, const cc_call *call);

#endif
