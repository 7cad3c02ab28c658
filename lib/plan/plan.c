/* From a config to the launches: grids, shared memory, and what the kernels divide by. */
#include "plan.h"

#include <pthread.h>

enum {
  MAX_WIDTH = 1 << 15, /* keeps a small divider exact */
  BANK_ALIGNED = 64,   /* bytes: a multiple of this puts the steps of a row in the same banks */
  FINISH_THREADS = 256,
  STATES_PER_LANE = 4 /* that a lane loads at once when it merges */
};

/* The catalog by family, size and traversal, each list ending in no accesses. Working it out in
 * every call would take longer than the rest of the plan. */
enum { SIZES = 3, MOST_OF_A_TRAVERSAL = 3 };
static struct listed_kernel {
  cc_kernel kernel;
  cc_kernel_shape shape;
} lists[CC_FAMILY_COUNT][SIZES][CC_TRAVERSAL_COUNT][MOST_OF_A_TRAVERSAL + 1];

static void list_kernels(void) {
  for (int i = 0; i < CC_FAMILY_COUNT * SIZES * CC_KERNEL_COUNT; i++) {
    const int kernel = i % CC_KERNEL_COUNT, size = i / CC_KERNEL_COUNT % SIZES;
    const cc_family family = i / CC_KERNEL_COUNT / SIZES;
    const cc_kernel_shape shape = cc_shape_of(family, 2 << size, kernel);
    struct listed_kernel *end = lists[family][size][shape.traversal];
    while (end->shape.accesses) end++;
    *end = (struct listed_kernel){kernel, shape};
  }
}

cc_kernel_shape cc_kernel_for(const cc_problem *problem, cc_traversal traversal, int64_t elements,
                              cc_kernel *kernel) {
  static pthread_once_t listed = PTHREAD_ONCE_INIT;
  pthread_once(&listed, list_kernels);
  const struct listed_kernel *at = lists[problem->family][problem->size / 4][traversal];
  while (at[1].shape.accesses && (int64_t)at->shape.width * at->shape.accesses < elements) at++;
  *kernel = at->kernel;
  return at->shape;
}

static bool is_power_of_two(int64_t n) { return n > 0 && (n & (n - 1)) == 0; }

static void set_row_threads(cc_geometry *geometry, int lanes, int width) {
  geometry->lanes = lanes;
  geometry->width = width;
  geometry->row_threads = lanes * geometry->row_blocks;
  geometry->by_row_threads = cc_divider_of(geometry->row_threads);
  geometry->by_lanes = cc_small_divider_of(lanes);
  geometry->by_width = cc_small_divider_of(width);
}

static void set_slabs(const cc_problem *problem, int slabs, cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  geometry->slabs = slabs;
  geometry->column_tiles = cc_divide_up(problem->inner, geometry->width);
  geometry->by_column_tiles = cc_divider_of(geometry->column_tiles);
  step->groups = cc_divide_up(problem->outer, slabs) * geometry->column_tiles;
}

/* Room for each thread's `count` accesses, of each input. */
static bool set_shared_copy(const cc_problem *problem, const cc_limits *limits, int64_t count,
                            int access_bytes, cc_step *step) {
  if (count > limits->shared_per_block / access_bytes / step->threads) return false;
  step->geometry.input_bytes = (int)cc_max(count, 1) * access_bytes * step->threads;
  step->shared_bytes += problem->inputs * step->geometry.input_bytes;
  return true;
}

/* A block of lanes x rows threads. */
static bool plan_row_groups(const cc_problem *problem, const cc_limits *limits,
                            const cc_config *config, cc_step *step) {
  const int lanes = config->lanes;
  if (lanes < 1 || config->threads % lanes != 0) return false;
  if (lanes < limits->warp_size ? !is_power_of_two(lanes) : lanes % limits->warp_size != 0)
    return false;
  const int rows = config->threads / lanes;
  if (rows > (config->cluster > 1 ? 1 : UINT8_MAX)) return false;
  set_row_threads(&step->geometry, lanes, rows);
  step->block_rows = rows;
  step->groups = cc_divide_up(problem->outer * problem->inner, rows);
  return true;
}

