/* One launcher call, as it passes through validation, planning and launch. */
#ifndef CC_CALL_H
#define CC_CALL_H

#include <stdbool.h>

#include "../../kernels/abi/catalog.h"
#include "cudacompat/launchers.h"

/* Everything that the launchers compute. It begins with cudacompat_op. */
typedef enum cc_operation {
  CC_SUM = CUDACOMPAT_SUM,
  CC_MEAN = CUDACOMPAT_MEAN,
  CC_MAX = CUDACOMPAT_MAX,
  CC_MIN = CUDACOMPAT_MIN,
  CC_ARGMAX = CUDACOMPAT_ARGMAX,
  CC_ARGMIN = CUDACOMPAT_ARGMIN,
  CC_LOGSUMEXP = CUDACOMPAT_LOGSUMEXP,
  CC_SUM_ABS = CUDACOMPAT_SUM_ABS,
  CC_SUM_SQUARES = CUDACOMPAT_SUM_SQUARES,
  CC_MAX_ABS = CUDACOMPAT_MAX_ABS,
  CC_SOFTMAX,
  CC_LOG_SOFTMAX,
  CC_SOFTMAX_BACKWARD,
  CC_LOG_SOFTMAX_BACKWARD,
  CC_SOFTMAX_STATS,
  CC_SOFTMAX_FROM_STATS,
  CC_LOG_SOFTMAX_FROM_STATS,
  CC_CROSS_ENTROPY,      /* with its gradient */
  CC_CROSS_ENTROPY_LOSS, /* without */
  CC_OPERATION_COUNT
} cc_operation;

enum { CC_DTYPE_COUNT = CUDACOMPAT_I64 + 1 };

typedef struct cc_call {
  cc_operation operation;
  cudacompat_dtype dtype;
  cudacompat_shape shape;
  const void *in;    /* y in the backward passes */
  const void *dy;    /* the backward passes only */
  const void *stats; /* the two *_FROM_STATS only */
  int shards;
  const int64_t *targets; /* cross-entropy only */
  float *losses;          /* the same; without a gradient, they are `out` too */
  void *out;
  bool is_view; /* from cudacompat_reduce_axes() */
  cudacompat_options options;
  cudacompat_stream stream;
} cc_call;

/* Such as "log_softmax" and "bf16". The argument must be in range. */
const char *cc_operation_name(cc_operation operation);
const char *cc_dtype_name(cudacompat_dtype dtype);

/* The family that computes it when no option is set, and which of that family's variants it is. */
cc_family cc_plain_family(cc_operation operation);
cc_variant cc_variant_of(const cc_call *call);

bool cc_is_integer(cudacompat_dtype dtype);

/* Bytes in one input element, and in one output element (a pair counts as one). */
int cc_dtype_size(cudacompat_dtype dtype);
int cc_output_size(const cc_call *call);

/* Bytes in one (max, sum) pair. */
int cc_pair_size(cudacompat_dtype dtype);

/* Whether the output has the input's shape, and not one result for each row. */
bool cc_is_elementwise(cc_operation operation);
bool cc_is_backward(cc_operation operation);
bool cc_is_from_stats(cc_operation operation);
bool cc_is_loss(cc_operation operation);
bool cc_gives_index(cc_operation operation);

/* Max, min and the arg ops, of which an empty row has none. */
bool cc_picks_element(cc_operation operation);

/* Whether the operation exists for the type. */
bool cc_takes_dtype(cc_operation operation, cudacompat_dtype dtype);

/* Whether offsets divide the axis into rows. */
bool cc_is_ragged(const cc_call *call);
int64_t cc_row_count(const cc_call *call);

/* Whether there is nothing to write. */
bool cc_is_empty(const cc_call *call);

/* The mask as it is stored: 1 in each dimension that is broadcast. */
typedef struct cc_mask_shape {
  int64_t batch, heads, queries, pitch;
} cc_mask_shape;

cc_mask_shape cc_mask_shape_of(const cc_call *call);
int cc_mask_element_size(const cc_call *call);

#endif
