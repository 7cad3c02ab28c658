/* The arguments and kernels for a reduction over several axes. Both C and device code read this. */
#ifndef CC_ABI_AXES_H
#define CC_ABI_AXES_H

#include <cudacompat/launchers.h>

#include "catalog.h"

enum { CC_MAX_RANK = 8, CC_NARROW_RANK = 3, CC_BATCH_BYTES = 64, CC_MAX_STEPS = 16 };

/* One step along a dimension moves `stride` elements in the input, and adds `weight` to the row's
 * number if it is kept, or to the position in the row if it is reduced. A batch that starts past
 * index `last_full` has one step fewer. */
typedef struct cc_wide_dimension {
  int64_t size, stride, weight, last_full;
  cc_divider by_size;
} cc_wide_dimension;

typedef struct cc_narrow_dimension {
  int size, stride, weight, last_full;
  cc_int_divider by_size;
} cc_narrow_dimension;

/* The kept dimensions, or the reduced ones, with the fastest in memory first. Most views have few,
 * with numbers that fit an int, which takes a fifth of the instructions. The others are listed as
 * wide, and their narrow dimensions add nothing. */
typedef struct cc_dimensions {
  int first_wide, end_wide;
  cc_narrow_dimension narrow[CC_NARROW_RANK];
} cc_dimensions;

/* A batch is what a thread loads at once: a few steps along one reduced dimension. That dimension
 * is listed with only the indices at which a batch starts. */
typedef struct cc_batches {
  int64_t count;         /* in a row */
  int64_t bytes, weight; /* of a step */
  int64_t first_weight;  /* of an element in the fastest reduced dimension */
  int steps;
} cc_batches;

/* A block has geometry.lanes cells for each of geometry.width rows. They are numbered as they lie
 * in memory: `run` lanes of each row in turn, then the next so many. */
typedef struct cc_cells {
  int run;
  cc_small_divider by_run, by_width;
  int group_shift;    /* so many neighbouring lanes, as a power of two, merge in their warp */
  int merge_shift;    /* and so many then merge a row's groups, from shared memory */
  int pitch;          /* from one group to the next there; 0 if there is nothing to merge */
  int state_bytes;    /* of all those, after which come the rows' numbers */
  int64_t row_weight; /* of the fastest kept dimension */
} cc_cells;

typedef struct cc_axes_arguments {
  cc_arguments common;
  cc_cells cells;
  cc_batches batches;
  cc_dimensions kept, reduced;
  cc_wide_dimension wide[CC_MAX_RANK];
} cc_axes_arguments;

/* What a thread loads at each step. */
typedef enum cc_axes_kernel {
  CC_SINGLES,        /* one element */
  CC_ROW_PACKS,      /* a pack of one row, for one cell */
  CC_COLUMN_PACKS,   /* a pack with an element for each of its cells */
  CC_LONG_ROW_PACKS, /* row packs of 8 halves, which only the simplest operations gain from */
  CC_AXES_KERNEL_COUNT
} cc_axes_kernel;

/* The elements in one access. */
CC_FUNCTION int cc_axes_pack(cc_axes_kernel kernel) {
  return kernel == CC_SINGLES ? 1 : kernel == CC_LONG_ROW_PACKS ? 8 : 4;
}

/* The most steps in a batch, for elements of `size` bytes. */
CC_FUNCTION int cc_axes_steps(cc_axes_kernel kernel, int size) {
  const int steps = CC_BATCH_BYTES / size / cc_axes_pack(kernel);
  return steps < CC_MAX_STEPS ? steps : CC_MAX_STEPS;
}

/* Single elements of 32 bits or more keep memory nearly as busy as packs, so only the commonest of
 * those types is worth the code. */
CC_FUNCTION bool cc_has_axes_kernel(cudacompat_dtype dtype, cc_family family, int kernel) {
  const bool is_16_bit = dtype == CUDACOMPAT_F16 || dtype == CUDACOMPAT_BF16;
  if (kernel == CC_LONG_ROW_PACKS) return is_16_bit && (family == CC_TOTAL || family == CC_EXTREME);
  return kernel == CC_SINGLES || is_16_bit || dtype == CUDACOMPAT_F32;
}

#ifdef __cplusplus
extern "C" {
#endif

/* The address to launch a kernel by, or NULL. It takes one cc_axes_arguments. */
const void *cc_find_view_kernel(cudacompat_dtype dtype, cc_family family, int kernel);

#ifdef __cplusplus
}
#endif

#endif
