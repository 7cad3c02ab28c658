#include "choose_axes.h"

#include <stdlib.h>
#include <string.h>

#include "plan/choice.h"

/* Fitted on an H100. */
const cc_axes_tuning cc_default_axes_tuning = {.block = 256,
                                               .large_block = 512,
                                               .small_block = 128,
                                               .resident = 1024,
                                               .busy = 512,
                                               .batches_each = 16,
                                               .split_batches = 2,
                                               .lone_batches = 2,
                                               .span = 128,
                                               .small_span = 16,
                                               .small_share = 65536,
                                               .cluster = 8,
                                               .tile = 32};

enum { SHORT_ROW = 32 }; /* elements: longer rows have too few results for their order to matter */

/* What a thread loads. A block's rows and lanes must be multiples of the units. */
typedef struct loads {
  cc_axes_kernel kernel;
  int cells; /* of a thread */
  int64_t row_unit, lane_unit;
  bool straddles; /* the two fastest dimensions, so that a block must take all of the first */
} loads;

typedef struct chooser {
  const cc_problem *problem;
  const cc_limits *limits;
  const cc_axes_tuning *tuning;
  cc_axes_config *config;
  int64_t max_threads;
  loads loads;
  int64_t distance; /* bytes of traffic for each step along the fastest dimension */
} chooser;

static const loads singles = {CC_SINGLES, 1, 1, 1, false};

/* Whether packs are aligned at every index of the dimensions from `first` on. */
static bool keeps_packs_aligned(const chooser *c, const cc_view *view, int first, int pack) {
  int64_t strides = c->problem->alignment;
  for (int d = first; d < view->rank; ++d) strides |= view->dimensions[d].stride;
  return (strides & (pack - 1)) == 0;
}

static loads loads_for(const chooser *c, const cc_view *view) {
  const cc_view_dimension *const dimensions = view->dimensions, fastest = dimensions[0];
  const int pack = cc_axes_pack(CC_COLUMN_PACKS), long_pack = cc_axes_pack(CC_LONG_ROW_PACKS);
  const cc_family family = c->problem->family;
  const bool straddles = (fastest.size & (pack - 1)) != 0;
  if (fastest.stride != 1 || !keeps_packs_aligned(c, view, 1 + straddles, pack) ||
      !cc_has_axes_kernel(view->dtype, family, CC_COLUMN_PACKS)) {
    return singles;
  }
  if (!straddles && !fastest.is_reduced) return (loads){CC_COLUMN_PACKS, pack, pack, 1, false};
  if (!straddles) {
    const bool is_long = cc_has_axes_kernel(view->dtype, family, CC_LONG_ROW_PACKS) &&
                         fastest.size % long_pack == 0 &&
                         keeps_packs_aligned(c, view, 1, long_pack);
    return (loads){is_long ? CC_LONG_ROW_PACKS : CC_ROW_PACKS, 1, 1, 1, false};
  }
  /* So much of the two fastest dimensions makes whole packs. */
  const int64_t units[2] = {fastest.size, pack / (fastest.size & -fastest.size)};
  if (view->rank == 1 || dimensions[1].is_reduced == fastest.is_reduced ||
      dimensions[1].stride != fastest.size || dimensions[1].size % units[1] != 0 ||
      units[0] > c->max_threads * pack / units[1]) {
    return singles;
  }
  return (loads){CC_COLUMN_PACKS, pack, units[fastest.is_reduced], units[!fastest.is_reduced],
                 true};
}

/* Along the fastest reduced dimension the starts make whole packs, or lanes that a warp can merge.
 */
static int64_t starts_along(const chooser *c, int d, bool is_first) {
  const cc_axes_config *config = c->config;
  const int64_t starts = cc_divide_up(config->view.dimensions[d].size,
                                      cc_axes_steps(config->kernel, c->problem->size));
  if (d == 0 && c->loads.cells == 1 && starts < c->limits->warp_size) return cc_power_above(starts);
  return is_first ? cc_round_up(starts, c->loads.lane_unit) : starts;
}

/* Steps along the dimension with the fullest batches, and of those along the slowest. Steps along
 * the fastest shorten what a warp reads in one piece, so they count for less. */