/* Each element at a contiguous row's edges needs a thread of its own. */
static bool takes_packs(const cc_problem *problem, const cc_step *step, int pack) {
  return problem->inner == 1 &&
         (!problem->has_edges || step->geometry.row_threads >= cc_min(pack - 1, problem->axis));
}

bool cc_can_clamp(const cc_problem *problem, cc_traversal traversal) {
  const int64_t slab = problem->axis * problem->inner;
  if (slab == 0 || problem->outer * slab > INT32_MAX || problem->in_pitch != slab ||
      problem->out_pitch != slab || problem->is_cut != (traversal == CC_CUT_PACK)) {
    return false;
  }
  return traversal == CC_CLAMPED_ELEMENTS ||
         (problem->inner == 1 && problem->alignment == problem->pack && slab % problem->pack == 0);
}

static bool plan_registers(const cc_problem *problem, const cc_limits *limits,
                           const cc_config *config, cc_step *step) {
  const cc_geometry *geometry = &step->geometry;
  const cc_traversal traversal = config->traversal;
  const int64_t rows = problem->outer * problem->inner, axis = problem->axis;
  if (rows > CC_MAX_HELD_ROWS || config->shared_copy || geometry->phase == CC_FINISH ||
      (geometry->phase == CC_PARTIAL && problem->elementwise) ||
      !plan_row_groups(problem, limits, config, step)) {
    return false;
  }
  /* Guarded packs have room for the edges besides. */
  const bool has_edges = traversal == CC_GUARDED_PACKS || traversal == CC_HALF_PACKS ||
                         traversal == CC_COOPERATIVE_PACKS;
  const int pack = has_edges ? cc_largest_kernel(problem, traversal).width : 1;
  const int64_t needed = cc_divide_up(axis & -pack, geometry->row_threads);
  const cc_kernel_shape shape = cc_kernel_for(problem, traversal, needed, &step->kernel);
  const int64_t each = (int64_t)shape.width * shape.accesses;
  if (each < cc_max(needed, 1)) return false;
  step->numbering = (cc_numbering){(int)rows, (int)axis, (int)problem->inner,
                                   cc_int_divider_of((int)problem->inner)};

  if (has_edges) return takes_packs(problem, step, pack);
  if (traversal == CC_GUARDED_ELEMENTS) {
    return problem->inner <= INT32_MAX / (axis + 2 * (int64_t)geometry->row_threads);
  }
  if (!cc_can_clamp(problem, traversal) || step->groups > CC_MAX_GROUPS ||
      geometry->row_blocks != cc_divide_up(axis, each * config->lanes)) {
    return false;
  }
  if (config->lanes <= limits->warp_size) return geometry->row_blocks == 1;
  return traversal != CC_CUT_PACK && step->block_rows == 1;
}

static bool plan_rows(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_step *step) {
  const int pack = cc_kernel_for(problem, config->traversal, 0, &step->kernel).width;
  if (!plan_row_groups(problem, limits, config, step) || !takes_packs(problem, step, pack))
    return false;
  const int64_t packs = cc_divide_up(problem->axis / pack, step->geometry.row_threads);
  return !config->shared_copy ||
         set_shared_copy(problem, limits, packs, pack * problem->size, step);
}

int cc_column_pack(const cc_problem *problem, int width) {
  const int pack = cc_largest_kernel(problem, CC_STREAM_COLUMNS).width;
  /* A block that has every column reads one run, so its packs may straddle steps of the axis. */
  const int64_t run = width == problem->inner ? problem->axis * width : problem->inner | width;
  return problem->alignment >= pack && run % pack == 0 ? pack : 1;
}

/* For a block that merges `lanes` states for each of `width` columns. */
static void plan_column_merge(const cc_problem *problem, const cc_limits *limits, int lanes,
                              int width, cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  set_row_threads(geometry, lanes, width);
  geometry->merge_lanes = (int)cc_power_below(cc_min(step->threads / width, limits->warp_size));
  geometry->by_merge_lanes = cc_small_divider_of(geometry->merge_lanes);
  set_slabs(problem, 1, step);
  geometry->pitch = width | 1;
  const int states = geometry->phase == CC_FINISH ? geometry->splits : lanes;
  geometry->parts =
      (int)cc_max(1, cc_min(step->threads / width / limits->warp_size,
                            cc_divide_up(states, (int64_t)STATES_PER_LANE * limits->warp_size)));
  step->shared_bytes =
      ((1 + geometry->parts * (1 + geometry->cluster)) * width + lanes * geometry->pitch) *
      problem->state_size;
}

