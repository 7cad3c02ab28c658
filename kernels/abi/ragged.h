/* What the host hands to the kernels of ragged rows, and which kernels there are.
 *
 * A step is one position along the axis: `inner` elements. The first launch divides the steps into
 * chunks. A row that lies in several is cut: each of its pieces leaves a state for a later launch.
 */
#ifndef CC_RAGGED_H
#define CC_RAGGED_H

#include <cudacompat/launchers.h>

#include "catalog.h"

enum {
  CC_RAGGED_THREADS = 256,    /* at most */
  CC_LINE_BYTES = 128,        /* by which a copy in shared memory may be shifted */
  CC_WIDEST_LANE = 32,        /* threads */
  CC_SPAN_STEPS = 15,         /* that a thread takes of narrow rows; odd, against bank conflicts */
  CC_LONGEST_CHUNK = 1 << 28, /* along the path of wide rows, so that a chunk counts in ints */
  CC_MERGED_CUTS = 32,        /* by one block */
  CC_CUT_THREADS = CC_RAGGED_THREADS / CC_MERGED_CUTS /* there, for the columns of each cut */
};

typedef enum cc_ragged_kernel {
  CC_FLAT_KERNEL,          /* steps of one element, which go through shared memory */
  CC_NARROW_KERNEL,        /* the same for a few elements */
  CC_WIDE_PACKS_KERNEL,    /* steps of whole, aligned packs */
  CC_WIDE_ELEMENTS_KERNEL, /* any steps */
  CC_MERGE_CUTS_KERNEL,    /* gives each cut row's result, or leaves its total for the next */
  CC_MAP_CUTS_KERNEL,      /* writes the cut rows */
  CC_RAGGED_KERNEL_COUNT
} cc_ragged_kernel;

/* The kernel for any steps serves every problem. The library has room for the others only where
 * they gain most. The scaled softmax stands in for a plain or wide one that is missing. */
CC_FUNCTION bool cc_has_ragged_kernel(cc_family family, int size, bool is_integer,
                                      cc_ragged_kernel kernel) {
  const bool writes_rows = cc_has(family, CC_WRITES_ROWS);
  if ((writes_rows && is_integer) || cc_has(family, CC_MASKS | CC_TARGETS) ||
      !cc_family_exists(family, size))
    return false;
  if (family == CC_PLAIN_SOFTMAX)
    return size == 4 && (kernel <= CC_NARROW_KERNEL || kernel == CC_MAP_CUTS_KERNEL);
  const bool is_common = (family == CC_TOTAL || family == CC_EXTREME) && size < 8 && !is_integer;
  switch (kernel) {
    case CC_FLAT_KERNEL:
    case CC_WIDE_PACKS_KERNEL:
      return is_common;
    case CC_NARROW_KERNEL:
      return size < 8;
    case CC_MERGE_CUTS_KERNEL:
      return family != CC_WIDE_SOFTMAX;
    default:
      return kernel != CC_MAP_CUTS_KERNEL || writes_rows;
  }
}

/* The columns that a thread takes. */
CC_FUNCTION int cc_ragged_pack(cc_ragged_kernel kernel) {
  return kernel == CC_WIDE_PACKS_KERNEL ? 4 : 1;
}

/* The row that a chunk's start cuts. */
typedef struct __attribute__((aligned(16))) cc_cut {
  int64_t row;
  int64_t begin, end; /* of the row; or if rows are written, of the part that this cut stands for */
  int first_chunk, last_chunk; /* that have pieces of it; equal if no row is cut */
} cc_cut;

/* A lane is the neighbouring threads of a warp that take a block's columns of the same steps. */
typedef struct cc_lanes {
  int threads, per_warp, count;
  cc_small_divider by_threads, by_per_warp;
  cc_int_divider by_count;
} cc_lanes;

/* Here and below, arrays are given in bytes into shared memory. */
typedef struct cc_narrow {
  int chunk_steps;
  cc_int_divider by_chunk_steps;
  int batch_shift, later_batches; /* a block takes rows of one batch of 2^batch_shift */
  int scanned_rows;               /* so many are read sooner than searched */
  int window_rows;                /* whose offsets fit in shared memory */
  int rows_in_chunk;              /* on average */
  bool searches_first;            /* so that the search need not wait behind the copies */
  int lead, first_prefetched;     /* a block prefetches the chunk so far ahead, from that one on */
  int offsets, states, inputs[2], output;
} cc_narrow;

typedef struct cc_wide {
  cc_divider by_chunks;
  int row_weight;            /* the steps that a row adds to the path */
  int uncut;                 /* no row of up to so many steps is cut */
  int tile_rows, tile_steps; /* at most; a row of more steps is a tile by itself */
  int prefetched_rows;       /* whose offsets each block prefetches */
  int starts, totals, warp_states;
} cc_wide;

typedef struct cc_ragged {
  const void *offsets;
  int64_t segments, inner;
  int offset_words; /* of 32 bits */
  int threads;
  cc_lanes lanes;
  int width;           /* the columns of a block */
  int64_t first_group; /* of so many columns: what blockIdx.y 0 stands for */
  int chunks;
  bool is_merged;      /* a cut row's total has replaced the state of its first piece */
  cc_cut *cuts;        /* one for each chunk, or NULL if no row can be cut */
  void *heads, *tails; /* chunks x inner states: of a chunk's first row and of its last, if cut */
  union {
    cc_narrow narrow;
    cc_wide wide;
  };
} cc_ragged;

typedef struct cc_ragged_arguments {
  cc_ragged ragged;
  cc_arguments common;
} cc_ragged_arguments;

#ifdef __cplusplus
extern "C" {
#endif

/* The address to launch a kernel by, or NULL. It takes one cc_ragged_arguments. All the types of a
 * family are in one file, where their code compresses best. */
typedef const void *cc_ragged_finder(cudacompat_dtype dtype, cc_family family,
                                     cc_ragged_kernel kernel);

cc_ragged_finder cc_ragged_reduction_kernel, cc_ragged_softmax_kernel;

#ifdef __cplusplus
}
#endif

#endif
