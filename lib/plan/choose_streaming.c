/* Configs for rows that are too long to hold, contiguous or strided. */
#include "choice.h"

/* A group is a row, or one block's width of columns. */
typedef struct work {
  int64_t groups;
  int64_t bytes;  /* in each */
  int64_t blocks; /* for each, that would fill the GPU */
} work;

static work work_of(const cc_choice *c, int64_t groups, int64_t bytes) {
  const bool is_heavy = c->max_threads < CC_MAX_THREADS;
  const int64_t resident =
      is_heavy ? cc_min(c->tuning->resident[c->size_class], 2 * (int64_t)c->max_threads)
               : c->tuning->resident[c->size_class];
  const int64_t filling = resident * c->multiprocessors / c->tuning->block / groups;
  return (work){groups, bytes, cc_max(1, cc_min(filling, bytes / c->tuning->least_share))};
}

/* Splits each group over the GPU, if that is worth a second launch. */
static bool split(const cc_choice *c, const work *w, cc_config *config) {
  const cc_problem *p = c->problem;
  if (p->max_splits == 1) return false;
  const bool leaves_idle =
      c->max_cluster == 1 || 4 * w->groups * c->max_cluster < 3 * c->multiprocessors;
  const int64_t idle_limit =
      c->tuning->idle_share * c->max_cluster / (p->elementwise || p->inner > 1 ? 2 : 1);
  if (w->blocks > c->max_cluster &&
      w->bytes > (leaves_idle ? idle_limit : 32 * c->tuning->stream_share)) {
    const bool merges_much =
        p->elementwise && p->inner > 1 && w->blocks * config->width > c->tuning->finish_states;
    const int64_t splits = merges_much ? cc_max(c->multiprocessors / w->groups, 2) : w->blocks;
    config->splits = (int)cc_min(splits, p->max_splits);
    if (config->splits < w->blocks) config->threads = c->max_threads;
    return true;
  }
  /* A few blocks for each long row would leave some multiprocessors with one more than others. */
  const bool is_uneven = w->blocks > 1 && w->blocks < c->tuning->large_cluster;
  if (p->elementwise || !is_uneven ||
      w->bytes <= c->tuning->large_cluster * c->tuning->stream_share)
    return false;
  config->splits = (int)cc_min(
      cc_min(w->bytes / c->tuning->stream_share, 4 * c->tuning->large_cluster), p->max_splits);
  return true;
}

static int cluster_for(const cc_choice *c, const work *w) {
  const cc_problem *p = c->problem;
  /* Clusters cannot reach about an eighth of a full GPU. */
  int64_t filling = c->size_class < CC_LARGE ? w->blocks : cc_max(w->blocks * 7 / 8, 1);
  if (filling >= c->tuning->large_cluster) filling = cc_power_below(filling);
  int64_t share = w->bytes;
  if (p->elementwise) {
    share = p->inner > 1 ? 2 * c->tuning->copy_share : c->tuning->copy_share;
  } else if (p->inner == 1 && !cc_has(p->family, CC_WRITES_ROWS) &&
             w->groups < 16 * c->multiprocessors) {
    /* Until every multiprocessor has had many blocks, large ones leave some idle at the end. */
    share = c->tuning->stream_share;
  }
  return (int)cc_min(cc_max(filling, cc_power_above(cc_divide_up(w->bytes, share))),
                     c->max_cluster);
}

/* Another block must have room to run beside a shared copy, unless no cluster can share a row. A
 * small problem stays in the cache anyway. */
static bool keeps_shared_copy(const cc_choice *c, int64_t block_bytes) {
  const cc_problem *p = c->problem;
  const cc_size_class from =
      p->inner > 1 || p->family == CC_MASKED_SOFTMAX ? CC_LARGE : CC_MIDDLING;
  const int blocks = c->max_cluster == 1 && p->inner == 1 ? 1 : 2;
  const int64_t room = c->limits->shared_per_multiprocessor / blocks -
                       (p->inner > 1 ? c->tuning->copy_share : c->tuning->least_share);
  return p->elementwise && c->size_class >= from && block_bytes * p->inputs <= room;
}

static int threads_for(const cc_choice *c, const work *w, int cluster) {
  const cc_problem *p = c->problem;
  const int64_t block_bytes = w->bytes / cluster;
  const bool is_alone = 4 * w->groups * cluster < 7 * c->multiprocessors;
  const bool is_hurried =
      c->max_threads == CC_MAX_THREADS && (cluster == CC_MAX_CLUSTER || c->size_class < CC_LARGE);
  int64_t thread_bytes = c->tuning->reducing_bytes;
  if (p->elementwise)
    thread_bytes = is_hurried ? c->tuning->hurried_bytes : c->tuning->writing_bytes;
  if (is_alone) thread_bytes = c->tuning->lone_bytes;
  const bool may_be_large = is_alone || (p->elementwise && block_bytes > 2 * c->tuning->copy_share);
  const int64_t threads =
      cc_max(cc_power_above(block_bytes / thread_bytes), 2 * (int64_t)c->limits->warp_size);
  return (int)cc_min(threads, may_be_large ? c->max_threads : c->tuning->block);
}