static void choose_batches(chooser *c, const cc_view *view, loads chosen) {
  cc_axes_config *const config = c->config;
  c->loads = chosen;
  const int pack = cc_axes_pack(chosen.kernel) / chosen.cells;
  *config = (cc_axes_config){chosen.kernel, pack, *view, .stepped = -1, .starts = 1, .batches = 1};
  cc_view_dimension *const dimensions = config->view.dimensions;
  if (pack > 1) {
    dimensions[0] =
        (cc_view_dimension){dimensions[0].size / pack, pack, dimensions[0].weight * pack, true};
    config->view.axis /= pack;
  }
  c->distance = cc_min(cc_max(llabs(dimensions[0].stride), 1) * c->problem->size, CC_SECTOR);

  double best = 0;
  for (int d = 0; d < view->rank; ++d) {
    if (!dimensions[d].is_reduced) continue;
    const int64_t starts = starts_along(c, d, config->stepped < 0);
    const bool cuts_pieces = d == 0 && starts < c->tuning->span / c->distance;
    const double fill = (double)dimensions[d].size / (double)starts / (cuts_pieces ? 3 : 1);
    if (fill < 0.9 * best) continue;
    best = fill > best ? fill : best;
    config->stepped = d;
    config->starts = starts;
    config->batches = config->view.axis / dimensions[d].size * starts;
  }
}

/* The smallest block that takes all that it can of a piece of `span` bytes. */
static void set_least_block(const chooser *c, int64_t span) {
  cc_axes_config *const config = c->config;
  int64_t wanted = cc_min(cc_divide_up(span, c->distance), c->max_threads / 8);
  config->width = config->lanes = config->run = 1;
  for (int d = 0; d < (c->loads.straddles ? 2 : config->view.rank); ++d) {
    const cc_view_dimension *dimension = &config->view.dimensions[d];
    if (d > 0 && (dimension->stride == 0 || llabs(dimension->stride) > span / c->problem->size))
      break;
    const int64_t extent = cc_extent_of(config, d);
    const bool takes_all = extent < 2 * wanted || (d == 0 && c->loads.straddles);
    *(dimension->is_reduced ? &config->lanes : &config->width) *= takes_all ? extent : wanted;
    if (config->width == 1) config->run = config->lanes;
    if (extent >= wanted) break;
    wanted = cc_divide_up(wanted, extent);
  }
  config->width = cc_round_up(config->width, c->loads.row_unit);
  config->lanes = cc_round_up(config->lanes, c->loads.lane_unit);
}

static void choose_least_block(const chooser *c) {
  const cc_axes_tuning *tuning = c->tuning;
  const int64_t rows = c->problem->inner, multiprocessors = c->limits->multiprocessors;
  const bool is_small =
      rows * c->problem->axis * c->problem->size <= tuning->small_share * multiprocessors;
  int64_t span = tuning->span;
  set_least_block(c, span);
  while (is_small && span > tuning->small_span && rows < c->config->width * multiprocessors) {
    set_least_block(c, span /= 2);
  }
}

/* Packs that straddle the steps of a few columns need a block of those columns alone. */
static bool has_fixed_width(const chooser *c) {
  return c->loads.straddles && !c->config->view.dimensions[0].is_reduced;
}

/* Threads for one wave of blocks. The rest of the GPU is left for what does not come out even, such
 * as whole clusters: a block too many would run alone. */
static int64_t wave_of(const chooser *c) {
  return c->tuning->resident * c->limits->multiprocessors * 3 / 4;
}

/* Adds the lanes that fill the GPU or shorten long loops. */
static void add_lanes(const chooser *c) {
  cc_axes_config *const config = c->config;
  const int64_t cells = c->loads.cells, warp = c->limits->warp_size;
  int64_t lanes =
      cc_max(wave_of(c) * cells / c->problem->inner, config->batches / c->tuning->batches_each);
  if (has_fixed_width(c)) lanes = cc_max(lanes, c->tuning->block * cells / config->width);
  const int64_t most = cc_min(
      config->batches, cc_min(c->tuning->large_block, c->max_threads) * cells / config->width);
  if (config->width > 1) {
    const int64_t unit = cc_max(config->run, c->loads.lane_unit);
    config->lanes = cc_max(config->lanes, cc_min(lanes, most) / unit * unit);
    return;
  }
  /* Rows that lie apart get about as many lanes in one run, which their warps can merge. */
  lanes = cc_max(cc_min(lanes + lanes / 3, most), config->lanes);
  if (lanes < config->batches) {
    config->lanes = cc_power_below(lanes);
  } else {
    config->lanes = lanes < warp ? cc_power_above(lanes) : cc_round_up(lanes, warp);
  }
  config->run = config->lanes;
}

/* Adds the rows that fill the block, while there is a block for each multiprocessor. */
static void add_rows(const chooser *c) {
  cc_axes_config *const config = c->config;
  if (!has_fixed_width(c)) {
    const int64_t cells = cc_min(c->tuning->block, c->max_threads) * c->loads.cells;
    const int64_t rows =
        cc_min(cells / cc_max(config->lanes, 1), c->problem->inner / c->limits->multiprocessors);
    config->width *= cc_max(rows / config->width, 1);
  }
  config->threads = (int)cc_round_up(cc_divide_up(config->width * config->lanes, c->loads.cells),
                                     c->limits->warp_size);
}

