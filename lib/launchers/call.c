#include "call.h"

static const struct {
  const char *name;
  cc_family family;
  cc_variant variant;
} operations[CC_OPERATION_COUNT] = {
    [CC_SUM] = {"sum", CC_TOTAL, {.per_row = true}},
    [CC_MEAN] = {"mean", CC_TOTAL, {.per_row = true, .mean = true}},
    [CC_MAX] = {"max", CC_EXTREME, {.per_row = true}},
    [CC_MIN] = {"min", CC_EXTREME, {.per_row = true, .minimum = true}},
    [CC_ARGMAX] = {"argmax", CC_ARG_EXTREME, {.per_row = true}},
    [CC_ARGMIN] = {"argmin", CC_ARG_EXTREME, {.per_row = true, .minimum = true}},
    [CC_LOGSUMEXP] = {"logsumexp", CC_PLAIN_SOFTMAX, {.per_row = true}},
    [CC_SUM_ABS] = {"sum_abs", CC_TOTAL, {.per_row = true}},
    [CC_SUM_SQUARES] = {"sum_squares", CC_TOTAL, {.per_row = true}},
    [CC_MAX_ABS] = {"max_abs", CC_EXTREME, {.per_row = true, .absolute = true}},
    [CC_SOFTMAX] = {"softmax", CC_PLAIN_SOFTMAX, {0}},
    [CC_LOG_SOFTMAX] = {"log_softmax", CC_PLAIN_SOFTMAX, {.logarithm = true}},
    [CC_SOFTMAX_BACKWARD] = {"softmax_backward", CC_BACKWARD, {0}},
    [CC_LOG_SOFTMAX_BACKWARD] = {"log_softmax_backward", CC_BACKWARD, {.logarithm = true}},
    [CC_SOFTMAX_STATS] = {"softmax_stats", CC_PLAIN_SOFTMAX, {.per_row = true, .pairs = true}},
    [CC_SOFTMAX_FROM_STATS] = {"softmax_from_stats", CC_PLAIN_SOFTMAX, {0}},
    [CC_LOG_SOFTMAX_FROM_STATS] = {"log_softmax_from_stats", CC_PLAIN_SOFTMAX, {.logarithm = true}},
    [CC_CROSS_ENTROPY] = {"cross_entropy", CC_LOSS, {0}},
    [CC_CROSS_ENTROPY_LOSS] = {"cross_entropy_loss", CC_LOSS, {.per_row = true}}};

const char *cc_operation_name(cc_operation operation) { return operations[operation].name; }

cc_family cc_plain_family(cc_operation operation) { return operations[operation].family; }

cc_variant cc_variant_of(const cc_call *call) {
  cc_variant variant = operations[call->operation].variant;
  variant.f32_output = call->options.f32_output != 0;
  variant.i32_indices = call->options.i32_indices != 0;
  return variant;
}

static const struct {
  const char *name;
  int size;
  bool is_integer;
} dtypes[CC_DTYPE_COUNT] = {
    [CUDACOMPAT_F32] = {"f32", 4, false},   [CUDACOMPAT_F16] = {"f16", 2, false},
    [CUDACOMPAT_BF16] = {"bf16", 2, false}, [CUDACOMPAT_F64] = {"f64", 8, false},
    [CUDACOMPAT_I32] = {"i32", 4, true},    [CUDACOMPAT_I64] = {"i64", 8, true}};

const char *cc_dtype_name(cudacompat_dtype dtype) { return dtypes[dtype].name; }

bool cc_is_integer(cudacompat_dtype dtype) { return dtypes[dtype].is_integer; }

int cc_dtype_size(cudacompat_dtype dtype) { return dtypes[dtype].size; }

int cc_pair_size(cudacompat_dtype dtype) {
  return 2 * (int)(dtype == CUDACOMPAT_F64 ? sizeof(double) : sizeof(float));
}

int cc_output_size(const cc_call *call) {
  const cc_operation operation = call->operation;
  if (call->options.f32_output || call->options.i32_indices || operation == CC_CROSS_ENTROPY_LOSS)
    return 4;
  if (cc_gives_index(operation) || (operation == CC_SUM && dtypes[call->dtype].is_integer)) {
    return sizeof(int64_t);
  }
  return operation == CC_SOFTMAX_STATS ? cc_pair_size(call->dtype) : dtypes[call->dtype].size;
}

bool cc_is_elementwise(cc_operation operation) { return !operations[operation].variant.per_row; }

bool cc_is_backward(cc_operation operation) { return operations[operation].family == CC_BACKWARD; }

bool cc_is_from_stats(cc_operation operation) {
  return operation == CC_SOFTMAX_FROM_STATS || operation == CC_LOG_SOFTMAX_FROM_STATS;
}

bool cc_is_loss(cc_operation operation) { return operations[operation].family == CC_LOSS; }

bool cc_gives_index(cc_operation operation) {
  return operations[operation].family == CC_ARG_EXTREME;
}

bool cc_picks_element(cc_operation operation) {
  return operation == CC_MAX || operation == CC_MIN || cc_gives_index(operation);
}

bool cc_takes_dtype(cc_operation operation, cudacompat_dtype dtype) {
  if (dtypes[dtype].is_integer) return operation == CC_SUM || cc_picks_element(operation);
  return cc_family_exists(operations[operation].family, dtypes[dtype].size);
}

bool cc_is_ragged(const cc_call *call) { return call->options.offsets || call->options.segments; }

int64_t cc_row_count(const cc_call *call) {
  return (cc_is_ragged(call) ? call->options.segments : call->shape.outer) * call->shape.inner;
}

bool cc_is_empty(const cc_call *call) {
  return cc_row_count(call) == 0 || (call->shape.axis == 0 && cc_is_elementwise(call->operation));
}

cc_mask_shape cc_mask_shape_of(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  const int64_t heads = options->heads ? options->heads : 1;
  const int64_t queries = options->queries ? options->queries : 1;
  const unsigned broadcast = options->mask_broadcast;
  return (cc_mask_shape){
      .batch = broadcast & CUDACOMPAT_BROADCAST_BATCH ? 1 : call->shape.outer / heads / queries,
      .heads = broadcast & CUDACOMPAT_BROADCAST_HEADS ? 1 : heads,
      .queries = broadcast & CUDACOMPAT_BROADCAST_QUERIES ? 1 : queries,
      .pitch = options->mask_pitch ? options->mask_pitch : call->shape.axis};
}

int cc_mask_element_size(const cc_call *call) {
  const int sizes[] = {[CUDACOMPAT_MASK_ADD] = cc_dtype_size(call->dtype),
                       [CUDACOMPAT_MASK_ADD_F32] = sizeof(float),
                       [CUDACOMPAT_MASK_BOOL] = 1,
                       [CUDACOMPAT_MASK_ADD_F16] = 2};
  return sizes[call->options.mask_type];
}
