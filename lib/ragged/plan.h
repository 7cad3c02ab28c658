/* Choosing a config for ragged rows, and planning it. Both go by the sizes alone: the host never
 * reads the offsets. */
#ifndef CC_RAGGED_PLAN_H
#define CC_RAGGED_PLAN_H

#include "../../kernels/abi/ragged.h"
#include "cudacompat/launchers.h"
#include "device_limits.h"
#include "plan/problem.h"

typedef struct cc_ragged_problem {
  cc_problem tensor; /* its axis is all the steps */
  int64_t segments;
  bool is_integer;
} cc_ragged_problem;

/* The terms are those of kernels/abi/ragged.h. */
typedef struct cc_ragged_config {
  cc_ragged_kernel kernel;
  int threads;
  int spans;                                  /* narrow: in a chunk */
  int batch_shift, scanned_rows, window_rows; /* narrow, as are the next three */
  int lead, first_prefetched;
  bool searches_first;
  int lane_threads, chunks; /* wide, as are the next four */
  int row_weight, uncut;
  int tile_rows, tile_steps;
  int map_threads;
  bool merges_apart; /* cut rows are written by a third launch */
} cc_ragged_config;

typedef struct cc_ragged_launch {
  cc_ragged_kernel kernel;
  cc_ragged ragged; /* without its pointers */
  int blocks;       /* for each group of columns */
  int shared_bytes;
} cc_ragged_launch;

typedef struct cc_ragged_plan {
  cc_ragged_launch launches[3];
  int launch_count;
  size_t heads, tails, scratch_bytes; /* the cuts come first */
} cc_ragged_plan;

/* Whose kernel of this kind the problem takes. */
cc_family cc_ragged_family(const cc_ragged_problem *problem, cc_ragged_kernel kernel);

/* Whether there is such a first kernel for the problem's type, and it can read the problem's steps.
 */
bool cc_ragged_kernel_serves(const cc_ragged_problem *problem, cc_ragged_kernel kernel);

/* The scratch that any plan for this shape keeps within. */
size_t cc_ragged_scratch_bytes(cudacompat_shape shape);

/* The most chunks that the scratch has room for, if rows are cut; perhaps 0. */
int cc_ragged_room(const cc_problem *tensor);

cc_ragged_config cc_choose_ragged(const cc_ragged_problem *problem, const cc_limits *limits);

/* False if the config cannot serve. */
bool cc_plan_ragged(const cc_ragged_problem *problem, const cc_limits *limits,
                    const cc_ragged_config *config, cc_ragged_plan *plan);

#endif
