/* Configs for rows that are too long to hold, contiguous or strided. */
#include "choice.h"

static const int64_t least_share = 4 * KIB;        /* that is worth a block */
static const int64_t shared_copy_share = 32 * KIB; /* that a block should stash */
static const int64_t stream_share = 128 * KIB;     /* that a block should reduce */
static const int64_t idle_share = 48 * KIB; /* above it, idle multiprocessors cost a launch */
static const int64_t batch_bytes = 64;      /* that a streaming thread loads at once */
static const int64_t wide_columns = 256;    /* bytes */
static const int64_t finish_states = 4096;  /* that each block can merge before it writes */

/* A group is a row, or one block's width of columns. */
typedef struct work {
  int64_t groups;
  int64_t bytes;  /* in each */
  int64_t blocks; /* for each, that would fill the GPU */
} work;

static work work_of(const cc_choice *c, int64_t groups, int64_t bytes) {
  const bool is_heavy = c->max_threads < CC_MAX_THREADS;
  const int64_t resident =
      is_heavy ? cc_min(c->scale->resident, 2 * (int64_t)c->max_threads) : c->scale->resident;
  const int64_t filling = resident * c->multiprocessors / CC_BLOCK / groups;
  return (work){groups, bytes, cc_max(1, cc_min(filling, bytes / least_share))};
}

/* Splits each group over the GPU, if that is worth a second launch. */
static bool split(const cc_choice *c, const work *w, cc_config *config) {
  const cc_problem *p = c->problem;
  if (p->max_splits == 1) return false;
  const bool leaves_idle =
      c->max_cluster == 1 || 4 * w->groups * c->max_cluster < 3 * c->multiprocessors;
  const int64_t idle_limit = idle_share * c->max_cluster / (p->elementwise || p->inner > 1 ? 2 : 1);
  if (w->blocks > c->max_cluster && w->bytes > (leaves_idle ? idle_limit : 32 * stream_share)) {
    const bool merges_much =
        p->elementwise && p->inner > 1 && w->blocks * config->width > finish_states;
    const int64_t splits = merges_much ? cc_max(c->multiprocessors / w->groups, 2) : w->blocks;
    config->splits = (int)cc_min(splits, p->max_splits);
    if (config->splits < w->blocks) config->threads = c->max_threads;
    return true;
  }
  /* A few blocks for each long row would leave some multiprocessors with one more than others. */
  const bool is_uneven = w->blocks > 1 && w->blocks < CC_LARGE_CLUSTER;
  if (p->elementwise || !is_uneven || w->bytes <= CC_LARGE_CLUSTER * stream_share) return false;
  config->splits =
      (int)cc_min(cc_min(w->bytes / stream_share, 4 * (int64_t)CC_LARGE_CLUSTER), p->max_splits);
  return true;
}

static int cluster_for(const cc_choice *c, const work *w) {
  const cc_problem *p = c->problem;
  /* Clusters cannot reach about an eighth of a full GPU. */
  int64_t filling = c->size_class < CC_LARGE ? w->blocks : cc_max(w->blocks * 7 / 8, 1);
  if (filling >= CC_LARGE_CLUSTER) filling = cc_power_below(filling);
  int64_t share = w->bytes;
  if (p->elementwise) {
    share = p->inner > 1 ? 2 * shared_copy_share : shared_copy_share;
  } else if (p->inner == 1 && p->family < CC_PLAIN_SOFTMAX && w->groups < 16 * c->multiprocessors) {
    /* Until every multiprocessor has had many blocks, large ones leave some idle at the end. */
    share = stream_share;
  }
  return (int)cc_min(cc_max(filling, cc_power_above(cc_divide_up(w->bytes, share))),
                     c->max_cluster);
}

/* Another block must have room to run beside a stash, unless no cluster can share a row. A small
 * problem stays in the cache anyway. */
static bool keeps_shared_copy(const cc_choice *c, int64_t block_bytes) {
  const cc_problem *p = c->problem;
  const cc_size_class from =
      p->inner > 1 || p->family == CC_MASKED_SOFTMAX ? CC_LARGE : CC_MIDDLING;
  const int blocks = c->max_cluster == 1 && p->inner == 1 ? 1 : 2;
  const int64_t room = c->limits->shared_per_multiprocessor / blocks -
                       (p->inner > 1 ? shared_copy_share : least_share);
  return p->elementwise && c->size_class >= from && block_bytes * p->inputs <= room;
}

static int threads_for(const cc_choice *c, const work *w, int cluster) {
  const cc_problem *p = c->problem;
  const int64_t block_bytes = w->bytes / cluster;
  const bool is_alone = 4 * w->groups * cluster < 7 * c->multiprocessors;
  const bool is_hurried =
      c->max_threads == CC_MAX_THREADS && (cluster == CC_MAX_CLUSTER || c->size_class < CC_LARGE);
  int thread_bytes = 512;
  if (p->elementwise) thread_bytes = is_hurried ? 128 : 256;
  if (is_alone) thread_bytes = 64;
  const bool may_be_large = is_alone || (p->elementwise && block_bytes > 2 * shared_copy_share);
  const int64_t threads =
      cc_max(cc_power_above(block_bytes / thread_bytes), 2 * (int64_t)c->limits->warp_size);
  return (int)cc_min(threads, may_be_large ? c->max_threads : CC_BLOCK);
}

