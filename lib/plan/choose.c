/* Which traversal is fastest. */
#include "choice.h"

/* How many times over a warp's single accesses touch each sector. */
static int64_t sector_waste(const cc_choice *c, const cc_config *elements) {
  const cc_problem *p = c->problem;
  const int64_t lanes = cc_min(elements->lanes, c->limits->warp_size);
  const int64_t rows = c->limits->warp_size / lanes;
  const int64_t step_bytes = p->inner * p->size;
  if (rows < p->inner) return cc_divide_up(cc_min(CC_SECTOR, step_bytes), rows * p->size);
  return cc_divide_up(cc_min(CC_SECTOR, p->axis * step_bytes), lanes * step_bytes);
}

/* Stores must be of whole sectors, or nearly. */
static bool stores_well(const cc_choice *c, int lanes, int64_t waste) {
  const cc_problem *p = c->problem;
  if (p->inner == 2) return waste <= 2 && lanes >= c->tuning->few_lanes;
  return waste == 1 && (p->inner * p->size % CC_SECTOR == 0 || (lanes == 1 && p->size == 2));
}

/* The cache makes up for waste in loads, as long as a warp's sectors are few. */
static bool loads_well(const cc_choice *c, int lanes, int64_t waste) {
  const int64_t step_bytes = c->problem->inner * c->problem->size;
  if (lanes < c->tuning->few_lanes) return true;
  if (waste <= 2) return step_bytes <= 2 * (int64_t)CC_SECTOR;
  return lanes == c->tuning->few_lanes && (step_bytes <= CC_SECTOR || c->size_class < CC_LARGE);
}

/* Waste costs most in stores, and least where the other traversals have long merges. */
bool cc_absorbs_waste(const cc_choice *c, const cc_config *config) {
  int64_t allowed = c->tuning->waste_share * c->multiprocessors;
  if (c->problem->elementwise) allowed /= 4;
  if (c->problem->family == CC_ARG_EXTREME) allowed *= 2;
  return sector_waste(c, config) <= allowed / cc_max(c->bytes, 1);
}

static bool suits_guarded_elements(const cc_choice *c, const cc_config *elements) {
  const cc_problem *p = c->problem;
  /* Threads with so little to load leave memory idle. */
  if (p->axis * p->size <= CC_PACK_BYTES &&
      p->outer * p->inner > c->tuning->rows_in_flight * c->multiprocessors) {
    return false;
  }
  if (cc_absorbs_waste(c, elements)) return true;
  const int64_t waste = sector_waste(c, elements);
  if (elements->cluster > 1 || p->axis <= 2 * (int64_t)CC_ELEMENT_GROUP) return false;
  return p->elementwise ? stores_well(c, elements->lanes, waste)
                        : loads_well(c, elements->lanes, waste);
}

static bool suits_half_packs(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const cc_kernel_shape half = cc_shape_of(p->family, p->size, CC_HALF_PACKS_KERNEL);
  return c->size_class >= CC_SMALL && p->axis > 3 * (int64_t)c->held_elements / 2 &&
         p->outer <= CC_MAX_HELD_ROWS && p->has_edges &&
         p->axis / half.width <= (int64_t)half.accesses * half.width;
}

/* Packs pay once there are enough for each of the lanes that the edges take. In a tiny problem, a
 * row that one warp takes is quickest with no regard for alignment. */
static bool is_too_short_for_packs(const cc_choice *c) {
  const cc_problem *p = c->problem;
  if (c->size_class == CC_TINY && (p->has_edges || !p->elementwise) &&
      p->axis <= cc_elements_each(c) * c->limits->warp_size) {
    return true;
  }
  const int64_t packs = c->size_class < CC_LARGE ? p->row_pack : p->row_pack * 3 / 2;
  return p->axis / p->row_pack < (p->has_edges ? cc_max(packs, 4) : 2);
}

/* Whether a row that a cluster could hold is better streamed. */
static bool prefers_streaming(const cc_choice *c, const cc_config *held) {
  const cc_problem *p = c->problem;
  if (c->size_class < CC_MIDDLING || held->cluster == 1) return false;
  /* Each thread's exponentials for the merge would rival those for the row. */
  if (cc_has(p->family, CC_WRITES_ROWS) && !p->elementwise) return true;
  if (p->size == 8 && p->elementwise)
    return c->size_class == CC_MIDDLING && p->outer > c->multiprocessors;
  if (held->cluster < c->tuning->large_cluster) return false;
  if (!p->elementwise) return held->lanes > c->tuning->block;
  /* Shared memory holds twice as much of a 16-bit row as registers, where it is widened. */
  return p->size == 2 && p->inputs == 1 &&
         (c->size_class >= CC_LARGE || held->lanes > c->tuning->lone_block ||
          p->output_size > p->size);
}

