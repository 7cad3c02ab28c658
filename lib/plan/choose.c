/* Which traversal is fastest. */
#include "choice.h"

const cc_scale cc_scales[] = {[CC_TINY] = {4 * KIB, {4, 2}, 1, {12, 8}, 24, 32, 256},
                              [CC_SMALL] = {24 * KIB, {4, 2}, 2, {16, 8}, 48, 32, 256},
                              [CC_MIDDLING] = {160 * KIB, {5, 4}, 4, {27, 20}, 60, 32, 512},
                              [CC_LARGE] = {2048 * KIB, {6, 4}, 4, {27, 20}, 128, 128, 1024},
                              [CC_VAST] = {INT64_MAX, {6, 4}, 4, {27, 20}, 128, 128, 4096}};

static const int64_t waste_share = 150 * KIB; /* of sectors, that a multiprocessor can absorb */
static const int64_t rows_in_flight = 2048;   /* on a multiprocessor, with a thread for each */
static const int64_t slow_share = 64; /* elements for a thread, where the arithmetic is slow */
static const int few_lanes = 8;

/* How many times over a warp's single accesses touch each sector. */
static int64_t sector_waste(const cc_choice *c, const cc_config *direct) {
  const cc_problem *p = c->problem;
  const int64_t lanes = cc_min(direct->lanes, c->limits->warp_size);
  const int64_t rows = c->limits->warp_size / lanes;
  const int64_t step_bytes = p->inner * p->size;
  if (rows < p->inner) return cc_divide_up(cc_min(CC_SECTOR, step_bytes), rows * p->size);
  return cc_divide_up(cc_min(CC_SECTOR, p->axis * step_bytes), lanes * step_bytes);
}

/* Stores must be of whole sectors, or nearly. */
static bool stores_well(const cc_problem *p, int lanes, int64_t waste) {
  if (p->inner == 2) return waste <= 2 && lanes >= few_lanes;
  return waste == 1 && (p->inner * p->size % CC_SECTOR == 0 || (lanes == 1 && p->size == 2));
}

/* The cache makes up for waste in loads, as long as a warp's sectors are few. */
static bool loads_well(const cc_choice *c, int lanes, int64_t waste) {
  const int64_t step_bytes = c->problem->inner * c->problem->size;
  if (lanes < few_lanes) return true;
  if (waste <= 2) return step_bytes <= 2 * (int64_t)CC_SECTOR;
  return lanes == few_lanes && (step_bytes <= CC_SECTOR || c->size_class < CC_LARGE);
}

/* Waste costs most in stores, and least where the other traversals have long merges. */
bool cc_absorbs_waste(const cc_choice *c, const cc_config *config) {
  int64_t allowed = waste_share * c->multiprocessors;
  if (c->problem->elementwise) allowed /= 4;
  if (c->problem->family == CC_EXTREME_POSITION) allowed *= 2;
  return sector_waste(c, config) <= allowed / cc_max(c->bytes, 1);
}

static bool suits_direct(const cc_choice *c, const cc_config *direct) {
  const cc_problem *p = c->problem;
  /* Threads with so little to load leave memory idle. */
  if (p->axis * p->size <= CC_PACK_BYTES &&
      p->outer * p->inner > rows_in_flight * c->multiprocessors) {
    return false;
  }
  if (cc_absorbs_waste(c, direct)) return true;
  const int64_t waste = sector_waste(c, direct);
  if (direct->cluster > 1 || p->axis <= 2 * (int64_t)CC_ELEMENT_GROUP) return false;
  return p->elementwise ? stores_well(p, direct->lanes, waste)
                        : loads_well(c, direct->lanes, waste);
}

static bool suits_half_packs(const cc_choice *c) {
  const cc_problem *p = c->problem;
  return c->size_class >= CC_SMALL && p->axis > 3 * (int64_t)p->held_elements / 2 &&
         p->outer <= CC_MAX_HELD_ROWS && cc_takes_half_packs(p);
}

/* Packs pay once there are enough for each of the lanes that the edges take. In a tiny problem, a
 * row that one warp takes is quickest with no regard for alignment. */