static bool plan_columns(const cc_problem *problem, const cc_limits *limits,
                         const cc_config *config, cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  const int width = config->width;
  if (problem->inner == 1 || width < 1 || width > problem->inner) return false;
  const int pack = cc_column_pack(problem, width);
  int lanes = config->threads * pack / width;
  while (lanes * width % pack != 0) --lanes;
  if (lanes == 0) return false;

  cc_kernel_for(problem, CC_STREAM_COLUMNS, pack > 1 ? INT64_MAX : 0, &step->kernel);
  plan_column_merge(problem, limits, lanes, width, step);
  const int64_t steps = cc_divide_up(problem->axis, geometry->row_threads);
  return !config->shared_copy ||
         set_shared_copy(problem, limits, steps, pack * problem->size, step);
}

/* A tile is one run of memory, or one run for each step of the axis. */
static void set_tile_pitch(const cc_problem *problem, cc_geometry *geometry) {
  const int width = geometry->width;
  const int pack = problem->pack;
  geometry->pitch = width;
  const bool would_conflict = geometry->lanes > 1 && width * problem->size % BANK_ALIGNED == 0;
  if (width == problem->inner && !would_conflict) return;
  /* No two runs may share a pack, and each must be aligned as it is in the tensor. */
  const int least = width + pack - 1;
  geometry->pitch = least + (int)((problem->inner - least) & (pack - 1));
  const bool is_aligned = problem->alignment == pack && (problem->inner | width) % pack == 0;
  geometry->windows = is_aligned ? width / pack : (least + pack - 1) / pack;
  geometry->by_windows = cc_small_divider_of(geometry->windows);
}

static bool plan_tile(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  const int lanes = config->lanes;
  if (problem->has_gaps || problem->axis == 0 || geometry->phase != CC_WHOLE ||
      geometry->row_blocks > 1 || config->shared_copy || config->width < 1 ||
      !is_power_of_two(lanes) || lanes > limits->warp_size || config->threads > CC_TILE_THREADS) {
    return false;
  }
  if (problem->axis > (int64_t)lanes * cc_kernel_for(problem, CC_TILE, 0, &step->kernel).accesses)
    return false;
  /* It spreads rows of odd length over all the banks, and would crowd the others into fewer. */
  geometry->interleave = problem->axis % 2 != 0 && problem->inner == 1 && lanes > 1 &&
                         config->threads / limits->warp_size % lanes == 0;
  const int columns = (int)cc_min(config->width, problem->inner);
  set_row_threads(geometry, lanes, columns);
  set_slabs(problem, config->width / columns, step);
  set_tile_pitch(problem, geometry);

  const int64_t elements =
      cc_round_up(geometry->slabs * problem->axis * geometry->pitch, problem->pack) + problem->pack;
  if (elements > limits->shared_per_block) return false;
  geometry->input_bytes = (int)elements * problem->size;
  step->shared_bytes = CC_PACK_BYTES + problem->inputs * geometry->input_bytes;
  geometry->output_offset = CC_PACK_BYTES;
  if (problem->elementwise && !problem->same_phase) {
    geometry->output_offset = step->shared_bytes;
    step->shared_bytes += geometry->input_bytes;
  }
  return true;
}

static bool plan_step(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_phase phase, int partials, cc_step *step) {
  *step = (cc_step){.threads = config->threads,
                    .block_rows = 1,
                    .geometry = {.phase = phase,
                                 .outer = problem->outer,
                                 .inner = problem->inner,
                                 .cluster = config->cluster,
                                 .row_blocks = config->cluster * config->splits,
                                 .splits = partials}};
  const cc_traversal traversal = config->traversal;
  const bool streams_rows = traversal == CC_STREAM_ROWS || traversal == CC_COOPERATIVE_ROWS;
  return (traversal == CC_TILE             ? plan_tile
          : streams_rows                   ? plan_rows
          : traversal == CC_STREAM_COLUMNS ? plan_columns
                                           : plan_registers)(problem, limits, config, step) &&
         step->shared_bytes + CC_STATIC_SHARED <= limits->shared_per_block;
}

