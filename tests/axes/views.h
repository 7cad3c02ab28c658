/* A call of cudacompat_reduce_axes() without its memory, for the tests and the benchmark. */
#ifndef TESTS_VIEWS_H
#define TESTS_VIEWS_H

#include "axes/reduce_axes.h"
#include "elements.h"
#include "problems.h"

typedef struct view_problem {
  problem packed; /* the same rows, one after another; its in_offset is that of the storage */
  int rank;
  int64_t sizes[CC_MAX_RANK], strides[CC_MAX_RANK];
  unsigned axes;
} view_problem;

/* Such as "sum f16 8x3x49/0,2/147,1,3 in_offset=1": sizes, reduced dimensions and, unless it is
 * packed, strides. A rank of 0 is "/". On failure the parser says why on stderr. */
problem_text view_describe(const view_problem *v);
bool view_parse(const char *text, view_problem *v);

/* What an array library makes of a tensor of about so many elements by permuting and slicing it.
 * With `is_wild` also flips, broadcasts, overlaps, sizes of 1 and every rank. */
view_problem view_draw(problem packed, int64_t elements, bool is_wild, random_state *random);

cc_layout view_layout(const view_problem *v);

/* Elements in the storage: before the view's first, and in all. */
int64_t view_lead(const view_problem *v);
int64_t view_storage(const view_problem *v);

/* Bytes from the view's first element to this one. */
int64_t view_offset(const view_problem *v, int64_t row_number, int64_t position);

/* Copies a row from the view whose first element is `first`. */
void view_gather(const view_problem *v, int64_t row_number, const char *first, char *packed);

/* Through the public API if `tuning` is NULL. The call's shape is not used. */
cudacompat_status view_call(const view_problem *v, const cc_call *call,
                            const cc_axes_tuning *tuning);

/* How a valid call is run. A plan of no steps stands for that of cudacompat_reduce(). */
typedef struct view_plan {
  cc_axes_call simplified;
  cc_problem problem;
  cc_plan plan;
  cc_axes_arguments arguments;
} view_plan;

view_plan view_plan_of(const view_problem *v, const cc_call *call, const cc_limits *limits,
                       const cc_axes_tuning *tuning);
problem_text view_plan_describe(const view_plan *p);

#endif