/* Makes the blocks, which have one row, no larger than this. Returns a thread's batches. */
static int64_t limit_lanes(const chooser *c, int64_t threads) {
  cc_axes_config *const config = c->config;
  config->threads = (int)cc_min(config->threads, cc_max(threads, c->limits->warp_size));
  config->run = config->lanes = cc_min(config->lanes, config->threads);
  return cc_divide_up(config->batches, config->lanes);
}

/* For a few long rows with a block each. A cluster saves the second launch, if it is enough.
 * Otherwise many small blocks let the multiprocessors that memory serves first take more of the
 * work. */
static void share_lone_rows(const chooser *c) {
  cc_axes_config *const config = c->config;
  const cc_axes_tuning *tuning = c->tuning;
  const int64_t rows = c->problem->inner;
  const int64_t each = limit_lanes(c, tuning->block), threads = rows * config->threads;
  const int64_t most = cc_min(cc_min(tuning->cluster, c->limits->max_cluster), CC_MAX_CLUSTER);
  const int64_t cluster = cc_max(cc_min(cc_min(wave_of(c) / threads, each), most), 1);
  if (cluster * threads >= tuning->busy * c->limits->multiprocessors ||
      each <= cluster * (tuning->lone_batches + 1) || c->problem->max_splits == 1) {
    config->cluster = (int)cluster;
    return;
  }
  const int64_t unsplit = limit_lanes(c, tuning->small_block);
  const int64_t filling = cc_min(wave_of(c) / (rows * config->threads), unsplit);
  config->splits = (int)cc_min(cc_max(filling, cc_divide_up(unsplit, tuning->split_batches)),
                               c->problem->max_splits);
}

/* Gives long rows several blocks each, where one would leave half of the GPU idle. */
static void share_rows(const chooser *c) {
  cc_axes_config *const config = c->config;
  const int64_t each = cc_divide_up(config->batches, config->lanes);
  const int64_t room = c->limits->multiprocessors * (c->tuning->resident / config->threads);
  const int64_t filling = room / cc_divide_up(c->problem->inner, config->width);
  config->cluster = config->splits = 1;
  if (filling < 2 || each == 1) return;
  if (config->width == 1) {
    share_lone_rows(c);
  } else if (each > c->tuning->lone_batches) {
    config->splits = (int)cc_min(cc_min(filling, each), c->problem->max_splits);
  }
}

/* Where short rows give a transposed output, cuts the fastest dimension and puts the output's
 * fastest between its halves. A warp then reads whole lines and writes whole sectors, or nearly. */
static void tile_for_output(const chooser *c, cc_view *view) {
  cc_view_dimension *const dimensions = view->dimensions, fastest = dimensions[0];
  const int64_t side = cc_min(c->tuning->tile, fastest.size & -fastest.size);
  if (fastest.is_reduced || fastest.weight == 1 || view->rank == CC_MAX_RANK ||
      view->axis > SHORT_ROW || side == fastest.size || side * c->problem->size < CC_SECTOR) {
    return;
  }
  int d = 1;
  while (dimensions[d].is_reduced || dimensions[d].weight != 1) ++d;
  const cc_view_dimension across = dimensions[d];
  memmove(dimensions + d + 2, dimensions + d + 1, (view->rank - d - 1) * sizeof fastest);
  memmove(dimensions + 3, dimensions + 1, (d - 1) * sizeof fastest);
  dimensions[0].size = side;
  dimensions[1] = across;
  dimensions[2] =
      (cc_view_dimension){fastest.size / side, fastest.stride * side, fastest.weight * side, false};
  ++view->rank;
}

void cc_choose_axes(const cc_view *view, const cc_problem *problem, const cc_limits *limits,
                    const cc_axes_tuning *tuning, cc_axes_config *config) {
  /* For each cell, shared memory must hold up to one and a half states, and half a row's number. */
  const int thread_bytes =
      cc_axes_pack(CC_COLUMN_PACKS) * (3 * problem->state_size + (int)sizeof(int64_t)) / 2;
  const int64_t fitting =
      cc_power_below((limits->shared_per_block - CC_STATIC_SHARED) / thread_bytes);
  chooser c = {problem, limits, tuning, config,
               .max_threads = cc_min(cc_min(problem->max_threads, limits->max_threads), fitting)};
  cc_view tiled = *view;
  tile_for_output(&c, &tiled);
  choose_batches(&c, &tiled, loads_for(&c, &tiled));
  /* Packs that straddle rows leave a state for each element, which batches of one step do not
   * repay. */
  if (c.loads.straddles && config->stepped == 0) choose_batches(&c, &tiled, singles);
  choose_least_block(&c);
  add_lanes(&c);
  add_rows(&c);
  share_rows(&c);
}
