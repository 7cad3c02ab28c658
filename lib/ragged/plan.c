#include "plan.h"

#include "plan/dividers.h"

enum {
  SCRATCH_BYTES = 4 << 20,
  SHORTEST_CHUNK = 512,  /* elements, that the scratch has room for where it is not at its limit */
  CACHED_ROWS = 1 << 19, /* whose offsets stay in the cache until they are used */
  MOST_BLOCKS = 1 << 23  /* that a grid can have along x on any GPU */
};

static bool exists(const cc_ragged_problem *problem, cc_family family, cc_ragged_kernel kernel) {
  return cc_has_ragged_kernel(family, problem->tensor.size, problem->is_integer, kernel);
}

cc_family cc_ragged_family(const cc_ragged_problem *problem, cc_ragged_kernel kernel) {
  const cc_family family = problem->tensor.family;
  const bool has_stand_in =
      family == CC_PLAIN_SOFTMAX || (family == CC_WIDE_SOFTMAX && kernel == CC_MERGE_CUTS_KERNEL);
  return has_stand_in && !exists(problem, family, kernel) ? CC_SCALED_SOFTMAX : family;
}

bool cc_ragged_kernel_serves(const cc_ragged_problem *problem, cc_ragged_kernel kernel) {
  const cc_problem *tensor = &problem->tensor;
  const int pack = cc_ragged_pack(kernel);
  static const int64_t widest[CC_RAGGED_KERNEL_COUNT] = {[CC_FLAT_KERNEL] = 1,
                                                         [CC_NARROW_KERNEL] = CC_WIDEST_LANE,
                                                         [CC_WIDE_PACKS_KERNEL] = 1 << 27,
                                                         [CC_WIDE_ELEMENTS_KERNEL] = INT64_MAX};
  return exists(problem, cc_ragged_family(problem, kernel), kernel) &&
         tensor->inner <= widest[kernel] && tensor->inner % pack == 0 && tensor->alignment >= pack;
}

static int64_t bytes_of_chunk(int64_t inner, int state_size) {
  return (int64_t)sizeof(cc_cut) + 2 * inner * state_size;
}

size_t cc_ragged_scratch_bytes(cudacompat_shape shape) {
  if (shape.outer != 1 || shape.inner == 0 || shape.inner > SCRATCH_BYTES) return 0;
  const int64_t steps = cc_max(SHORTEST_CHUNK / shape.inner, CC_SPAN_STEPS);
  const int64_t chunks = cc_min(cc_divide_up(shape.axis, steps), SCRATCH_BYTES);
  return chunks <= 1 ? 0
                     : (size_t)cc_min(chunks * bytes_of_chunk(shape.inner, CC_MAX_STATE_BYTES),
                                      SCRATCH_BYTES);
}

int cc_ragged_room(const cc_problem *tensor) {
  const size_t bytes = cc_ragged_scratch_bytes((cudacompat_shape){1, tensor->axis, tensor->inner});
  return bytes ? (int)((int64_t)bytes / bytes_of_chunk(tensor->inner, tensor->state_size)) : 0;
}

static cc_ragged_launch *add_launch(cc_ragged_plan *plan, const cc_ragged_problem *problem,
                                    const cc_limits *limits, cc_ragged_kernel kernel, int threads,
                                    int lane_threads) {
  const int per_warp = limits->warp_size / lane_threads,
            lanes = threads / limits->warp_size * per_warp;
  cc_ragged_launch *launch = &plan->launches[plan->launch_count++];
  *launch = (cc_ragged_launch){
      .kernel = kernel,
      .ragged = {.segments = problem->segments,
                 .inner = problem->tensor.inner,
                 .threads = threads,
                 .lanes = {lane_threads, per_warp, lanes, cc_small_divider_of(lane_threads),
                           cc_small_divider_of(per_warp), cc_int_divider_of(lanes)},
                 .width = lane_threads * cc_ragged_pack(kernel),
                 .chunks = plan->launches[0].ragged.chunks}};
  return launch;
}

/* Adds an array to shared memory, and gives its offset. */
static int allot(cc_ragged_launch *launch, int64_t count, int size) {
  const int offset = launch->shared_bytes;
  launch->shared_bytes += (int)cc_round_up(count * size, CC_PACK_BYTES);
  return offset;
}

static bool plan_narrow(cc_ragged_plan *plan, const cc_ragged_problem *problem,
                        const cc_limits *limits, const cc_ragged_config *config) {
  const cc_problem *tensor = &problem->tensor;
  if (cc_max(tensor->axis * tensor->inner, problem->segments) > INT32_MAX / 2 ||
      config->scanned_rows > 1 << config->batch_shift) {
    return false;
  }
  cc_ragged_launch *launch =
      add_launch(plan, problem, limits, config->kernel, config->threads, (int)tensor->inner);
  const int spans = config->spans, steps = spans * CC_SPAN_STEPS;
  cc_narrow *narrow = &launch->ragged.narrow;
  *narrow = (cc_narrow){.chunk_steps = steps,
                        .by_chunk_steps = cc_int_divider_of(steps),
                        .batch_shift = config->batch_shift,
                        .later_batches = (int)((problem->segments - 1) >> config->batch_shift),
                        .scanned_rows = config->scanned_rows,
                        .window_rows = config->window_rows,
                        .searches_first = config->searches_first,
                        .lead = config->lead,
                        .first_prefetched = config->first_prefetched};
  launch->ragged.chunks = (int)cc_max(cc_divide_up(tensor->axis, steps), 1);
  launch->blocks = launch->ragged.chunks + narrow->later_batches;

  const int64_t elements =
      steps * tensor->inner + CC_LINE_BYTES / tensor->size; /* at any alignment */
  narrow->rows_in_chunk = (int)cc_divide_up(problem->segments, launch->ragged.chunks);
  allot(launch, cc_round_up(spans, launch->ragged.lanes.per_warp), 2 * sizeof(int));
  narrow->offsets = allot(launch, config->window_rows + 1, sizeof(int));
  narrow->states = allot(launch, spans * tensor->inner, tensor->state_size);
  for (int i = 0; i < tensor->inputs; i++)
    narrow->inputs[i] = allot(launch, elements, tensor->size);
  if (cc_has(tensor->family, CC_WIDENS))
    narrow->output = allot(launch, elements, tensor->output_size);
  return true;
}

