/* Checks a call that is too large to copy to the host, by some of its rows. */
#ifndef TESTS_SAMPLE_H
#define TESTS_SAMPLE_H

#include "reference.h"

/* Waits for the call's stream, and checks up to `rows` rows: the last, the first, and others that
 * are spread between them. The call must not be in place, and its offsets must be the host's copy.
 */
bool check_sampled_rows(const cc_call *call, int rows, verdict *v);

/* Fills over a million elements on the device with random values. Their period is a prime, so that
 * an index that wraps at a power of two finds other values. */
void fill_periodically(cudacompat_dtype dtype, void *array, int64_t count);

#endif