/* A split reduction that fits in registers takes fewer steps there. */
static cc_config held_if_split(const cc_choice *c, cc_config streamed) {
  const cc_problem *p = c->problem;
  if (streamed.splits == 1 || cc_has(p->family, CC_WRITES_ROWS)) return streamed;
  const int64_t block_packs = (int64_t)streamed.lanes * c->tuning->reducing_packs[c->size_class];
  const int64_t splits = cc_max(streamed.splits, cc_divide_up(p->axis / p->row_pack, block_packs));
  if (splits > p->max_splits || splits * p->outer > CC_MAX_ROW_BLOCKS) return streamed;
  return (cc_config){CC_GUARDED_PACKS, streamed.threads, streamed.lanes, 0, 1, (int)splits, false};
}

static cc_config choose_for_rows(const cc_choice *c) {
  const cc_problem *p = c->problem;
  /* Long shares of a row leave few merges, each of which takes exponentials. */
  const int64_t lanes =
      cc_min(cc_power_below(p->axis / c->tuning->slow_share), c->limits->warp_size);
  if (cc_is_slow(c) && !p->elementwise && lanes >= c->tuning->few_lanes / 2 &&
      p->outer * lanes >= c->tuning->rows_in_flight / 2 * c->multiprocessors) {
    return cc_row_groups(c, CC_STREAM_ROWS, lanes, 1);
  }
  if (suits_half_packs(c)) return cc_row_groups(c, CC_HALF_PACKS, 4, 1);
  cc_config config;
  if (is_too_short_for_packs(c)) {
    cc_config elements;
    const bool has_elements = cc_elements_config(c, &elements);
    if (has_elements && suits_guarded_elements(c, &elements)) return elements;
    if (cc_tile_config(c, &config)) return config;
    if (has_elements && p->axis / p->row_pack < (p->has_edges ? p->row_pack : 1)) return elements;
  }
  if (cc_packs_config(c, &config) && !prefers_streaming(c, &config)) return config;
  return held_if_split(c, cc_rows_config(c));
}

static cc_config choose_for_columns(const cc_choice *c) {
  const cc_problem *p = c->problem;
  cc_config config;
  if (cc_elements_config(c, &config) && suits_guarded_elements(c, &config)) return config;
  /* A tile is quick if it is one run of memory, or if its rows are very short. */
  const bool suits_tile =
      p->axis <= 2 * (int64_t)c->held_elements || p->inner * p->size <= CC_SECTOR;
  if (suits_tile && cc_tile_config(c, &config)) return config;
  return cc_columns_config(c);
}

cc_config cc_choose(const cc_problem *problem, const cc_limits *limits, const cc_tuning *tuning,
                    cc_plan *plan) {
  cc_choice c = {
      .problem = problem,
      .limits = limits,
      .tuning = tuning,
      .bytes = problem->outer * problem->axis * problem->inner * problem->size,
      .multiprocessors = limits->multiprocessors,
      .held_elements = cc_shape_of(problem->family, problem->size, CC_ELEMENTS_KERNEL).accesses,
      .max_threads = (int)cc_min(problem->max_threads, limits->max_threads),
      .max_cluster = problem->shards ? 1 : (int)cc_min(limits->max_cluster, CC_MAX_CLUSTER)};
  const int64_t share = c.bytes / c.multiprocessors;
  while (c.size_class < CC_VAST && share > tuning->up_to[c.size_class]) ++c.size_class;
  cc_config config;
  if ((cc_lone_columns_config(&c, &config) || cc_long_rows_config(&c, &config) ||
       cc_clamped_config(&c, &config)) &&
      cc_make_plan(problem, limits, &config, plan)) {
    return config;
  }
  config = problem->inner == 1 ? choose_for_rows(&c) : choose_for_columns(&c);
  if (!cc_make_plan(problem, limits, &config, plan)) plan->step_count = 0;
  return config;
}
