/* Configs for rows that are read once, and held on the chip. */
#include "choice.h"

enum { MOST_TILE_LANES = 8, MOST_TILE_PASSES = 32 };

cc_config cc_teams(const cc_choice *c, cc_traversal traversal, int64_t lanes, int64_t cluster) {
  const int warp = c->limits->warp_size;
  lanes = lanes < warp ? cc_power_above(lanes) : cc_round_up(lanes, warp);
  const int64_t threads = cluster > 1 ? lanes : cc_max(CC_SMALL_BLOCK / lanes, 1) * lanes;
  return (cc_config){traversal, (int)threads, (int)lanes, 0, (int)cluster, 1, false};
}

/* How a row's packs or elements are dealt to the threads that hold them. */
typedef struct deal {
  int64_t items;
  int64_t each_in_warp, each, most;
  int fewest_lanes;
} deal;

/* A fuller thread is better than a step through shared memory, or than one that is half idle. */
static int64_t lanes_for(const cc_choice *c, const deal *d) {
  const int warp = c->limits->warp_size;
  const int64_t lean = cc_min(cc_power_below(cc_divide_up(d->items, d->each_in_warp)), warp);
  const int64_t fullest = cc_min(d->most, (lean < warp ? d->each_in_warp : d->each) * 3 / 2);
  if (d->items <= lean * fullest) return lean;
  return lean < warp ? 2 * lean : cc_divide_up(d->items, d->each);
}

static bool hold(const cc_choice *c, cc_traversal traversal, deal d, cc_config *config) {
  if (c->problem->outer * c->problem->inner > CC_MAX_HELD_ROWS) return false;
  d.each_in_warp = cc_min(d.each_in_warp, d.most);
  d.each = cc_min(d.each, d.most);
  int64_t lanes = lanes_for(c, &d);
  const int64_t lone = cc_min(CC_LONE_BLOCK, c->max_threads);
  const bool squeezes = c->size_class < CC_LARGE && d.items <= lone * cc_min(2 * d.each, d.most);
  if (lanes <= lone || squeezes) {
    *config = cc_teams(c, traversal, cc_max(cc_min(lanes, lone), d.fewest_lanes), 1);
    return true;
  }
  const int block = c->size_class == CC_TINY || cc_is_slow(c) ? CC_SMALL_BLOCK : CC_BLOCK;
  const int64_t cluster = cc_min(cc_power_above(cc_divide_up(lanes, block)), c->max_cluster);
  /* Of the largest clusters, a full GPU has room for many only if their blocks are small. */
  const bool is_crowded = cluster == CC_MAX_CLUSTER && c->size_class >= CC_LARGE;
  lanes = cc_min(cc_divide_up(lanes, cluster), is_crowded ? CC_SMALL_BLOCK : CC_BLOCK);
  lanes = cc_max(lanes, cc_divide_up(d.items, cluster * d.most));
  if (lanes > c->max_threads) return false;
  *config = cc_teams(c, traversal, cc_max(lanes, c->limits->warp_size), cluster);
  return true;
}

bool cc_direct_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int each = c->scale->elements[p->elementwise];
  const int in_warp = p->inner == 1 && c->size_class == CC_TINY ? CC_ELEMENT_GROUP : each;
  return !p->shards &&
         hold(c, CC_GUARDED_ELEMENTS, (deal){p->axis, in_warp, each, p->held_elements, 1},
              config) &&
         cc_offsets_fit_an_int(p, config->lanes * config->cluster);
}

bool cc_held_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int64_t packs = p->axis / p->row_pack;
  /* The edges take lanes of their own, and stores of less than a sector are slow. */
  const int fewest_lanes = p->has_edges ? p->row_pack : 1 + (p->elementwise && packs > 1);
  /* The steps for each row cost most where the arithmetic is slow. */
  const int extra = cc_is_slow(c) ? 4 : 0;
  const int each = packs <= (int64_t)CC_FEW_PACKS * CC_BLOCK && p->inputs > 1
                       ? CC_FEW_PACKS
                       : c->scale->packs[p->elementwise] + extra;
  const deal d = {packs, c->scale->warp_packs + extra, each, p->held_packs, fewest_lanes};
  return !p->shards && hold(c, CC_GUARDED_PACKS, d, config);
}

bool cc_tile_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int64_t lanes = cc_power_above(cc_divide_up(p->axis, p->held_elements));
  if (p->axis == 0 || lanes > MOST_TILE_LANES) return false;
  /* A large reduction has no stores to wait for, and gains from more blocks. */
  const int divisor = !p->elementwise && c->size_class >= CC_LARGE ? 2 : p->inputs;
  /* The shortest rows take many passes, which a lone warp makes without waiting for others. */
  const bool is_lone = p->axis * p->size < 8;
  const int64_t team_bytes =
      cc_min(c->scale->tile_bytes / divisor, is_lone ? 64 : INT32_MAX) * lanes;
  const int64_t passes = cc_min(cc_power_below(team_bytes / (p->axis * p->size)), MOST_TILE_PASSES);
  const int threads = is_lone ? c->limits->warp_size : CC_TILE_THREADS;
  const int rows = (int)(threads / lanes * passes);
  *config = (cc_config){CC_TILE, threads, (int)lanes, rows, 1, 1, false};
  cc_plan plan;
  return cc_make_plan(p, c->limits, config, &plan);
}
