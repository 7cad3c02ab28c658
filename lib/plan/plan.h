/* The planner: a pure function of a valid, non-empty call and the device's limits. */
#ifndef CC_PLAN_H
#define CC_PLAN_H

#include <stddef.h>

#include "device_limits.h"
#include "problem.h"

/* The most blocks that share a row. It keeps a team's offsets within 32 bits. */
enum { CC_MAX_SLICES = 2048 };

/* In one launch: HIP refuses a grid that is 2^32 threads wide. */
enum { CC_MAX_GROUPS = UINT32_MAX / CC_MAX_THREADS };

/* The traversals that hold rows number them with an int. */
enum { CC_MAX_HELD_ROWS = INT32_MAX - CC_MAX_THREADS };

typedef enum cc_traversal {
  CC_GUARDED_ELEMENTS, /* rows of any stride, in single elements held in registers */
  CC_TILE,             /* short rows, strided or not: many to a block, through shared memory */
  CC_GUARDED_PACKS,    /* contiguous rows held in registers */
  CC_STREAM_ROWS,      /* contiguous rows of any length */
  CC_STREAM_COLUMNS,   /* strided rows of any length */
  CC_CLAMPED_PACKS, /* contiguous rows of whole packs, a few for each thread, in the fewest steps */
  CC_CLAMPED_ELEMENTS, /* the same in single elements, at any stride */
  CC_TRAVERSAL_COUNT
} cc_traversal;

/* How the work is spread over the GPU. The rest of a plan follows from this. */
typedef struct cc_config {
  cc_traversal traversal;
  int threads;      /* in a block */
  int lanes;        /* threads of a block that share a row; CC_STREAM_COLUMNS works it out */
  int width;        /* CC_TILE, CC_STREAM_COLUMNS: rows that a block takes */
  int cluster;      /* blocks that share a row through shared memory */
  int splits;       /* clusters that share a row through scratch, which takes two launches */
  bool shared_copy; /* keep the input in shared memory for the second pass */
} cc_config;

/* One kernel over a grid of groups x geometry.slices blocks. */
typedef struct cc_step {
  cc_kernel kernel;
  int64_t groups;
  int threads;
  int block_rows; /* the block is threads / block_rows by block_rows */
  int shared_bytes;
  bool follows_partial; /* so it may start before that has ended */
  cc_numbering numbering;
  cc_geometry geometry;
} cc_step;

typedef struct cc_plan {
  int step_count;
  cc_step steps[2];
  size_t scratch_bytes;
} cc_plan;

/* The fastest config that the planner knows. It can always be planned. */
cc_config cc_config_for(const cc_problem *problem, const cc_limits *limits);

/* Works out the launches. False if the config cannot serve the problem on the device. */
bool cc_make_plan(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                  cc_plan *plan);

/* The elements that a thread takes of each step, when a block has `width` columns. */
int cc_column_pack(const cc_problem *problem, int width);

/* Whether either lean traversal can number the elements, and load them its way. */
bool cc_takes_lean(const cc_problem *problem, cc_traversal traversal);

/* Whether a short, unaligned row can be held in half packs, by so few lanes. */
enum { CC_HALF_PACK_LANES = 4 };
bool cc_takes_half_packs(const cc_problem *problem);

/* Whether a team of CC_GUARDED_ELEMENTS can reach all of a slab. */
bool cc_offsets_fit_an_int(const cc_problem *problem, int team);

cc_divider cc_divider_of(int64_t divisor);

#endif