/* The second launch has nothing to exchange. With no rows to write it only merges, in one go: a
 * block for each of a few rows, or neighbouring threads for the neighbouring partials of many. */
bool cc_plan_finish(const cc_problem *problem, const cc_limits *limits, cc_config config,
                    cc_step *step) {
  const int partials = config.splits;
  const int lanes = (int)cc_power_above(cc_divide_up(partials, STATES_PER_LANE));
  cc_problem merged = *problem;
  config.splits = problem->elementwise ? partials * config.cluster : 1;
  config.cluster = 1;
  if (problem->elementwise) {
    /* The same blocks write the rows. */
  } else if (problem->inner > 1 &&
             problem->outer * problem->inner > 2 * (int64_t)limits->multiprocessors) {
    config.traversal = CC_STREAM_COLUMNS;
    config.threads = FINISH_THREADS;
    config.width = (int)cc_min(problem->inner, FINISH_THREADS / cc_min(lanes, limits->warp_size));
  } else {
    merged.outer *= merged.inner;
    merged.inner = 1;
    config.traversal = CC_STREAM_ROWS;
    config.threads = config.lanes =
        (int)cc_min(cc_max(lanes, limits->warp_size), problem->max_threads);
  }
  const bool serves = plan_step(&merged, limits, &config, CC_FINISH, partials, step);
  step->follows_partial = true;
  return serves;
}

/* Any block fits on a multiprocessor, so one for each can be resident. Each thread of a block reads
 * at most one slot of its mailbox. */
static bool plan_cooperation(const cc_problem *problem, const cc_limits *limits,
                             const cc_config *config, cc_plan *plan) {
  const int blocks = config->splits, receivers = problem->elementwise ? blocks : 1;
  const int row_bytes = receivers * blocks * cc_slot_bytes(problem->state_size);
  if (!limits->cooperative_launch || problem->outer > limits->multiprocessors / blocks ||
      cc_largest_kernel(problem, config->traversal).accesses == 0 || problem->shards ||
      config->cluster > 1 || config->lanes != config->threads || blocks > config->threads ||
      problem->outer * row_bytes > problem->mailbox_bytes ||
      !plan_step(problem, limits, config, CC_WHOLE, 1, &plan->steps[0])) {
    return false;
  }
  plan->steps[0].is_cooperative = true;
  plan->scratch_bytes = (size_t)(problem->outer * row_bytes);
  return true;
}

bool cc_make_plan(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                  cc_plan *plan) {
  if (config->threads < 1 || config->threads > cc_min(problem->max_threads, limits->max_threads) ||
      config->threads % limits->warp_size != 0 || config->width > MAX_WIDTH ||
      config->cluster < 1 || config->cluster > cc_min(CC_MAX_CLUSTER, limits->max_cluster) ||
      config->splits < 1 || config->splits > CC_MAX_ROW_BLOCKS / config->cluster) {
    return false;
  }
  if (config->shared_copy && (!problem->elementwise || problem->shards)) return false;
  plan->step_count = 1;
  plan->scratch_bytes = 0;

  if (cc_is_cooperative(config->traversal)) return plan_cooperation(problem, limits, config, plan);
  if (problem->shards) {
    return config->cluster == 1 &&
           plan_step(problem, limits, config, CC_FINISH, problem->shards, &plan->steps[0]);
  }
  if (config->splits == 1) return plan_step(problem, limits, config, CC_WHOLE, 1, &plan->steps[0]);

  if (config->splits > problem->max_splits || config->shared_copy) return false;
  plan->step_count = 2;
  plan->scratch_bytes =
      (size_t)(problem->outer * problem->inner * config->splits * problem->state_size);

  return plan_step(problem, limits, config, CC_PARTIAL, config->splits, &plan->steps[0]) &&
         cc_plan_finish(problem, limits, *config, &plan->steps[1]);
}
