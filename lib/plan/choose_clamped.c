/* Configs for rows in registers, with clamped loads. */
#include "choice.h"

/* The numbers of elements that a thread may take are fewest, fewest * factor and so on. */
typedef struct shares {
  int64_t fewest, most, factor;
} shares;

/* A small problem wants many threads, and a large one few shuffles for each byte. But a warp's
 * accesses should stay close together, and its stores most of all. */
static shares shares_of_packs(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t packs = p->axis / p->pack;
  const int factor = 4;
  const int64_t most =
      (int64_t)p->pack * (p->is_cut ? 1 : cc_largest_kernel(p, CC_CLAMPED_PACKS).accesses);
  const int cheap_lanes = cc_is_simple(p)                              ? c->limits->warp_size
                          : p->family == CC_ARG_EXTREME && p->size > 2 ? 2 * factor
                                                                       : factor;
  const bool takes_one =
      c->size_class < CC_MIDDLING ||
      (packs <= cheap_lanes && (p->elementwise || packs == cc_power_above(packs)));
  return (shares){takes_one ? p->pack : most, most, factor};
}

static shares shares_of_elements(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const bool is_small = c->size_class < CC_MIDDLING;
  shares s = {CC_ELEMENT_GROUP, cc_largest_kernel(p, CC_CLAMPED_ELEMENTS).accesses, 2};
  if (p->inner > 1) {
    if (c->size_class > CC_TINY) s.fewest = is_small ? 2 * s.fewest : s.most;
  } else if (p->elementwise ? !is_small && p->size == 4 && p->axis > 8
                            : p->size <= (is_small ? 2 : 4)) {
    s.fewest *= 2;
  }
  return s;
}

/* The threads that a row takes, as many as there may be. 0 if it takes more than `limit`. */
static int64_t threads_within(const cc_choice *c, shares s, int64_t limit) {
  for (int64_t each = s.fewest; each <= s.most; each *= s.factor) {
    const int64_t threads = cc_divide_up(c->problem->axis, each);
    if (threads <= limit) return threads;
  }
  return 0;
}

static cc_config in_blocks(const cc_choice *c, cc_traversal traversal, int64_t threads,
                           int64_t block) {
  const int64_t blocks = cc_max(cc_divide_up(threads, block), 1);
  const int lanes = (int)cc_round_up(cc_divide_up(threads, blocks), c->limits->warp_size);
  return (cc_config){traversal, lanes, lanes, 0, (int)blocks, 1, false};
}

/* Each step outwards adds to the chain: from a warp to a block, a cluster and a second launch. */
static bool lay_out(const cc_choice *c, cc_traversal traversal, cc_config *config) {
  const cc_problem *p = c->problem;
  shares s = traversal != CC_CLAMPED_ELEMENTS ? shares_of_packs(c) : shares_of_elements(c);
  int64_t threads = threads_within(c, s, c->limits->warp_size);
  if (threads) {
    *config = cc_row_groups(c, traversal, threads, 1);
    return true;
  }

  if (c->size_class >= CC_MIDDLING) s.fewest = s.most;
  threads = threads_within(c, s, c->tuning->block);
  const bool spreads = c->max_cluster > 1 && 2 * p->outer * p->inner < c->multiprocessors &&
                       (traversal == CC_CLAMPED_ELEMENTS || cc_has(p->family, CC_WRITES_ROWS));
  if (!threads && !spreads)
    threads = threads_within(c, (shares){s.most, s.most, 2}, c->max_threads);
  if (threads) {
    *config = in_blocks(c, traversal, threads, c->max_threads);
    return true;
  }

  const bool is_small = c->size_class < CC_MIDDLING;
  for (int64_t block = c->tuning->small_block; block <= c->max_threads; block *= 2) {
    threads = threads_within(c, s, (int64_t)block * c->max_cluster);
    if (!threads) continue;
    *config = in_blocks(c, traversal, threads, block);
    return is_small ||
           (c->size_class == CC_MIDDLING && (!p->elementwise || cc_has(p->family, CC_TARGETS)) &&
            block <= c->tuning->block);
  }

  const bool is_heavy = cc_families[p->family].weight == CC_HEAVY;
  if (is_heavy || (is_small && c->max_cluster > 1 && p->size < 8)) return false;
  threads = cc_divide_up(p->axis, s.most);
  *config = in_blocks(c, traversal, threads, c->max_threads);
  config->splits = config->cluster;
  config->cluster = 1;
  return true;
}

/* Whether single elements are quicker than the steps that the other traversals take to avoid them.
 * The larger the problem, the fewer loads and empty slots it can afford. */
static bool suits_elements(const cc_choice *c, const cc_config *clamped) {
  const cc_problem *p = c->problem;
  if (p->elementwise && clamped->cluster > 1 && clamped->lanes > c->tuning->block) return false;
  const bool is_narrow = p->size == 2 && p->inner == 1; /* a warp's load is half a line */
  const bool is_absorbed = p->inner == 1 || cc_absorbs_waste(c, clamped);
  if (c->size_class == CC_TINY) return is_absorbed;
  if (c->size_class == CC_SMALL)
    return is_absorbed &&
           (!is_narrow || p->axis <= (p->elementwise ? 2 : 4) * c->tuning->short_row);

  /* Threads with so little to load leave memory idle. */
  if (p->axis * p->size < (c->size_class == CC_MIDDLING ? 8 : 12)) return false;
  if (c->size_class == CC_MIDDLING && is_absorbed && !is_narrow) return true;
  const bool is_full = 8 * p->axis >= 7 * cc_power_above(p->axis);
  if (p->elementwise && p->size > 2)
    return p->axis <= cc_largest_kernel(p, CC_CLAMPED_ELEMENTS).accesses;
  if (p->elementwise) return is_narrow && is_full && p->axis <= 2 * c->tuning->short_row;
  const bool is_cheap = p->size > 2 && p->inner == 1 && !cc_has(p->family, CC_WRITES_ROWS);
  return p->axis <= c->tuning->short_row &&
         (is_full || is_cheap || p->axis <= c->tuning->short_row / 4);
}

bool cc_clamped_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  /* It takes the rows in their own order. */
  if (p->shares_large_mask || p->shards || cc_has(p->family, CC_WIDENS)) return false;
  const cc_traversal traversal = p->is_cut                           ? CC_CUT_PACK
                                 : cc_can_clamp(p, CC_CLAMPED_PACKS) ? CC_CLAMPED_PACKS
                                                                     : CC_CLAMPED_ELEMENTS;
  if (!cc_can_clamp(p, traversal) || !lay_out(c, traversal, config)) return false;
  /* A thread with one pack would spend most of its time finding the mask's row, and merging. */
  const bool is_narrow_and_masked = p->size == 2 && cc_has(p->family, CC_MASKS);
  if (is_narrow_and_masked && c->size_class >= CC_LARGE && config->lanes > c->limits->warp_size)
    return false;
  /* Empty slots and merges cost most where the arithmetic is slow. */
  const bool wastes_steps =
      config->lanes > c->limits->warp_size || 4 * p->axis < 3 * cc_power_above(p->axis);
  if (cc_is_slow(c) && wastes_steps && (p->elementwise || c->size_class >= CC_LARGE)) return false;
  return traversal != CC_CLAMPED_ELEMENTS || suits_elements(c, config);
}
