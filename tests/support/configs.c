#include "configs.h"

#include <stdio.h>

#include "elements.h"

typedef struct list {
  cc_problem problem;
  const cc_limits *limits;
  cc_config *configs;
  int count;
  bool drops_hopeless;
} list;

/* Too few threads for the bytes, or too many. */
static bool is_hopeless(const list *l, const cc_step *step) {
  const cc_problem *p = &l->problem;
  const double threads = (double)step->groups * step->geometry.row_blocks * step->threads;
  const double share = (double)(p->outer * p->axis * p->inner * p->size) / threads;
  const double filling = threads / (512.0 * l->limits->multiprocessors);
  return (filling < 0.45 && share > 600) || (filling > 4 && share < 14) ||
         (step->geometry.row_blocks > 1 && (share < 7 || (filling > 6 && share < 50)));
}

static bool add(list *l, cc_config config) {
  cc_plan plan;
  if (l->count == MAX_CONFIGS || !cc_make_plan(&l->problem, l->limits, &config, &plan))
    return false;
  if (l->drops_hopeless && is_hopeless(l, &plan.steps[0])) return false;
  for (int i = 0; i < l->count; ++i) {
    const cc_config *other = &l->configs[i];
    if (cc_same_config(other, &config)) return true;
  }
  l->configs[l->count++] = config;
  return true;
}

static list begin(const cc_call *call, const cc_limits *limits, cc_config *configs) {
  list l = {cc_problem_of(call), limits, configs, 0, false};
  add(&l, cc_choose_config(call, limits));
  return l;
}

static int most_held(const cc_problem *p, cc_traversal traversal) {
  return cc_largest_kernel(p, traversal).accesses;
}

static int fewest_tile_lanes(const cc_problem *p) {
  return (int)cc_min(cc_power_above(cc_divide_up(p->axis, most_held(p, CC_GUARDED_ELEMENTS))),
                     CC_MAX_THREADS);
}

/* The least valid row group of a block that has this many lanes. */
static int row_lanes(const list *l, int64_t lanes) {
  const int warp = l->limits->warp_size;
  lanes = cc_max(lanes, l->problem.has_edges ? l->problem.row_pack : 1);
  return (int)cc_min(lanes < warp ? cc_power_above(lanes) : cc_round_up(lanes, warp),
                     2 * (int64_t)CC_MAX_THREADS);
}

static cc_config rows(cc_traversal traversal, int lanes, int threads, int cluster, int splits) {
  threads = cluster > 1 || lanes > threads ? lanes : threads / lanes * lanes;
  return (cc_config){traversal, threads, lanes, 0, cluster, splits, false};
}

static cc_config guarded_packs(const list *l, int packs, int threads, int cluster) {
  const int64_t lanes =
      cc_divide_up(l->problem.axis / l->problem.row_pack, (int64_t)packs * cluster);
  return rows(CC_GUARDED_PACKS, row_lanes(l, cc_max(lanes, cluster > 1 ? l->limits->warp_size : 1)),
              threads, cluster, 1);
}

static cc_config guarded_elements(const list *l, int elements, int threads, int cluster) {
  const int warp = l->limits->warp_size;
  const int64_t lanes = cc_min(cc_divide_up(l->problem.axis, (int64_t)elements * cluster),
                               2 * (int64_t)CC_MAX_THREADS);
  return rows(CC_GUARDED_ELEMENTS,
              (int)(lanes < warp && cluster == 1 ? cc_power_above(lanes)
                                                 : cc_round_up(cc_max(lanes, 1), warp)),
              threads, cluster, 1);
}

/* With up to so many elements for each thread, and threads in a block. */
static cc_config clamped_loads(const list *l, cc_traversal traversal, int elements, int block) {
  const int warp = l->limits->warp_size;
  const int64_t threads = cc_max(cc_divide_up(l->problem.axis, cc_max(elements, 1)), 1);
  if (threads <= warp) return rows(traversal, (int)cc_power_above(threads), block, 1, 1);
  const int64_t blocks = cc_divide_up(threads, block);
  const int lanes = (int)cc_round_up(cc_divide_up(threads, blocks), warp);
  return rows(traversal, lanes, lanes, (int)cc_min(blocks, CC_MAX_ROW_BLOCKS + 1), 1);
}

