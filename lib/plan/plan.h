/* From a config to the launches: a pure function of the problem and the limits. */
#ifndef CC_PLAN_H
#define CC_PLAN_H

#include <stddef.h>

#include "device_limits.h"
#include "dividers.h"

/* The most blocks that share a row. It keeps the offsets of a row's threads within 32 bits. */
enum { CC_MAX_ROW_BLOCKS = 2048 };

/* In one launch: HIP refuses a grid that is 2^32 threads wide. */
enum { CC_MAX_GROUPS = UINT32_MAX / CC_MAX_THREADS };

/* The traversals that hold rows number them with an int. */
enum { CC_MAX_HELD_ROWS = INT32_MAX - CC_MAX_THREADS };

/* How the work is spread over the GPU. The rest of a plan follows from this. */
typedef struct cc_config {
  cc_traversal traversal;
  int threads;      /* in a block */
  int lanes;        /* threads of a block that share a row; CC_STREAM_COLUMNS works it out */
  int width;        /* CC_TILE, CC_STREAM_COLUMNS: rows that a block takes */
  int cluster;      /* blocks that share a row through shared memory */
  int splits;       /* clusters that share it through scratch; two launches unless cooperative */
  bool shared_copy; /* keep the input in shared memory for the second pass */
} cc_config;

static inline bool cc_same_config(const cc_config *a, const cc_config *b) {
  return a->traversal == b->traversal && a->threads == b->threads && a->lanes == b->lanes &&
         a->width == b->width && a->cluster == b->cluster && a->splits == b->splits &&
         a->shared_copy == b->shared_copy;
}

/* One kernel over a grid of groups x geometry.row_blocks blocks. */
typedef struct cc_step {
  cc_kernel kernel;
  int64_t groups;
  int threads;
  int block_rows; /* the block is threads / block_rows by block_rows */
  int shared_bytes;
  bool follows_partial; /* so it may start before that has ended */
  bool is_cooperative;
  cc_numbering numbering;
  cc_geometry geometry;
} cc_step;

typedef struct cc_plan {
  int step_count;
  cc_step steps[2];
  size_t scratch_bytes;
} cc_plan;

/* Works out the launches. False if the config cannot serve the problem on the device. */
bool cc_make_plan(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                  cc_plan *plan);

/* The second launch of a config that splits its rows. */
bool cc_plan_finish(const cc_problem *problem, const cc_limits *limits, cc_config config,
                    cc_step *step);

/* The traversal's smallest kernel in which a thread holds `elements`, or else its largest. It has
 * no accesses if the problem's family lacks the traversal. */
cc_kernel_shape cc_kernel_for(const cc_problem *problem, cc_traversal traversal, int64_t elements,
                              cc_kernel *kernel);

static inline cc_kernel_shape cc_largest_kernel(const cc_problem *problem, cc_traversal traversal) {
  cc_kernel kernel = CC_KERNEL_COUNT;
  return cc_kernel_for(problem, traversal, INT64_MAX, &kernel);
}

/* The elements that a thread takes of each step, when a block has `width` columns. */
int cc_column_pack(const cc_problem *problem, int width);

/* Whether a clamped traversal can number the elements, and load them its way. */
bool cc_can_clamp(const cc_problem *problem, cc_traversal traversal);

#endif
