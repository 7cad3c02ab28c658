#include "plan_axes.h"

#include <stdlib.h>

#include "launchers/dispatch.h"

enum { STATES_PER_LANE = 4 }; /* that a lane loads at once when it merges */

static int64_t steps_of(const cc_axes_config *config) {
  if (config->stepped < 0) return 1;
  return cc_divide_up(config->view.dimensions[config->stepped].size, config->starts);
}

static int64_t fastest_weight(const cc_view *view, bool reduced) {
  for (int d = 0; d < view->rank; ++d) {
    if (view->dimensions[d].is_reduced == reduced) return view->dimensions[d].weight;
  }
  return 0;
}

static cc_batches batches_of(const cc_axes_config *config, int size) {
  cc_batches batches = {.count = config->batches,
                        .first_weight = fastest_weight(&config->view, true) / config->row_pack,
                        .steps = (int)steps_of(config)};
  if (batches.steps > 1) {
    const cc_view_dimension *stepped = &config->view.dimensions[config->stepped];
    batches.bytes = config->starts * stepped->stride * size;
    batches.weight = config->starts * stepped->weight;
  }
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
                                        .last_full = from->size - 1 - later_steps * config->starts};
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

/* A divider of zeros leaves the last dimension all of the index. */
static cc_narrow_dimension narrowed(const cc_wide_dimension *wide, bool is_last) {
  return (cc_narrow_dimension){(int)wide->size, (int)wide->stride, (int)wide->weight,
                               (int)wide->last_full,
                               is_last ? (cc_int_divider){0} : cc_int_divider_of((int)wide->size)};
}

static void set_dimensions(const cc_axes_config *config, bool reduced,
                           cc_axes_arguments *arguments) {
  cc_dimensions *const set = reduced ? &arguments->reduced : &arguments->kept;
  const int first = reduced ? arguments->kept.end_wide : 0;
  cc_wide_dimension *const wide = arguments->wide + first;
  const int count = list_wide(config, reduced, wide);
  const bool is_narrow = fits_narrow(wide, count);
  *set = (cc_dimensions){.first_wide = first, .end_wide = is_narrow ? first : first + count};
  for (int d = 0; d < CC_NARROW_RANK; ++d) set->narrow[d].last_full = INT32_MAX;
  for (int d = 0; d < count; ++d) {
    if (is_narrow) {
      set->narrow[d] = narrowed(&wide[d], d + 1 == count);
    } else {
      wide[d].by_size = cc_divider_of(wide[d].size);
    }
  }
}

static cc_cells cells_of(const cc_axes_config *config, int state_size, const cc_limits *limits) {
  const int64_t group =
      config->kernel == CC_COLUMN_PACKS ? 1 : cc_min(config->run & -config->run, limits->warp_size);
  const int64_t groups = config->lanes / group;
  const int64_t useful = cc_min(cc_power_above(cc_divide_up(groups, STATES_PER_LANE)),
                                cc_power_below(config->threads / config->width));
  const bool is_clustered = config->cluster > 1;
  const int pitch = groups > 1 || is_clustered ? (int)config->width | 1 : 0;
  return (cc_cells){
      .run = (int)config->run,
      .by_run = cc_small_divider_of((int)config->run),
      .by_width = cc_small_divider_of((int)config->width),
      .group_shift = cc_log2_above(group),
      .merge_shift = cc_log2_above(cc_min(is_clustered ? INT32_MAX : useful, limits->warp_size)),
      .pitch = pitch,
      .state_bytes = (int)cc_round_up(groups * pitch * state_size, sizeof(int64_t)),
      .row_weight = fastest_weight(&config->view, false)};
}

bool cc_plan_axes(const cc_axes_config *config, const cc_problem *problem, const cc_limits *limits,
                  cc_plan *plan, cc_axes_arguments *arguments) {
  const cc_cells cells = arguments->cells = cells_of(config, problem->state_size, limits);
  arguments->batches = batches_of(config, problem->size);
  set_dimensions(config, false, arguments);
  set_dimensions(config, true, arguments);

  const int lanes = (int)config->lanes, row_blocks = config->cluster * config->splits;
  const bool is_split = config->splits > 1;
  cc_step *const step = &plan->steps[0];
  *step = (cc_step){.kernel = (cc_kernel)(CC_FIRST_VIEW_KERNEL + config->kernel),
                    .groups = cc_divide_up(problem->inner, config->width),
                    .threads = config->threads,
                    .block_rows = 1,
                    .shared_bytes = cells.state_bytes + cells.pitch * (int)sizeof(int64_t),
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