static cc_config split_instead(cc_config clustered) {
  clustered.splits = clustered.cluster;
  clustered.cluster = 1;
  return clustered;
}

static cc_config columns(const list *l, int threads, int width, int cluster, int splits) {
  return (cc_config){CC_STREAM_COLUMNS, threads, 0,    (int)cc_min(width, l->problem.inner),
                     cluster,           splits,  false};
}

static cc_config with_shared_copy(cc_config config) {
  config.shared_copy = true;
  return config;
}

/* With a block on each multiprocessor, if the mailboxes have room for so many. */
static void add_cooperative(list *l, cc_config config) {
  config.splits = (int)cc_min(l->limits->multiprocessors / l->problem.outer, config.splits);
  while (config.splits > 1 && !add(l, config)) config.splits--;
}

int configs_of_each_kind(const cc_call *call, const cc_limits *limits, cc_config *configs) {
  list l = begin(call, limits, configs);
  const cc_problem *p = &l.problem;
  const int warp = limits->warp_size;
  const int tile_lanes = fewest_tile_lanes(p);
  add(&l, (cc_config){CC_TILE, warp, tile_lanes, 7, 1, 1, false});
  add(&l, (cc_config){CC_TILE, 2 * warp, 2 * tile_lanes, 96, 1, 1, false});

  /* Keeps a long row from being left to a few threads. */
  const int scale = p->axis > (1 << 16) ? 4 : 1;
  const int splits = (int)cc_min(p->max_splits > 1 ? p->max_splits : 3, cc_max(3, p->axis >> 15));
  const int cluster = (int)cc_min(limits->max_cluster, CC_MAX_CLUSTER);
  if (p->axis > (1 << 24)) {
    add(&l, rows(CC_STREAM_ROWS, 256, 256, 1, splits));
    add(&l, rows(CC_STREAM_ROWS, 256, 256, cluster, 2));
    add(&l, columns(&l, 256, 32, 1, splits));
    add_cooperative(&l, rows(CC_COOPERATIVE_ROWS, 256, 256, 1, 256));
    return l.count;
  }
  add(&l, clamped_loads(&l, CC_CLAMPED_PACKS, p->pack, 3 * warp));
  add(&l, clamped_loads(&l, CC_CUT_PACK, p->pack, 3 * warp));
  add(&l, clamped_loads(&l, CC_CLAMPED_PACKS, p->pack * most_held(p, CC_CLAMPED_PACKS), 2 * warp));
  add(&l, split_instead(clamped_loads(&l, CC_CLAMPED_PACKS,
                                      p->pack * most_held(p, CC_CLAMPED_PACKS), 2 * warp * scale)));
  for (int elements = CC_ELEMENT_GROUP; elements <= most_held(p, CC_CLAMPED_ELEMENTS);
       elements *= 2)
    add(&l, clamped_loads(&l, CC_CLAMPED_ELEMENTS, elements, (elements == 8 ? 4 : 2) * warp));
  add(&l, split_instead(clamped_loads(&l, CC_CLAMPED_ELEMENTS, most_held(p, CC_CLAMPED_ELEMENTS),
                                      2 * warp * scale)));
  add(&l, guarded_elements(&l, most_held(p, CC_GUARDED_ELEMENTS), warp, 1));
  add(&l, guarded_elements(&l, 2, 2 * warp, 1));

  add(&l, guarded_packs(&l, most_held(p, CC_GUARDED_PACKS), warp, 1));
  if (most_held(p, CC_GUARDED_PACKS) > 4) add(&l, guarded_packs(&l, 4, warp, 1));
  add(&l, guarded_packs(&l, 1, 4 * warp, 1));
  add(&l, rows(CC_HALF_PACKS, 4, warp, 1, 1));
  add(&l, rows(CC_GUARDED_PACKS, 2 * warp * scale, warp, 1, splits));
  if (scale == 1) add(&l, rows(CC_STREAM_ROWS, p->pack, warp, 1, 1));
  add(&l, rows(CC_STREAM_ROWS, 2 * warp * scale, 4 * warp, 1, 1));
  add(&l, with_shared_copy(rows(CC_STREAM_ROWS, warp, warp, 1, 1)));
  add(&l, rows(CC_STREAM_ROWS, warp * scale, warp, 1, splits));
  add_cooperative(&l, rows(CC_COOPERATIVE_PACKS, scale == 1 ? 3 * warp : 256, warp, 1, 256));
  add_cooperative(&l, rows(CC_COOPERATIVE_ROWS, warp * scale, warp, 1, 3 * scale));
  add_cooperative(&l, with_shared_copy(rows(CC_COOPERATIVE_ROWS, warp * scale, warp, 1, 256)));
  add(&l, columns(&l, warp * scale, 8, 1, 1));
  add(&l, columns(&l, 3 * warp, 75, 1, 1));
  add(&l, with_shared_copy(columns(&l, 2 * warp, 20, 1, 1)));
  add(&l, columns(&l, warp * scale, 12, 1, splits));
  add(&l, columns(&l, 4 * warp, 2, 1, 1));
  add(&l, columns(&l, warp, warp * cc_column_pack(p, warp), 1, 1));
  if (cluster > 1) {
    add(&l, guarded_elements(&l, 9, warp, 5));
    add(&l, guarded_packs(&l, most_held(p, CC_GUARDED_PACKS), warp, 3));
    add(&l, guarded_packs(&l, 2, warp, cluster));
    add(&l, with_shared_copy(rows(CC_STREAM_ROWS, 4 * warp, warp, cluster, 1)));
    add(&l, rows(CC_STREAM_ROWS, 2 * warp, warp, 2, splits));
    add(&l, with_shared_copy(columns(&l, 4 * warp, 32, cluster, 1)));
    add(&l, columns(&l, 2 * warp, 16, 3, splits));
    add(&l, columns(&l, 8 * warp, 2, 2, 1));
  }
  return l.count;
}