static bool plan_wide(cc_ragged_plan *plan, const cc_ragged_problem *problem,
                      const cc_limits *limits, const cc_ragged_config *config) {
  const cc_problem *tensor = &problem->tensor;
  const double path = (double)problem->segments * config->row_weight + (double)tensor->axis;
  if (path / config->chunks > CC_LONGEST_CHUNK || config->uncut > CC_LONGEST_CHUNK) {
    return false;
  }
  cc_ragged_launch *launch =
      add_launch(plan, problem, limits, config->kernel, config->threads, config->lane_threads);
  const int64_t width = launch->ragged.width;
  cc_wide *wide = &launch->ragged.wide;
  *wide = (cc_wide){.by_chunks = cc_divider_of(config->chunks),
                    .row_weight = config->row_weight,
                    .uncut = config->uncut,
                    .tile_rows = config->tile_rows,
                    .tile_steps = config->tile_steps};
  launch->blocks = launch->ragged.chunks = config->chunks;
  if (problem->segments <= CACHED_ROWS)
    wide->prefetched_rows = (int)cc_divide_up(problem->segments, config->chunks);

  /* Garbage offsets may lead a lane one row past the tile's last. */
  allot(launch, config->tile_rows + 2, sizeof(int));
  wide->starts = allot(launch, launch->ragged.lanes.count + 1, 2 * sizeof(int));
  wide->totals = allot(launch, (config->tile_rows + 1) * width, tensor->state_size);
  wide->warp_states =
      allot(launch, config->threads / limits->warp_size * width, tensor->state_size);
  return true;
}

static cc_ragged_launch *add_later_launch(cc_ragged_plan *plan, const cc_ragged_problem *problem,
                                          const cc_limits *limits, cc_ragged_kernel kernel,
                                          int threads, int widest) {
  const int width = (int)cc_power_above(cc_min(problem->tensor.inner, widest));
  cc_ragged_launch *launch = add_launch(plan, problem, limits, kernel, threads, width);
  launch->blocks =
      (int)cc_divide_up(launch->ragged.chunks, kernel == CC_MERGE_CUTS_KERNEL ? CC_MERGED_CUTS : 1);
  allot(launch, threads / limits->warp_size * (int64_t)width, CC_MAX_STATE_BYTES);
  return launch;
}

static void plan_cuts(cc_ragged_plan *plan, const cc_ragged_problem *problem,
                      const cc_limits *limits, const cc_ragged_config *config) {
  const cc_problem *tensor = &problem->tensor;
  const size_t chunks = (size_t)plan->launches[0].ragged.chunks;
  const size_t states = chunks * (size_t)tensor->inner * (size_t)tensor->state_size;
  plan->heads = chunks * sizeof(cc_cut);
  plan->tails = plan->heads + states;
  plan->scratch_bytes = plan->tails + states;
  if (!tensor->elementwise || config->merges_apart) {
    add_later_launch(plan, problem, limits, CC_MERGE_CUTS_KERNEL, CC_RAGGED_THREADS,
                     CC_CUT_THREADS);
  }
  if (tensor->elementwise) {
    add_later_launch(plan, problem, limits, CC_MAP_CUTS_KERNEL, config->map_threads, CC_WIDEST_LANE)
        ->ragged.is_merged = config->merges_apart;
  }
}

bool cc_plan_ragged(const cc_ragged_problem *problem, const cc_limits *limits,
                    const cc_ragged_config *config, cc_ragged_plan *plan) {
  const bool is_narrow = config->kernel <= CC_NARROW_KERNEL;
  plan->launch_count = 0;
  plan->launches[0].ragged.chunks = 0;
  plan->scratch_bytes = 0;
  if (!cc_ragged_kernel_serves(problem, config->kernel)) return false;
  if (!(is_narrow ? plan_narrow : plan_wide)(plan, problem, limits, config)) return false;
  const cc_ragged_launch *first = &plan->launches[0];
  if (first->blocks > MOST_BLOCKS ||
      first->shared_bytes > limits->shared_per_block - CC_STATIC_SHARED)
    return false;
  if (first->ragged.chunks == 1 || (!is_narrow && config->uncut >= problem->tensor.axis))
    return true;
  plan_cuts(plan, problem, limits, config);
  return first->ragged.chunks <= cc_ragged_room(&problem->tensor);
}