static cc_config spread(const cc_choice *c, cc_traversal traversal, int64_t width, work w) {
  cc_config config = {traversal, CC_BLOCK, 0, (int)width, 1, 1, false};
  if (c->problem->shards) {
    /* Each thread has one batch, which is on its way while the statistics are merged. */
    config.splits =
        (int)cc_min(cc_max(w.blocks, cc_divide_up(w.bytes, shared_copy_share)), CC_MAX_SLICES);
    const int64_t threads = cc_power_above(w.bytes / config.splits / batch_bytes);
    if (traversal == CC_STREAM_ROWS) config.threads = (int)cc_min(threads, c->max_threads);
  } else if (!split(c, &w, &config)) {
    config.cluster = cluster_for(c, &w);
    config.shared_copy = keeps_shared_copy(c, w.bytes / config.cluster);
    config.threads = threads_for(c, &w, config.cluster);
  }
  return config;
}

/* The shared memory for a stash, and for a large block's columns, was only estimated. */
static cc_config fitted(const cc_choice *c, cc_config config) {
  const bool is_large = config.traversal == CC_STREAM_COLUMNS && config.threads > CC_BLOCK;
  cc_plan plan;
  if ((config.shared_copy || is_large) && !cc_make_plan(c->problem, c->limits, &config, &plan)) {
    config.shared_copy = false;
    if (is_large) config.threads = CC_BLOCK;
  }
  return config;
}

cc_config cc_streamed_config(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t bytes = p->axis * p->size;
  if (bytes < least_share)
    return cc_teams(c, CC_STREAM_ROWS, cc_max(bytes / batch_bytes, p->pack), 1);
  cc_config config = spread(c, CC_STREAM_ROWS, 0, work_of(c, p->outer, bytes));
  /* Of the heavier kernels a multiprocessor takes few threads, which do best in small blocks. */
  const bool is_heavy = p->max_threads < CC_MAX_THREADS && !p->elementwise &&
                        p->outer * config.splits > 2 * c->multiprocessors;
  config.threads = is_heavy ? CC_SMALL_BLOCK : (int)cc_max(config.threads, CC_SMALL_BLOCK);
  config.lanes = config.threads;
  return fitted(c, config);
}

/* Narrower blocks are more, and each has less to stash. But they must not split many sectors. */
static int64_t width_for(const cc_choice *c) {
  const cc_problem *p = c->problem;
  const int64_t step_bytes = p->inner * p->size;
  const bool is_large = c->size_class >= CC_LARGE;
  const bool is_tall = p->axis * c->scale->column_bytes > idle_share * CC_LARGE_CLUSTER / 2;
  const bool splits_sectors = step_bytes % CC_SECTOR != 0 || p->alignment < p->pack;
  const int64_t narrowest = is_large && splits_sectors
                                ? wide_columns
                                : cc_scales[is_tall ? CC_LARGE : c->size_class].column_bytes;
  const int64_t enough_groups =
      (is_large ? 2 : 1) * c->multiprocessors / (is_tall && !p->elementwise ? CC_MAX_CLUSTER : 1);

  int64_t width = step_bytes <= 2 * wide_columns ? p->inner : wide_columns / p->size;
  for (; width * p->size >= 2 * narrowest; width = cc_power_below(width - 1)) {
    const bool fits_shared_copy =
        !p->elementwise || p->axis * width * p->size <= 3 * shared_copy_share;
    if (fits_shared_copy && p->outer * cc_divide_up(p->inner, width) >= enough_groups) break;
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
  /* Nothing copies single 16-bit elements to a stash in the background. */
  if (pack * p->size == 2 && config.shared_copy) {
    config.shared_copy = false;
    config.threads = (int)cc_max(config.threads, CC_BLOCK);
  }
  return fitted(c, config);
}

/* A thread that has whole columns merges nothing. That pays in a 16-bit reduction, if there are
 * columns enough and the axis is not so short that a thread would load too little. */
bool cc_lone_columns_config(const cc_choice *c, cc_config *config) {
  const cc_problem *p = c->problem;
  if (p->size != 2 || p->family > CC_EXTREME || c->size_class < CC_LARGE) return false;
  const int pack = cc_column_pack(p, CC_SMALL_BLOCK);
  const int width = CC_SMALL_BLOCK * pack;
  *config = (cc_config){CC_STREAM_COLUMNS, CC_SMALL_BLOCK, 0, width, 1, 1, false};
  return p->inner / 4 >= width && p->axis >= (pack > 1 ? 8 : 2 * p->lean_elements + 1) &&
         p->outer * p->inner / pack >= cc_scales[CC_VAST].resident * c->multiprocessors;
}
