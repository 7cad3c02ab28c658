/* How a simplified view is best spread over the GPU. */
#ifndef CC_CHOOSE_AXES_H
#define CC_CHOOSE_AXES_H

#include "plan/plan.h"
#include "view.h"

/* `bench/axes/axes --tune` shows what each number is worth. */
typedef struct cc_axes_tuning {
  int64_t block;         /* threads, unless one of the next two applies */
  int64_t large_block;   /* for a long row that it has to itself */
  int64_t small_block;   /* for one of a row's many splits */
  int64_t resident;      /* threads that a multiprocessor runs at once */
  int64_t busy;          /* the fewest of those that keep memory nearly busy */
  int64_t batches_each;  /* of a thread, before a row gets more lanes than fill the GPU */
  int64_t split_batches; /* of a thread in a small block */
  int64_t lone_batches;  /* of a thread: as quick as a second launch */
  int64_t span;          /* bytes that a block reads in one piece */
  int64_t small_span;    /* the same for a small view, where wider blocks would be too few */
  int64_t small_share;   /* bytes for each multiprocessor, up to which a view is small */
  int64_t cluster;       /* the most blocks in one */
  int64_t tile;          /* neighbouring rows that a warp takes, where the output is transposed */
} cc_axes_tuning;

extern const cc_axes_tuning cc_default_axes_tuning;

/* kernels/abi/axes.h explains batches and cells. */
typedef struct cc_axes_config {
  cc_axes_kernel kernel;
  int row_pack;    /* elements that a cell loads at once */
  cc_view view;    /* its fastest dimension counts those packs */
  int stepped;     /* the dimension that batches step along; -1 if none is reduced */
  int64_t starts;  /* of batches along it */
  int64_t batches; /* in a row */
  int64_t width, lanes, run;
  int threads, cluster, splits;
} cc_axes_config;

/* The size of a dimension, counted in batches. */
static inline int64_t cc_extent_of(const cc_axes_config *config, int d) {
  return d == config->stepped ? config->starts : config->view.dimensions[d].size;
}

/* `problem` has each of the view's rows as a column. */
void cc_choose_axes(const cc_view *view, const cc_problem *problem, const cc_limits *limits,
                    const cc_axes_tuning *tuning, cc_axes_config *config);

#endif