static const int block_sizes[] = {32, 64, 128};

static void add_tiles(list *l) {
  const cc_problem *p = &l->problem;
  const int fewest = fewest_tile_lanes(p);
  const int lanes[] = {fewest, 2 * fewest, 4 * fewest};
  for (int i = 0; i < COUNT_OF(lanes); ++i) {
    for (int j = 0; j < COUNT_OF(block_sizes); ++j) {
      const int groups = block_sizes[j] / lanes[i];
      for (int passes = 1; passes <= 32; passes *= 2) {
        const int64_t bytes = (int64_t)groups * passes * p->axis * p->size;
        if (bytes > (80 << 10) || (passes > 1 && bytes > 200 * (int64_t)block_sizes[j])) break;
        add(l, (cc_config){CC_TILE, block_sizes[j], lanes[i], groups * passes, 1, 1, false});
      }
    }
  }
}

static void add_clamped(list *l, cc_traversal traversal, int elements) {
  for (int block = 2 * l->limits->warp_size; block <= CC_MAX_THREADS; block *= 2) {
    const cc_config config = clamped_loads(l, traversal, elements, block);
    add(l, config);
    if (config.cluster > CC_MAX_CLUSTER / 2) add(l, split_instead(config));
  }
}

/* The config alone and with a shared copy, and split until it has so many threads on the device. */
static void add_streams(list *l, cc_config config, int64_t groups) {
  add(l, config);
  add(l, with_shared_copy(config));
  if (config.cluster > 1 && (config.traversal != CC_STREAM_COLUMNS || config.cluster != 8)) return;
  for (int resident = 256; resident <= 8192; resident *= 2) {
    const int64_t splits =
        (int64_t)resident * l->limits->multiprocessors / config.threads / config.cluster / groups;
    config.splits = (int)cc_min(splits, l->problem.max_splits);
    add(l, config);
    if (config.traversal == CC_STREAM_ROWS)
      add(l, rows(CC_GUARDED_PACKS, config.lanes, config.threads, 1, config.splits));
  }
}

