/* Random choices among the valid ways to make a call. */
#ifndef TESTS_DRAW_H
#define TESTS_DRAW_H

#include "elements.h"
#include "problems.h"

/* How many pairs of an operation and a type there are. */
int pair_count(void);

/* A problem with one of those pairs. Any pair_count() consecutive indices give each pair once, and
 * neighbours differ in both the operation and, mostly, the type. */
problem problem_with_pair(int64_t index, cudacompat_shape shape);

/* Whether the operation takes ragged rows. */
bool takes_offsets(cc_operation operation);

/* Sets any options that the operation, type and shape allow. */
void draw_options(problem *p, random_state *random);

/* Sets the offsets of the arrays, whether the call is in place, and the seed of its data. */
void draw_placement(problem *p, random_state *random);

#endif
