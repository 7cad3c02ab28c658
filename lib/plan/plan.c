/* From a config to the launches: grids, shared memory, and what the kernels divide by. */
#include "plan.h"

enum {
  MAX_WIDTH = 1 << 15, /* keeps a small divider exact */
  BANK_ALIGNED = 64,   /* bytes: a multiple of this puts the steps of a row in the same banks */
  FINISH_THREADS = 256,
  STATES_PER_LANE = 4 /* that a lane loads at once when it merges */
};

cc_divider cc_divider_of(int64_t divisor) {
  __extension__ typedef unsigned __int128 wide;
  const int shift = __builtin_ctzll((uint64_t)cc_power_above(divisor));
  return (cc_divider){(uint64_t)(((wide)1 << (63 + shift)) / (uint64_t)divisor) + 1, shift};
}

static cc_small_divider small_divider_of(int divisor) {
  return (cc_small_divider){(UINT32_C(1) << 31) / (uint32_t)divisor + 1};
}

static cc_int_divider int_divider_of(int divisor) {
  const int shift = __builtin_ctzll((uint64_t)cc_power_above(divisor));
  return (cc_int_divider){(uint32_t)((UINT64_C(1) << (31 + shift)) / (uint64_t)divisor) + 1, shift};
}

static bool rows_fit_an_int(const cc_problem *problem) {
  return problem->outer * problem->inner <= CC_MAX_HELD_ROWS;
}

static bool is_power_of_two(int64_t n) { return n > 0 && (n & (n - 1)) == 0; }

