/* The numbers here were found on an H100. */
#include "plan.h"

enum {
  RESIDENT_THREADS = 1024,   /* on a multiprocessor */
  SMALL_PROBLEM = 1 << 20,   /* elements, up to which latency counts most */
  NARROWEST_PACKED = 16,     /* 16-bit elements in a step, from which packs are quicker */
  SHORT_ROW = 6,             /* on average, below which the rows are more work than their steps */
  LONG_ROW = 1000,           /* elements, on average */
  NARROW_BYTES = 56 << 10,   /* of shared memory for a chunk's elements, at most */
  REMERGED_BYTES = 40 << 10, /* of states, that each block may have to merge for itself */
  ROW_WEIGHT = 4,            /* this and the rest are for wide steps */
  UNCUT_STEPS = 256,         /* at most */
  FEWEST_STEPS = 6,          /* of a lane */
  WRITTEN_STEPS = 32, /* of a lane in a tile, which the cache must keep for the second walk */
  TOTALS_BYTES = 144  /* of shared memory, for each thread */
};

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
  return cc_min(cc_max(value, low), high);
}

static bool is_small(const cc_problem *tensor) {
  return tensor->axis * tensor->inner <= SMALL_PROBLEM;
}

/* Bytes of shared memory for each element. */
static int staged_size(const cc_problem *tensor) {
  return tensor->inputs * tensor->size +
         (cc_has(tensor->family, CC_WIDENS) ? tensor->output_size : 0);
}

static cc_ragged_config choose_narrow(const cc_ragged_problem *problem, const cc_limits *limits) {
  const cc_problem *tensor = &problem->tensor;
  const int64_t mean = tensor->axis / problem->segments;
  const int64_t all_spans = cc_max(cc_divide_up(tensor->axis, CC_SPAN_STEPS), 1);
  const int size = staged_size(tensor), per_warp = limits->warp_size / (int)tensor->inner;

  /* Where rows are written, a longer chunk leaves less of them to the last launch. */
  const bool is_long = size == 2 || (tensor->elementwise && mean * tensor->inner >= LONG_ROW) ||
                       tensor->inner > CC_WIDEST_LANE / 2;
  const bool has_few_lanes = is_small(tensor) && tensor->inner > 1 && !tensor->elementwise;
  const int threads = is_long || has_few_lanes ? CC_RAGGED_THREADS : CC_RAGGED_THREADS / 2;
  const int lanes = threads / limits->warp_size * per_warp;
  const int rounds = mean < SHORT_ROW ? 1 : (int)clamp((is_long ? 12 : 8) / size, 1, 3);

  /* A small problem waits for its slowest lane, which should have one row or span. */
  const int64_t fewest = clamp(lanes * mean / CC_SPAN_STEPS / 3, cc_max(lanes / 4, 1), lanes);
  int64_t spans = clamp(all_spans / limits->multiprocessors / 4, fewest, (int64_t)lanes * rounds);
  if (spans > lanes) spans -= spans % lanes;
  spans = cc_max(spans, cc_divide_up(all_spans, cc_max(cc_ragged_room(tensor), 1)));
  if (all_spans <= lanes) spans = all_spans;
  spans = cc_min(spans, NARROW_BYTES / size / CC_SPAN_STEPS / tensor->inner);

  const int64_t chunks = cc_max(cc_divide_up(all_spans, spans), 1),
                rows = problem->segments / chunks;
  /* A block may have to take a whole batch of empty rows, but each batch takes a further block. */
  const int64_t batches = cc_max(chunks / 16, cc_max(limits->multiprocessors / 2, 1));
  const int64_t batch = cc_power_above(
      clamp(problem->segments / batches, 8 * (int64_t)lanes, 64 * cc_max(lanes, 16)));
  const int resident = limits->multiprocessors * RESIDENT_THREADS / threads;
  return (cc_ragged_config){
      .kernel =
          cc_ragged_kernel_serves(problem, CC_FLAT_KERNEL) ? CC_FLAT_KERNEL : CC_NARROW_KERNEL,
      .threads = threads,
      .spans = (int)spans,
      .batch_shift = __builtin_ctzll((uint64_t)batch),
      .scanned_rows = (int)clamp(rows + lanes, 64, cc_min(batch, 512)),
      .window_rows = (int)cc_min(8 * (int64_t)lanes, 1024) + 64,
      .searches_first = chunks > resident,
      .lead = resident / 3,
      .first_prefetched = resident,
      .map_threads = threads,
      .merges_apart = chunks * tensor->inner * tensor->state_size > REMERGED_BYTES};
}

