/* All that the planner may know of a call. */
#ifndef CC_PROBLEM_H
#define CC_PROBLEM_H

#include "../../kernels/abi/arguments.h"
#include "../../kernels/abi/catalog.h"

typedef struct cc_problem {
  cc_family family;
  int64_t outer, axis, inner;
  int64_t in_pitch, out_pitch;
  int size;        /* of an input element */
  int output_size; /* of an output element */
  int state_size;
  int inputs;
  int pack;        /* input elements in a pack */
  int row_pack;    /* the same for the traversals of rows, whose packs suit the output */
  int max_threads; /* in a block */

  int alignment;     /* elements, up to a pack, to which every tensor's start is aligned */
  int shards;        /* of statistics that stand in for the first pass, or 0 */
  int max_splits;    /* that the workspace has room for */
  int mailbox_bytes; /* the same, for a cooperative launch */
  bool elementwise;
  bool shares_large_mask; /* so rows are best taken query by query */
  bool is_cut;            /* a causal limit or lengths cut the rows short */
  bool has_gaps;          /* some elements between the first and the last must not be read */
  bool has_edges;         /* some row does not start and end on a pack's boundary */
  bool same_phase;        /* the output's packs line up with those of the first input */
} cc_problem;

static inline int64_t cc_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t cc_max(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t cc_divide_up(int64_t n, int64_t d) { return n / d + (n % d != 0); }
static inline int64_t cc_round_up(int64_t n, int64_t d) { return cc_divide_up(n, d) * d; }

/* The least power of two that is at least n, and the greatest that is at most n; 1 below 1. */
static inline int64_t cc_power_above(int64_t n) {
  return n <= 1 ? 1 : INT64_C(2) << (63 - __builtin_clzll((uint64_t)n - 1));
}
static inline int64_t cc_power_below(int64_t n) { return cc_power_above(n / 2 + 1); }

#endif
