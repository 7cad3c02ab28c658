#include "plan_axes.h"

#include <stdlib.h>

#include "launchers/dispatch.h"

enum { STATES_PER_LANE = 4 }; /* that a lane loads at once when it merges */

static int64_t steps_of(const cc_axes_config *config) {
  if (config->stepped < 0) return 1;
  return cc_divide_up(config->view.dimensions[config->stepped].size, config->starts);
}

static cc_batches batches_of(const cc_axes_config *config, int size) {
  cc_batches batches = {.count = config->batches, .steps = (int)steps_of(config)};
  if (config->stepped < 0) return batches;
  const cc_view_dimension *first = config->view.dimensions, *stepped = first + config->stepped;
  if (batches.steps > 1) {
    batches.bytes = config->starts * stepped->stride * size;
    batches.weight = config->starts * stepped->weight;
  }
  while (!first->is_reduced) ++first;
  batches.first_weight = first->weight / (config->kernel == CC_ROW_PACKS ? first->stride : 1);
  return batches;
}

/* Lists the kept or the reduced dimensions at `wide`, without their dividers. */
static int list_wide(const cc_axes_config *config, bool reduced, cc_wide_dimension *wide) {
  int count = 0;
  for (int d = 0; d < config->view.rank; ++d) {
    const cc_view_dimension *from = &config->view.dimensions[d];
    if (from->is_reduced != reduced) continue;
    const int64_t later_steps = d == config->stepped ? steps_of(config) - 1 : 0;
    wide[count++] = (cc_wide_dimension){cc_extent_of(config, d), from->stride, from->weight,
                                        .full = from->size - later_steps * config->starts};
  }
  return count;
}

static bool fits_narrow(const cc_wide_dimension *wide, int count) {
  int64_t indices = 1, last_number = 0;
  for (int d = 0; d < count; ++d) {
    indices *= wide[d].size;
    last_number += wide[d].weight * (wide[d].size - 1);
    if (llabs(wide[d].stride) > INT32_MAX || wide[d].weight > INT32_MAX) return false;
  }
  return count <= CC_NARROW_RANK && cc_max(indices, last_number) <= INT32_MAX;
}

static void set_dimensions(const cc_axes_config *config, bool reduced,
                           cc_axes_arguments *arguments) {
  cc_dimensions *const set = reduced ? &arguments->reduced : &arguments->kept;
  const int first = reduced ? arguments->kept.wide_count : 0;
  cc_wide_dimension *const wide = arguments->wide + first;
  const int count = list_wide(config, reduced, wide);
  *set = (cc_dimensions){.first_wide = first, .wide_count = fits_narrow(wide, count) ? 0 : count};
  for (int d = 0; d < set->wide_count; ++d) wide[d].by_size = cc_divider_of(wide[d].size);
  for (int d = 0; d < CC_NARROW_RANK && set->wide_count == 0; ++d) {
    cc_narrow_dimension *const narrow = &set->narrow[d];
    narrow->full = 1;
    if (d >= count) continue;
    *narrow = (cc_narrow_dimension){(int)wide[d].size, (int)wide[d].stride, (int)wide[d].weight,
                                    .full = (int)wide[d].full};
    /* A divider of zeros leaves the last dimension all of the index. */
    if (d + 1 < count) narrow->by_size = cc_int_divider_of(narrow->size);
  }
}

static cc_cells cells_of(const cc_axes_config *config, const cc_limits *limits) {
  const int64_t group =
      config->kernel == CC_COLUMN_PACKS ? 1 : cc_min(config->run & -config->run, limits->warp_size);
  const int64_t groups = config->lanes / group;
  const int64_t useful = cc_min(cc_power_above(cc_divide_up(groups, STATES_PER_LANE)),
                                cc_power_below(config->threads / config->width));
  const bool is_clustered = config->cluster > 1;
  return (cc_cells){
      .run = (int)config->run,
      .by_run = cc_small_divider_of((int)config->run),
      .by_width = cc_small_divider_of((int)config->width),
      .group_shift = cc_log2_above(group),
      .merge_shift = cc_log2_above(cc_min(is_clustered ? INT32_MAX : useful, limits->warp_size)),
      .pitch = groups > 1 || is_clustered ? (int)config->width | 1 : 0};
}

bool cc_plan_axes(const cc_axes_config *config, const cc_problem *problem, const cc_limits *limits,
                  cc_plan *plan, cc_axes_arguments *arguments) {
  const cc_cells cells = arguments->cells = cells_of(config, limits);
  arguments->batches = batches_of(config, problem->size);
  set_dimensions(config, false, arguments);
  set_dimensions(config, true, arguments);

  const int lanes = (int)config->lanes, row_blocks = config->cluster * config->splits;
  const bool is_split = config->splits > 1;
  cc_step *const step = &plan->steps[0];
  *step =
      (cc_step){.kernel = (cc_kernel)(CC_FIRST_VIEW_KERNEL + config->kernel),
                .groups = cc_divide_up(problem->inner, config->width),
                .threads = config->threads,
                .block_rows = 1,
                .shared_bytes = (lanes >> cells.group_shift) * cells.pitch * problem->state_size,
                .geometry = {.row_threads = lanes * row_blocks,
                             .cluster = config->cluster,
                             .phase = is_split ? CC_PARTIAL : CC_WHOLE,
                             .lanes = lanes,
                             .width = (int)config->width,
                             .inner = problem->inner,
                             .row_blocks = row_blocks}};
  plan->step_count = is_split ? 2 : 1;
  plan->scratch_bytes =
      is_split ? (size_t)(problem->inner * config->splits * problem->state_size) : 0;
  const cc_config splitting = {.cluster = 1, .splits = config->splits};
  return step->shared_bytes + CC_STATIC_SHARED <= limits->shared_per_block &&
         (!is_split || cc_plan_finish(problem, limits, splitting, &plan->steps[1]));
}
