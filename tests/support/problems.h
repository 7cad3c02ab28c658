/* A launcher call without its memory: what a test or a benchmark asks for, and its one-line text.
 */
#ifndef TESTS_PROBLEMS_H
#define TESTS_PROBLEMS_H

#include "device_limits.h"
#include "launchers/call.h"

/* The arrays of a call: its inputs, the losses beside a gradient, and its output. */
typedef enum role {
  IN,
  DY,
  MASK,
  ROW_SCALE,
  LENGTHS,
  STATS,
  SLOPES,
  SINKS,
  TARGETS,
  GRADIENT_SCALE,
  OFFSETS,
  LOSSES,
  OUT,
  ROLE_COUNT
} role;

enum { OVER_IN = 1, OVER_DY = 2 };

/* How ragged rows share the axis. */
typedef enum spread {
  UNEVEN,
  EQUAL,
  POWER_LAW,
  ONE_GIANT,
  EMPTY_RUNS,
  GARBAGE, /* offsets that descend or leave the axis */
  SPREAD_COUNT
} spread;

/* Zero is every field's default. Most of them are the option of the same name. */
typedef struct problem {
  cc_operation operation;
  cudacompat_dtype dtype;
  cudacompat_shape shape;
  double scale, softcap;
  int64_t offset[ROLE_COUNT]; /* elements from an aligned address */
  int64_t in_place;           /* OVER_IN or OVER_DY */
  int64_t in_pitch, out_pitch, mask_pitch;
  int64_t heads, queries, mask_type, mask_broadcast;
  int64_t row_scale, lengths, slopes, sinks, gradient_scale; /* whether there are any */
  int64_t causal, causal_offset, f32_output, i32_indices, shards;
  int64_t segments, i32_offsets, spread; /* the rows are ragged if there are segments */
  int64_t pattern, seed;                 /* of the input, in tests */
} problem;

typedef struct problem_text {
  char text[512];
} problem_text;

/* Such as "softmax f16 64x197x1 in_offset=1 scale=0.125 mask=bool". */
problem_text problem_describe(const problem *p);

/* The reverse. On failure, says why on stderr. */
bool problem_parse(const char *text, problem *p);

/* Whether a word that the user typed is this name, in any case and with '-' for '_'. */
bool is_name(const char *word, const char *name);

/* The call on these arrays, each given by its first element. NULL gives a call to plan with. */
cc_call problem_call(const problem *p, void *const arrays[ROLE_COUNT]);

/* Bytes in an element; and from the first element to the end of the last, 0 for an unused array. */
int problem_element_size(const problem *p, role r);
size_t problem_bytes(const problem *p, role r);

/* Lists up to `capacity` row lengths n, from 1 to `longest`, such that the planner takes n + 1 by
 * another kind of config. Returns how many. The problem keeps about its number of elements. */
int planner_thresholds(const problem *p, const cc_limits *limits, int64_t longest, int64_t *lengths,
                       int capacity);

/* The problem with rows of this length, and as many of them as keep its size: at least one. */
problem problem_with_axis(const problem *p, int64_t axis);

/* Whether the operation takes `scale`, and whether all the options that make up a logit. */
bool takes_scale(cc_operation operation);
bool takes_mask(cc_operation operation);
bool takes_f32_output(cc_operation operation, cudacompat_dtype dtype);

/* The type of the output (for statistics, of each half of a pair), the mask and the arithmetic. */
cudacompat_dtype output_dtype(const cc_call *call);
cudacompat_dtype mask_dtype(const cc_call *call);
cudacompat_dtype working_dtype(cudacompat_dtype dtype);

/* One row of an array: `count` elements of `size` bytes, `stride` bytes apart. */
typedef struct span {
  char *first;
  int64_t count, stride;
  int size;
} span;

static inline void *span_at(span s, int64_t index) { return s.first + index * s.stride; }

/* Where one of the cc_row_count() rows lies in each array. Unused arrays get a count of 0. */
typedef struct row {
  int64_t index;
  span of[ROLE_COUNT];
} row;

/* These read the offsets of ragged rows, which must be in host memory. */
row locate_row(const cc_call *call, int64_t index);
int64_t offset_of_row(const cc_call *call, int64_t segment);

/* The call as if all its rows were as long as this one, which is how the reference takes it. */
cc_call call_of_row(const cc_call *call, const row *r);

/* Makes the call through the public API. */
cudacompat_status call_launcher(const cc_call *call);

#endif