static void set_team(cc_geometry *geometry, int lanes, int width) {
  geometry->lanes = lanes;
  geometry->width = width;
  geometry->team = lanes * geometry->slices;
  geometry->by_team = cc_divider_of(geometry->team);
  geometry->by_lanes = small_divider_of(lanes);
  geometry->by_width = small_divider_of(width);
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

static bool plan_teams(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                       cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  const int lanes = config->lanes;
  if (lanes < 1 || config->threads % lanes != 0) return false;
  if (lanes < limits->warp_size ? !is_power_of_two(lanes) : lanes % limits->warp_size != 0)
    return false;
  if (geometry->cluster > 1 && lanes != config->threads) return false;
  const int rows = config->threads / lanes;
  if (rows > UINT8_MAX) return false;
  set_team(geometry, lanes, rows);
  step->block_rows = rows;
  geometry->warps = lanes / limits->warp_size;
  step->shared_bytes = (rows * geometry->warps + geometry->cluster) * problem->state_size;
  step->groups = cc_divide_up(problem->outer * problem->inner, rows);
  if (rows_fit_an_int(problem)) {
    step->numbering = (cc_numbering){(int)(problem->outer * problem->inner), (int)problem->axis,
                                     (int)problem->inner, int_divider_of((int)problem->inner)};
  }
  return true;
}

bool cc_offsets_fit_an_int(const cc_problem *problem, int team) {
  return problem->inner <= INT32_MAX / (problem->axis + 2 * (int64_t)team);
}

static bool plan_direct(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                        cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  if (geometry->phase != CC_WHOLE || config->shared_copy ||
      !plan_teams(problem, limits, config, step))
    return false;
  step->kernel = CC_KERNEL_DIRECT;
  if (!rows_fit_an_int(problem)) return false;
  return problem->axis <= (int64_t)problem->held_elements * geometry->team &&
         cc_offsets_fit_an_int(problem, geometry->team);
}

bool cc_takes_lean(const cc_problem *problem, cc_traversal traversal) {
  const int64_t slab = problem->axis * problem->inner;
  if (slab == 0 || problem->outer * slab > INT32_MAX || problem->shards ||
      problem->in_pitch != slab || problem->out_pitch != slab ||
      problem->row_pack != problem->pack) {
    return false;
  }
  if (traversal == CC_CLAMPED_ELEMENTS) return !problem->is_ragged;
  return problem->inner == 1 && problem->alignment == problem->pack && slab % problem->pack == 0;
}

static bool plan_lean(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_step *step) {
  const cc_geometry *geometry = &step->geometry;
  if (!cc_takes_lean(problem, config->traversal) || !rows_fit_an_int(problem) ||
      config->shared_copy || !plan_teams(problem, limits, config, step) ||
      step->groups > CC_MAX_GROUPS || (geometry->phase != CC_WHOLE && problem->elementwise)) {
    return false;
  }
  const int64_t needed = cc_divide_up(problem->axis, geometry->team);
  int64_t each = 0; /* elements */
  if (config->traversal == CC_CLAMPED_PACKS) {
    const bool takes_one = needed <= problem->pack;
    each = takes_one ? problem->pack : problem->pack * problem->lean_packs;
    step->kernel = problem->is_ragged ? CC_KERNEL_LEAN_CUT
                   : takes_one        ? CC_KERNEL_LEAN_1_PACK
                                      : CC_KERNEL_LEAN_4_PACKS;
  } else {
    each = cc_min(cc_max(cc_power_above(needed), CC_ELEMENT_GROUP), problem->lean_elements);
    step->kernel = each == 4   ? CC_KERNEL_LEAN_4_ELEMENTS
                   : each == 8 ? CC_KERNEL_LEAN_8_ELEMENTS
                               : CC_KERNEL_LEAN_16_ELEMENTS;
  }
  if (geometry->slices != cc_divide_up(problem->axis, each * config->lanes)) return false;
  if (geometry->warps <= 1) return geometry->slices == 1;
  step->shared_bytes = CC_LEAN_STATES_OFFSET + geometry->cluster * problem->state_size;
  return !problem->is_ragged && step->block_rows == 1;
}

bool cc_takes_half_packs(const cc_problem *problem) {
  return problem->size == 2 && problem->family < CC_PLAIN_SOFTMAX && problem->has_edges &&
         problem->axis / (problem->row_pack / 2) <= (int64_t)CC_HALF_PACKS * CC_HALF_PACK_LANES;
}

static bool plan_rows(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  if (problem->inner != 1 || !plan_teams(problem, limits, config, step)) return false;
  const int team = geometry->team;
  if (config->traversal == CC_GUARDED_PACKS && team == CC_HALF_PACK_LANES &&
      cc_takes_half_packs(problem)) {
    step->kernel = CC_KERNEL_HELD_HALF_PACKS;
    return geometry->phase == CC_WHOLE && rows_fit_an_int(problem) && !config->shared_copy;
  }
  /* Each element at a row's edge needs a thread of its own. */
  if (problem->has_edges && team < cc_min(problem->row_pack - 1, problem->axis)) return false;

  const int64_t packs = cc_divide_up(problem->axis / problem->row_pack, team);
  if (config->traversal == CC_GUARDED_PACKS) {
    step->kernel = packs <= CC_FEW_PACKS ? CC_KERNEL_HELD_FEW_PACKS : CC_KERNEL_HELD_ROWS;
    return (geometry->phase == CC_WHOLE || !problem->elementwise) && rows_fit_an_int(problem) &&
           packs <= problem->held_packs && !config->shared_copy;
  }
  step->kernel = CC_KERNEL_STREAMED_ROWS;
  return !config->shared_copy ||
         set_shared_copy(problem, limits, packs, problem->row_pack * problem->size, step);
}

int cc_column_pack(const cc_problem *problem, int width) {
  const int pack = CC_COLUMN_PACK(problem->size);
  /* A block that has every column reads one run, so its packs may straddle steps of the axis. */
  const int64_t run = width == problem->inner ? problem->axis * width : problem->inner | width;
  return problem->alignment >= pack && run % pack == 0 ? pack : 1;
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

  set_team(geometry, lanes, width);
  geometry->merge_lanes = (int)cc_power_below(cc_min(config->threads / width, limits->warp_size));
  geometry->by_merge_lanes = small_divider_of(geometry->merge_lanes);
  set_slabs(problem, 1, step);
  geometry->pitch = width | 1;

  step->kernel = pack > 1 ? CC_KERNEL_PACKED_COLUMNS : CC_KERNEL_SINGLE_COLUMNS;
  const int states = geometry->phase == CC_FINISH ? geometry->splits : lanes;
  geometry->parts =
      (int)cc_max(1, cc_min(config->threads / width / limits->warp_size,
                            cc_divide_up(states, (int64_t)STATES_PER_LANE * limits->warp_size)));
  step->shared_bytes =
      ((1 + geometry->parts * (1 + geometry->cluster)) * width + lanes * geometry->pitch) *
      problem->state_size;
  const int64_t steps = cc_divide_up(problem->axis, geometry->team);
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
  geometry->by_windows = small_divider_of(geometry->windows);
}

static bool plan_tile(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                      cc_step *step) {
  cc_geometry *geometry = &step->geometry;
  const int lanes = config->lanes;
  if (problem->has_gaps || problem->row_pack != problem->pack || problem->axis == 0 ||
      geometry->phase != CC_WHOLE || geometry->slices > 1 || config->shared_copy ||
      config->width < 1 || !is_power_of_two(lanes) || lanes > limits->warp_size ||
      config->threads > CC_TILE_THREADS) {
    return false;
  }
  if (problem->axis > (int64_t)lanes * problem->held_elements) return false;
  /* It spreads rows of odd length over all the banks, and would crowd the others into fewer. */
  geometry->interleave = problem->axis % 2 != 0 && problem->inner == 1 && lanes > 1 &&
                         config->threads / limits->warp_size % lanes == 0;
  const int columns = (int)cc_min(config->width, problem->inner);
  set_team(geometry, lanes, columns);
  set_slabs(problem, config->width / columns, step);
  set_tile_pitch(problem, geometry);
  step->kernel = CC_KERNEL_TILE;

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
                                 .slices = config->cluster * config->splits,
                                 .splits = partials}};
  static bool (*const planners[CC_TRAVERSAL_COUNT])(const cc_problem *, const cc_limits *,
                                                    const cc_config *, cc_step *) = {
      [CC_GUARDED_ELEMENTS] = plan_direct, [CC_CLAMPED_PACKS] = plan_lean,
      [CC_CLAMPED_ELEMENTS] = plan_lean,   [CC_TILE] = plan_tile,
      [CC_GUARDED_PACKS] = plan_rows,      [CC_STREAM_ROWS] = plan_rows,
      [CC_STREAM_COLUMNS] = plan_columns};
  return planners[config->traversal](problem, limits, config, step) &&
         step->shared_bytes + CC_STATIC_SHARED <= limits->shared_per_block;
}

