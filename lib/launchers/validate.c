#include "validate.h"

#include <inttypes.h>

#include "status.h"

cudacompat_status cc_validate_tensor(cudacompat_dtype dtype, cudacompat_shape shape) {
  if ((unsigned)dtype >= CC_DTYPE_COUNT) {
    return cc_refuse("dtype %d is not a cudacompat_dtype", (int)dtype);
  }
  if (shape.outer < 0) return cc_refuse("shape.outer is negative: %" PRId64, shape.outer);
  if (shape.axis < 0) return cc_refuse("shape.axis is negative: %" PRId64, shape.axis);
  if (shape.inner < 0) return cc_refuse("shape.inner is negative: %" PRId64, shape.inner);
  int64_t bytes = 0;
  if (__builtin_mul_overflow(shape.outer, shape.inner, &bytes) ||
      __builtin_mul_overflow(bytes, shape.axis, &bytes) ||
      __builtin_mul_overflow(bytes, cc_dtype_size(dtype), &bytes)) {
    return cc_refuse("shape %" PRId64 " x %" PRId64 " x %" PRId64
                     " of %s overflows: the limit is 2^63-1 bytes",
                     shape.outer, shape.axis, shape.inner, cc_dtype_name(dtype));
  }
  return CUDACOMPAT_OK;
}

cudacompat_status cc_validate_op(cudacompat_op op) {
  if ((unsigned)op <= CUDACOMPAT_MAX_ABS) return CUDACOMPAT_OK;
  return cc_refuse("op %d is not a cudacompat_op", (int)op);
}

static cudacompat_status check_length(const cc_call *call) {
  const int64_t axis = call->shape.axis;
  const char *name = cc_operation_name(call->operation);
  if (axis == 0 && cc_picks_element(call->operation) && !cc_is_ragged(call)) {
    return cc_refuse("shape.axis is 0, and an empty row has no %s", name);
  }
  if (axis - 1 > INT32_MAX && call->options.i32_indices) {
    return cc_refuse("a row of %" PRId64 " elements is too long for options.i32_indices", axis);
  }
  if (axis > INT32_MAX && cc_is_loss(call->operation)) {
    return cc_refuse("shape.axis is %" PRId64 ", and %s takes less than 2^31", axis, name);
  }
  return CUDACOMPAT_OK;
}

cudacompat_status cc_validate_request(const cc_call *call) {
  CC_TRY(cc_validate_tensor(call->dtype, call->shape));
  if (!cc_takes_dtype(call->operation, call->dtype)) {
    return cc_refuse("%s needs %s, not %s", cc_operation_name(call->operation),
                     cc_is_loss(call->operation) ? "f32, f16 or bf16" : "a floating-point dtype",
                     cc_dtype_name(call->dtype));
  }
  if (cc_is_from_stats(call->operation) && call->shards < 1) {
    return cc_refuse("shards must be at least 1, not %d", call->shards);
  }
  CC_TRY(cc_validate_options(call));
  return cc_is_empty(call) ? CUDACOMPAT_OK : check_length(call);
}

cudacompat_status cc_validate(const cc_call *call, cc_buffers *buffers) {
  CC_TRY(cc_validate_request(call));
  if (cc_is_empty(call)) return CUDACOMPAT_OK;
  cc_list_buffers(call, buffers);
  return cc_validate_buffers(call, buffers);
}