static cc_ragged_config choose_wide(const cc_ragged_problem *problem, const cc_limits *limits) {
  const cc_problem *tensor = &problem->tensor;
  const cc_ragged_kernel kernel = cc_ragged_kernel_serves(problem, CC_WIDE_PACKS_KERNEL)
                                      ? CC_WIDE_PACKS_KERNEL
                                      : CC_WIDE_ELEMENTS_KERNEL;
  const int pack = cc_ragged_pack(kernel);
  const int64_t groups = cc_divide_up(tensor->inner / pack, CC_WIDEST_LANE);
  const int lane_threads = (int)cc_divide_up(tensor->inner / pack, groups);
  const int width = lane_threads * pack;
  const int threads = tensor->elementwise ? CC_RAGGED_THREADS / 2 : CC_RAGGED_THREADS;
  const int64_t lanes = threads / limits->warp_size * (int64_t)(limits->warp_size / lane_threads);

  const int64_t path = problem->segments * ROW_WEIGHT + tensor->axis;
  const int64_t resident = (int64_t)limits->multiprocessors * RESIDENT_THREADS / threads;
  int64_t chunks = cc_min(resident / groups, path / (lanes * FEWEST_STEPS));
  const int room = cc_ragged_room(tensor);
  /* Too few chunks can be worse than one block's taking all the steps. */
  const bool cuts =
      room > 1 && (room >= chunks || path / room < tensor->axis) && path / room < CC_LONGEST_CHUNK;
  chunks = cc_max(cuts ? cc_min(chunks, room) : chunks, cc_divide_up(path, CC_LONGEST_CHUNK));
  /* A row that stays whole can hold up one block. */
  const int64_t uncut = cc_min(path / chunks / 2, UNCUT_STEPS);
  return (cc_ragged_config){
      .kernel = kernel,
      .threads = threads,
      .lane_threads = lane_threads,
      .chunks = (int)cc_min(chunks, INT32_MAX),
      .row_weight = ROW_WEIGHT,
      .uncut = (int)(cuts ? uncut : cc_min(tensor->axis, CC_LONGEST_CHUNK)),
      .tile_rows =
          (int)cc_min(threads * TOTALS_BYTES / (width * tensor->state_size + (int)sizeof(int)),
                      3 * problem->segments / chunks + 32),
      .tile_steps = tensor->elementwise ? (int)lanes * WRITTEN_STEPS : CC_LONGEST_CHUNK,
      .map_threads = CC_RAGGED_THREADS,
      .merges_apart =
          chunks * cc_min(tensor->inner, CC_WIDEST_LANE) * tensor->state_size > REMERGED_BYTES};
}

cc_ragged_config cc_choose_ragged(const cc_ragged_problem *problem, const cc_limits *limits) {
  const cc_problem *tensor = &problem->tensor;
  const bool prefers_packs = tensor->size == 2 && tensor->inner >= NARROWEST_PACKED &&
                             !is_small(tensor) &&
                             cc_ragged_kernel_serves(problem, CC_WIDE_PACKS_KERNEL);
  if (cc_ragged_kernel_serves(problem, CC_NARROW_KERNEL) && !prefers_packs) {
    const cc_ragged_config narrow = choose_narrow(problem, limits);
    cc_ragged_plan plan;
    if (cc_plan_ragged(problem, limits, &narrow, &plan)) return narrow;
  }
  return choose_wide(problem, limits);
}