static cc_config spread(const cc_choice *c, cc_traversal traversal, int64_t width, work w) {
  cc_config config = {traversal, (int)c->tuning->block, 0, (int)width, 1, 1, false};
  if (c->problem->shards) {
    /* Each thread has one batch, which is on its way while the statistics are merged. */
    config.splits = (int)cc_min(cc_max(w.blocks, cc_divide_up(w.bytes, c->tuning->copy_share)),
                                CC_MAX_ROW_BLOCKS);
    const int64_t threads = cc_power_above(w.bytes / config.splits / c->tuning->batch_bytes);
    if (traversal == CC_STREAM_ROWS) config.threads = (int)cc_min(threads, c->max_threads);
  } else if (!split(c, &w, &config)) {
    config.cluster = cluster_for(c, &w);
    config.shared_copy = keeps_shared_copy(c, w.bytes / config.cluster);
    config.threads = threads_for(c, &w, config.cluster);
  }
  return config;
}

/* The shared memory for a shared copy, and for a large block's columns, was only estimated. */
static cc_config fitted(const cc_choice *c, cc_config config) {
  const bool is_large = config.traversal == CC_STREAM_COLUMNS && config.threads > c->tuning->block;
  cc_plan plan;
  if ((config.shared_copy || is_large) && !cc_make_plan(c->problem, c->limits, &config, &plan)) {
    config.shared_copy = false;
    if (is_large) config.threads = (int)c->tuning->block;
  }
  return config;
}

cc_config cc_rows_config(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t bytes = p->axis * p->size;
  if (bytes < c->tuning->least_share)
    return cc_row_groups(c, CC_STREAM_ROWS,
                         cc_min(cc_max(bytes / c->tuning->batch_bytes, p->pack), c->max_threads),
                         1);
  cc_config config = spread(c, CC_STREAM_ROWS, 0, work_of(c, p->outer, bytes));
  /* Of the heavier kernels a multiprocessor takes few threads, which do best in small blocks. */
  const bool is_heavy = p->max_threads < CC_MAX_THREADS && !p->elementwise &&
                        p->outer * config.splits > 2 * c->multiprocessors;
  config.threads =
      is_heavy ? (int)c->tuning->small_block : (int)cc_max(config.threads, c->tuning->small_block);
  config.lanes = config.threads;
  return fitted(c, config);
}

/* Narrower blocks are more, and each has less to copy. But they must not split many sectors. */
static int64_t width_for(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t step_bytes = p->inner * p->size;
  const bool is_large = c->size_class >= CC_LARGE;
  const bool is_tall = p->axis * c->tuning->column_bytes[c->size_class] >
                       c->tuning->idle_share * c->tuning->large_cluster / 2;
  const bool splits_sectors = step_bytes % CC_SECTOR != 0 || p->alignment < p->pack;
  const int64_t narrowest = is_large && splits_sectors
                                ? c->tuning->wide_columns
                                : c->tuning->column_bytes[is_tall ? CC_LARGE : c->size_class];
  const int64_t enough_groups =
      (is_large ? 2 : 1) * c->multiprocessors / (is_tall && !p->elementwise ? CC_MAX_CLUSTER : 1);

  int64_t width =
      step_bytes <= 2 * c->tuning->wide_columns ? p->inner : c->tuning->wide_columns / p->size;
  for (; width * p->size >= 2 * narrowest; width = cc_power_below(width - 1)) {
    const bool fits_copy =
        !p->elementwise || p->axis * width * p->size <= 3 * c->tuning->copy_share;
    if (fits_copy && p->outer * cc_divide_up(p->inner, width) >= enough_groups) break;
  }
  return width;
}

cc_config cc_columns_config(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t width = width_for(c);
  const int64_t groups = p->outer * cc_divide_up(p->inner, width);
  cc_config config =
      spread(c, CC_STREAM_COLUMNS, width, work_of(c, groups, p->axis * width * p->size));
  const int pack = cc_column_pack(p, (int)width);
  config.threads = (int)cc_max(config.threads, cc_power_above(width % pack ? width : width / pack));
  /* Nothing copies single 16-bit elements to a shared copy in the background. */
  if (pack * p->size == 2 && config.shared_copy) {
    config.shared_copy = false;
    config.threads = (int)cc_max(config.threads, c->tuning->block);
  }
  return fitted(c, config);
}

/* A thread that has whole columns merges nothing. That pays in a 16-bit reduction, if there are
 * columns enough and the axis is not so short that a thread would load too little. */
bool cc_lone_columns_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  if (p->size != 2 || p->family > CC_EXTREME || c->size_class < CC_LARGE) return false;
  const int pack = cc_column_pack(p, (int)c->tuning->small_block);
  const int width = (int)c->tuning->small_block * pack;
  *config = (cc_config){CC_STREAM_COLUMNS, (int)c->tuning->small_block, 0, width, 1, 1, false};
  return p->inner / 4 >= width &&
         p->axis >= (pack > 1 ? c->tuning->lone_packed_axis : c->tuning->lone_single_axis) &&
         p->outer * p->inner / pack >= c->tuning->resident[CC_VAST] * c->multiprocessors;
}
