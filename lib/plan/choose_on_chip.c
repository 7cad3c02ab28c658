/* Configs for rows that are read once, and held on the chip. */
#include "choice.h"

enum { FEW_PACKS = 2, MOST_TILE_PASSES = 32 };

cc_config cc_row_groups(const cc_choice *c, cc_traversal traversal, int64_t lanes,
                        int64_t cluster) {
  const int warp = c->limits->warp_size;
  lanes = lanes < warp ? cc_power_above(lanes) : cc_round_up(lanes, warp);
  const int64_t threads = cluster > 1 ? lanes : cc_max(c->tuning->small_block / lanes, 1) * lanes;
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
  const int64_t narrow = cc_min(cc_power_below(cc_divide_up(d->items, d->each_in_warp)), warp);
  const int64_t fullest = cc_min(d->most, (narrow < warp ? d->each_in_warp : d->each) * 3 / 2);
  if (d->items <= narrow * fullest) return narrow;
  return narrow < warp ? 2 * narrow : cc_divide_up(d->items, d->each);
}

static bool hold(const cc_choice *c, cc_traversal traversal, deal d, cc_config *config) {
  if (c->problem->outer * c->problem->inner > CC_MAX_HELD_ROWS) return false;
  d.each_in_warp = cc_min(d.each_in_warp, d.most);
  d.each = cc_min(d.each, d.most);
  int64_t lanes = lanes_for(c, &d);
  const int64_t lone = cc_min(c->tuning->lone_block, c->max_threads);
  const bool squeezes = c->size_class < CC_LARGE && d.items <= lone * cc_min(2 * d.each, d.most);
  if (lanes <= lone || squeezes) {
    *config = cc_row_groups(c, traversal, cc_max(cc_min(lanes, lone), d.fewest_lanes), 1);
    return true;
  }
  const int64_t block =
      c->size_class == CC_TINY || cc_is_slow(c) ? c->tuning->small_block : c->tuning->block;
  const int64_t cluster = cc_min(cc_power_above(cc_divide_up(lanes, block)), c->max_cluster);
  /* Of the largest clusters, a full GPU has room for many only if their blocks are small. */
  const bool is_crowded = cluster == CC_MAX_CLUSTER && c->size_class >= CC_LARGE;
  lanes =
      cc_min(cc_divide_up(lanes, cluster), is_crowded ? c->tuning->small_block : c->tuning->block);
  lanes = cc_max(lanes, cc_divide_up(d.items, cluster * d.most));
  if (lanes > c->max_threads) return false;
  *config = cc_row_groups(c, traversal, cc_max(lanes, c->limits->warp_size), cluster);
  return true;
}

bool cc_elements_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int64_t each = cc_elements_each(c);
  const int64_t in_warp = p->inner == 1 && c->size_class == CC_TINY ? CC_ELEMENT_GROUP : each;
  return !p->shards &&
         hold(c, CC_GUARDED_ELEMENTS, (deal){p->axis, in_warp, each, c->held_elements, 1},
              config) &&
         p->inner <= INT32_MAX / (p->axis + 2 * (int64_t)config->lanes * config->cluster);
}

bool cc_packs_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int64_t packs = p->axis / p->row_pack;
  /* The edges take lanes of their own, and stores of less than a sector are slow. */
  const int fewest_lanes = p->has_edges ? p->row_pack : 1 + (p->elementwise && packs > 1);
  /* The steps for each row cost most where the arithmetic is slow. */
  const int64_t extra = cc_is_slow(c) ? c->tuning->slow_extra_packs : 0;
  const int64_t each =
      packs <= (int64_t)FEW_PACKS * c->tuning->block && p->inputs > 1
          ? FEW_PACKS
          : (p->elementwise ? c->tuning->writing_packs : c->tuning->reducing_packs)[c->size_class] +
                extra;
  /* The kernel that works each exponential out twice is for long rows alone. */
  const int many = cc_shape_of(p->family, p->size, CC_MANY_PACKS_KERNEL).accesses;
  const deal d = {packs, c->tuning->warp_packs[c->size_class] + extra, each,
                  many ? many : cc_largest_kernel(p, CC_GUARDED_PACKS).accesses, fewest_lanes};
  return !p->shards && hold(c, CC_GUARDED_PACKS, d, config);
}

/* Long rows come nearest to a copy in small blocks whose threads hold all that they can. Softmax of
 * f32 is as fast with fewer packs. */
bool cc_long_rows_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const bool gains = p->size == 2 || !p->elementwise || cc_has(p->family, CC_TARGETS);
  if (c->size_class < CC_LARGE || cc_families[p->family].weight != CC_MEDIUM ||
      p->row_pack != p->pack || p->size == 8 || !gains || p->inner > 1 || p->shards || p->is_cut) {
    return false;
  }
  const int64_t threads =
      cc_divide_up(p->axis / p->pack, cc_largest_kernel(p, CC_GUARDED_PACKS).accesses);
  const int64_t cluster =
      cc_min(cc_power_above(cc_divide_up(threads, c->tuning->small_block * 5 / 4)), c->max_cluster);
  const int64_t lanes = cc_divide_up(threads, cluster);
  if (threads < 2 * c->tuning->small_block - c->limits->warp_size ||
      lanes > (p->elementwise ? c->max_threads : c->tuning->block * 5 / 4))
    return false;
  *config = cc_row_groups(c, CC_GUARDED_PACKS, lanes, cluster);
  return true;
}

bool cc_tile_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  const int64_t lanes = cc_power_above(cc_divide_up(p->axis, c->held_elements));
  if (p->axis == 0 || lanes > c->tuning->tile_lanes) return false;
  /* A large reduction has no stores to wait for, and gains from more blocks. */
  const int divisor = !p->elementwise && c->size_class >= CC_LARGE ? 2 : p->inputs;
  /* The shortest rows take many passes, which a lone warp makes without waiting for others. */
  const bool is_lone = p->axis * p->size < 8;
  const int64_t group_bytes = cc_min(c->tuning->tile_bytes[c->size_class] / divisor,
                                     is_lone ? c->tuning->lone_tile_bytes : INT32_MAX) *
                              lanes;
  const int64_t passes =
      cc_min(cc_power_below(group_bytes / (p->axis * p->size)), MOST_TILE_PASSES);
  const int threads = is_lone ? c->limits->warp_size : CC_TILE_THREADS;
  const int rows = (int)(threads / lanes * passes);
  *config = (cc_config){CC_TILE, threads, (int)lanes, rows, 1, 1, false};
  cc_plan plan;
  return cc_make_plan(p, c->limits, config, &plan);
}