static bool is_too_short_for_packs(const cc_choice *c) {
  const cc_problem *p = c->problem;
  if (c->size_class == CC_TINY && (p->has_edges || !p->elementwise) &&
      p->axis <= (int64_t)c->scale->elements[p->elementwise] * c->limits->warp_size) {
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
  if (p->family >= CC_PLAIN_SOFTMAX && !p->elementwise) return true;
  if (p->size == 8 && p->elementwise)
    return c->size_class == CC_MIDDLING && p->outer > c->multiprocessors;
  if (held->cluster < CC_LARGE_CLUSTER) return false;
  if (!p->elementwise) return held->lanes > CC_BLOCK;
  /* Shared memory holds twice as much of a 16-bit row as registers, where it is widened. */
  return p->size == 2 && p->inputs == 1 &&
         (c->size_class >= CC_LARGE || held->lanes > CC_LONE_BLOCK || p->output_size > p->size);
}

/* A split reduction that fits in registers takes fewer steps there. */
static cc_config held_if_split(const cc_choice *c, cc_config streamed) {
  const cc_problem *p = c->problem;
  if (streamed.splits == 1 || p->family >= CC_PLAIN_SOFTMAX) return streamed;
  const int64_t block_packs = (int64_t)streamed.lanes * c->scale->packs[0];
  const int64_t splits = cc_max(streamed.splits, cc_divide_up(p->axis / p->row_pack, block_packs));
  if (splits > p->max_splits || splits * p->outer > CC_MAX_SLICES) return streamed;
  return (cc_config){CC_GUARDED_PACKS, streamed.threads, streamed.lanes, 0, 1, (int)splits, false};
}

static cc_config choose_for_rows(const cc_choice *c) {
  const cc_problem *p = c->problem;
  /* Long shares of a row leave few merges, each of which takes exponentials. */
  const int64_t lanes = cc_min(cc_power_below(p->axis / slow_share), c->limits->warp_size);
  if (cc_is_slow(c) && !p->elementwise && lanes >= few_lanes / 2 &&
      p->outer * lanes >= rows_in_flight / 2 * c->multiprocessors) {
    return cc_teams(c, CC_STREAM_ROWS, lanes, 1);
  }
  if (suits_half_packs(c)) return cc_teams(c, CC_GUARDED_PACKS, CC_HALF_PACK_LANES, 1);
  cc_config config;
  if (is_too_short_for_packs(c)) {
    cc_config direct;
    const bool has_direct = cc_direct_config(c, &direct);
    if (has_direct && suits_direct(c, &direct)) return direct;
    if (cc_tile_config(c, &config)) return config;
    if (has_direct && p->axis / p->row_pack < (p->has_edges ? p->row_pack : 1)) return direct;
  }
  if (cc_held_config(c, &config) && !prefers_streaming(c, &config)) return config;
  return held_if_split(c, cc_streamed_config(c));
}

static cc_config choose_for_columns(const cc_choice *c) {
  const cc_problem *p = c->problem;
  cc_config config;
  if (cc_direct_config(c, &config) && suits_direct(c, &config)) return config;
  /* A tile is quick if it is one run of memory, or if its rows are very short. */
  const bool suits_tile =
      p->axis <= 2 * (int64_t)p->held_elements || p->inner * p->size <= CC_SECTOR;
  if (suits_tile && cc_tile_config(c, &config)) return config;
  return cc_columns_config(c);
}

cc_config cc_config_for(const cc_problem *problem, const cc_limits *limits) {
  cc_choice c = {
      .problem = problem,
      .limits = limits,
      .scale = cc_scales,
      .bytes = problem->outer * problem->axis * problem->inner * problem->size,
      .multiprocessors = limits->multiprocessors,
      .max_threads = (int)cc_min(problem->max_threads, limits->max_threads),
      .max_cluster = problem->shards ? 1 : (int)cc_min(limits->max_cluster, CC_MAX_CLUSTER)};
  const int64_t share = c.bytes / c.multiprocessors;
  while (share > c.scale->up_to) ++c.scale;
  c.size_class = (cc_size_class)(c.scale - cc_scales);
  cc_config config;
  if (cc_lone_columns_config(&c, &config) || cc_lean_config(&c, &config)) return config;
  return problem->inner == 1 ? choose_for_rows(&c) : choose_for_columns(&c);
}