int configs_worth_timing(const cc_call *call, const cc_limits *limits, cc_config *configs) {
  list l = begin(call, limits, configs);
  const cc_problem *p = &l.problem;
  add_clamped(&l, CC_CLAMPED_PACKS, p->pack);
  add_clamped(&l, CC_CUT_PACK, p->pack);
  add_clamped(&l, CC_CLAMPED_PACKS, p->pack * most_held(p, CC_CLAMPED_PACKS));
  for (int elements = 2; elements <= most_held(p, CC_CLAMPED_ELEMENTS); elements *= 2)
    add_clamped(&l, CC_CLAMPED_ELEMENTS, elements);
  l.drops_hopeless = true;
  add_tiles(&l);
  add(&l, rows(CC_HALF_PACKS, 4, 128, 1, 1));
  for (int threads = 128; threads <= CC_MAX_THREADS; threads *= 2) {
    for (int blocks = 8; blocks <= 256; blocks *= 2) {
      const cc_config streamed = rows(CC_COOPERATIVE_ROWS, threads, threads, 1, blocks);
      add_cooperative(&l, rows(CC_COOPERATIVE_PACKS, threads, threads, 1, blocks));
      add_cooperative(&l, streamed);
      add_cooperative(&l, with_shared_copy(streamed));
    }
  }

  for (int cluster = 1; cluster <= CC_MAX_CLUSTER; cluster *= 2) {
    for (int packs = 1; packs <= most_held(p, CC_GUARDED_PACKS); packs += packs < 4 ? 1 : 2) {
      for (int threads = 64; threads <= 256; threads *= 2) {
        add(&l, guarded_packs(&l, packs, threads, cluster));
      }
    }
    for (int elements = 4; elements < 2 * most_held(p, CC_GUARDED_ELEMENTS); elements *= 2) {
      for (int threads = 128; threads <= 256; threads *= 2)
        add(&l, guarded_elements(&l, (int)cc_min(elements, most_held(p, CC_GUARDED_ELEMENTS)),
                                 threads, cluster));
    }
    for (int lanes = cluster > 1 ? 128 : 4; lanes <= CC_MAX_THREADS; lanes *= 2) {
      const cc_config config = rows(CC_STREAM_ROWS, lanes, 128, cluster, 1);
      if (lanes >= 128) add_streams(&l, config, p->outer);
      if (lanes < 128 && p->axis < 2048 * (int64_t)lanes) add(&l, config);
    }
    if (cluster > 1 && p->axis < 256) continue;
    for (int threads = cluster > 1 ? 128 : 64; threads <= CC_MAX_THREADS; threads *= 2) {
      for (int width = (int)cc_min(32 / p->size, p->inner); width <= 1024 && width < 2 * p->inner;
           width *= 2) {
        const cc_config config = columns(&l, threads, width, cluster, 1);
        const int64_t groups = p->outer * cc_divide_up(p->inner, width);
        if (threads >= 256) add_streams(&l, config, groups);
        if (threads < 256 && add(&l, config)) add(&l, with_shared_copy(config));
      }
    }
  }
  return l.count;
}

void config_describe(const cc_config *config, char *text, size_t size) {
  static const char *const names[CC_TRAVERSAL_COUNT] = {
      "clamped_packs",    "cut_pack", "clamped_elements", "guarded_packs",  "half_packs",
      "guarded_elements", "tile",     "stream_rows",      "stream_columns", "cooperative_packs",
      "cooperative_rows"};
  (void)snprintf(text, size, "%s:threads=%d,lanes=%d,width=%d,cluster=%d,splits=%d,shared_copy=%d",
                 names[config->traversal], config->threads, config->lanes, config->width,
                 config->cluster, config->splits, config->shared_copy);
}
