/* Whether the options make sense together, and for the operation. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "status.h"
#include "validate.h"

enum { LARGEST_OPTIONS = 4096 };

cudacompat_status cc_read_options(const cudacompat_options *given, cudacompat_options *options) {
  static const cudacompat_options defaults = CUDACOMPAT_OPTIONS_INIT;
  if (!given) given = &defaults;
  if (given->size < sizeof *given || given->size > LARGEST_OPTIONS) {
    return cc_refuse("options.size is %zu: start the options from CUDACOMPAT_OPTIONS_INIT",
                     given->size);
  }
  /* Options that later releases add are off when they are zero. */
  for (size_t i = sizeof *given; i < given->size; ++i) {
    if (((const unsigned char *)given)[i] != 0) {
      return cc_refuse("options.size is %zu, and an option is set that this release lacks",
                       given->size);
    }
  }
  *options = *given;
  return CUDACOMPAT_OK;
}

static cudacompat_status check_each_applies(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  const cc_operation operation = call->operation;
  const bool scales = operation >= CC_LOGSUMEXP;
  const bool masks = scales && !cc_is_backward(operation);
  const bool widens =
      !cc_gives_index(operation) && !cc_is_backward(operation) && operation != CC_SOFTMAX_STATS;
  const struct {
    const char *name;
    bool is_set, applies, needs_contiguous_rows;
  } uses[] = {{"in_pitch", options->in_pitch != 0, true, true},
              {"out_pitch", options->out_pitch != 0, cc_is_elementwise(operation), true},
              {"scale", options->scale != 1, scales, false},
              {"row_scale", options->row_scale != NULL, scales, true},
              {"mask", options->mask != NULL, masks, true},
              {"causal", options->causal != 0, masks, true},
              {"lengths", options->lengths != NULL, masks, true},
              {"heads", options->heads != 0, masks, true},
              {"queries", options->queries != 0, masks, true},
              {"f32_output", options->f32_output != 0, widens, false}};
  for (size_t i = 0; i < sizeof uses / sizeof *uses; ++i) {
    if (!uses[i].is_set) continue;
    if (!uses[i].applies) {
      return cc_refuse("options.%s does not apply to %s", uses[i].name,
                       cc_operation_name(operation));
    }
    if (uses[i].needs_contiguous_rows && call->shape.inner > 1) {
      return cc_refuse("options.%s needs shape.inner to be 1, not %" PRId64, uses[i].name,
                       call->shape.inner);
    }
  }
  return CUDACOMPAT_OK;
}

static cudacompat_status check_pitch(const char *name, int64_t pitch, int64_t axis) {
  if (pitch == 0 || pitch >= axis) return CUDACOMPAT_OK;
  return cc_refuse("options.%s is %" PRId64 ", less than shape.axis, %" PRId64, name, pitch, axis);
}

static cudacompat_status check_attention(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  if (options->heads < 0) return cc_refuse("options.heads is negative: %" PRId64, options->heads);
  if (options->queries < 0) {
    return cc_refuse("options.queries is negative: %" PRId64, options->queries);
  }
  const int64_t outer = call->shape.outer;
  const int64_t queries = options->queries ? options->queries : 1;
  if ((queries > 1 && outer % queries != 0) ||
      (options->heads > 1 && outer / queries % options->heads != 0)) {
    return cc_refuse("shape.outer, %" PRId64 ", is no multiple of options.heads, %" PRId64
                     ", times options.queries, %" PRId64,
                     outer, options->heads ? options->heads : 1, queries);
  }
  if (options->causal && options->queries == 0 && outer != 0) {
    return cc_refuse("options.causal needs options.queries");
  }
  if (!options->causal && options->causal_offset != 0) {
    return cc_refuse("options.causal_offset needs options.causal");
  }
  return CUDACOMPAT_OK;
}

static cudacompat_status check_mask(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  const unsigned broadcast = options->mask_broadcast;
  if ((unsigned)options->mask_type > CUDACOMPAT_MASK_BOOL) {
    return cc_refuse("options.mask_type %d is not a cudacompat_mask_type", (int)options->mask_type);
  }
  if (broadcast >= 2 * CUDACOMPAT_BROADCAST_QUERIES) {
    return cc_refuse("options.mask_broadcast has unknown bits: %#x", broadcast);
  }
  if (!options->mask) {
    /* The mask of an empty tensor is empty too, and may be NULL. */
    if (cc_is_empty(call) || call->shape.axis == 0) return CUDACOMPAT_OK;
    if (options->mask_type) return cc_refuse("options.mask_type is set, but options.mask is NULL");
    if (broadcast) return cc_refuse("options.mask_broadcast is set, but options.mask is NULL");
    if (options->mask_pitch)
      return cc_refuse("options.mask_pitch is set, but options.mask is NULL");
    return CUDACOMPAT_OK;
  }
  if (options->mask_type == CUDACOMPAT_MASK_NONE) {
    return cc_refuse("options.mask needs options.mask_type");
  }
  if (cc_is_empty(call)) return CUDACOMPAT_OK;
  if ((broadcast & CUDACOMPAT_BROADCAST_HEADS) && options->heads == 0) {
    return cc_refuse("options.mask_broadcast over heads needs options.heads");
  }
  if ((broadcast & CUDACOMPAT_BROADCAST_QUERIES) && options->queries == 0) {
    return cc_refuse("options.mask_broadcast over queries needs options.queries");
  }
  return check_pitch("mask_pitch", options->mask_pitch, call->shape.axis);
}

cudacompat_status cc_validate_options(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  if (options->scale == 0) {
    return cc_refuse("options.scale is 0: start the options from CUDACOMPAT_OPTIONS_INIT");
  }
  CC_TRY(check_each_applies(call));
  CC_TRY(check_pitch("in_pitch", options->in_pitch, call->shape.axis));
  CC_TRY(check_pitch("out_pitch", options->out_pitch, call->shape.axis));
  if (!(fabs(options->scale) <= (call->dtype == CUDACOMPAT_F64 ? DBL_MAX : FLT_MAX))) {
    return cc_refuse("options.scale, %g, is not finite in the type that %s is computed in",
                     options->scale, cc_dtype_name(call->dtype));
  }
  if (options->f32_output && call->dtype != CUDACOMPAT_F32 && cc_dtype_size(call->dtype) != 2) {
    return cc_refuse("options.f32_output does not apply to dtype %s", cc_dtype_name(call->dtype));
  }
  CC_TRY(check_attention(call));
  return check_mask(call);
}
