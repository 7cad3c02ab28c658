/* The arguments and kernels for a reduction over several axes. Both C and device code read this. */
#ifndef CC_ABI_AXES_H
#define CC_ABI_AXES_H

#include <cudacompat/launchers.h>

#include "catalog.h"

enum { CC_MAX_RANK = 8, CC_NARROW_RANK = 3 };

/* One step along a dimension moves `stride` elements in the input, and adds `weight` to the row's
 * number if it is kept, or to the position in the row if it is reduced. A batch that starts at
 * index `full` or later has one step fewer. */
typedef struct cc_wide_dimension {
  int64_t size, stride, weight, full;
  cc_divider by_size;
} cc_wide_dimension;

typedef struct cc_narrow_dimension {
  int size, stride, weight, full;
  cc_int_divider by_size;
} cc_narrow_dimension;

/* The kept dimensions, or the reduced ones, with the fastest in memory first. Most views have few,
 * with numbers that fit an int, which takes a fifth of the instructions. The others are listed as
 * wide. */
typedef struct cc_dimensions {
  int first_wide, wide_count;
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
  int group_shift; /* so many neighbouring lanes, as a power of two, merge in their warp */
  int merge_shift; /* and so many then merge a row's groups, from shared memory */
  int pitch;       /* from one group to the next there; 0 if there is nothing to merge */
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
  CC_SINGLES,      /* one element */
  CC_ROW_PACKS,    /* a pack of one row, for one cell */
  CC_COLUMN_PACKS, /* a pack with an element for each of its cells */
  CC_AXES_KERNEL_COUNT
} cc_axes_kernel;

/* The elements in one access, and the most steps in a batch, for elements of `size` bytes. */
CC_FUNCTION int cc_axes_pack(cc_axes_kernel kernel, int size) {
  return kernel == CC_SINGLES ? 1 : size == 8 ? 2 : 4;
}

CC_FUNCTION int cc_axes_steps(cc_axes_kernel kernel, int size) {
  if (kernel == CC_SINGLES) return size == 8 ? 8 : 16;
  return size == 2 ? 8 : 4;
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