/* The second launch has nothing to exchange. With no rows to write it only merges, in one go: a
 * block for each of a few rows, or neighbouring threads for the neighbouring partials of many. */
static bool plan_finish(const cc_problem *problem, const cc_limits *limits, cc_config config,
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

bool cc_make_plan(const cc_problem *problem, const cc_limits *limits, const cc_config *config,
                  cc_plan *plan) {
  if (config->threads < 1 || config->threads > cc_min(problem->max_threads, limits->max_threads) ||
      config->threads % limits->warp_size != 0 || config->width > MAX_WIDTH ||
      config->cluster < 1 || config->cluster > cc_min(CC_MAX_CLUSTER, limits->max_cluster) ||
      config->splits < 1 || config->splits > CC_MAX_SLICES / config->cluster) {
    return false;
  }
  if (config->shared_copy && (!problem->elementwise || problem->shards || config->splits > 1)) {
    return false;
  }
  plan->step_count = 1;
  plan->scratch_bytes = 0;

  if (problem->shards) {
    return config->cluster == 1 &&
           plan_step(problem, limits, config, CC_FINISH, problem->shards, &plan->steps[0]);
  }
  if (config->splits == 1) return plan_step(problem, limits, config, CC_WHOLE, 1, &plan->steps[0]);

  if (config->splits > problem->max_splits) return false;
  plan->step_count = 2;
  plan->scratch_bytes =
      (size_t)(problem->outer * problem->inner * config->splits * problem->state_size);

  return plan_step(problem, limits, config, CC_PARTIAL, config->splits, &plan->steps[0]) &&
         plan_finish(problem, limits, *config, &plan->steps[1]);
}
