/* Whether the options make sense together, and for the operation. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "plan/problem.h"
#include "status.h"
#include "validate.h"

enum { FIRST_OPTIONS = offsetof(cudacompat_options, offsets), LARGEST_OPTIONS = 4096 };

cudacompat_status cc_read_options(const cudacompat_options *given, cudacompat_options *options) {
  static const cudacompat_options defaults = CUDACOMPAT_OPTIONS_INIT;
  if (!given) given = &defaults;
  if (given->size > LARGEST_OPTIONS ||
      (given->size < sizeof *given && given->size != FIRST_OPTIONS)) {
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
  *options = defaults;
  memcpy(options, given, given->size < sizeof *given ? given->size : sizeof *given);
  return CUDACOMPAT_OK;
}

static cudacompat_status check_each_applies(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  const cc_operation operation = call->operation;
  const cc_family family = cc_plain_family(operation);
  const bool scales = cc_has(family, CC_WRITES_ROWS), masks = family == CC_PLAIN_SOFTMAX;
  const bool is_loss = family == CC_LOSS, is_stats = operation == CC_SOFTMAX_STATS;
  const bool widens =
      !cc_gives_index(operation) && !cc_is_backward(operation) && !is_stats && !is_loss;
  enum { ANY_ROWS, NO_VIEW, EQUAL_ROWS, CONTIGUOUS_ROWS }; /* each asks more than the last */
  const struct {
    const char *name;
    bool is_set, applies;
    int needs;
  } uses[] = {{"in_pitch", options->in_pitch != 0, true, CONTIGUOUS_ROWS},
              {"out_pitch", options->out_pitch != 0, cc_is_elementwise(operation) || is_loss,
               CONTIGUOUS_ROWS},
              {"scale", options->scale != 1, scales, ANY_ROWS},
              {"row_scale", options->row_scale != NULL, scales && !is_loss, CONTIGUOUS_ROWS},
              {"mask", options->mask != NULL, masks, CONTIGUOUS_ROWS},
              {"causal", options->causal != 0, masks, CONTIGUOUS_ROWS},
              {"lengths", options->lengths != NULL, masks, CONTIGUOUS_ROWS},
              {"heads", options->heads != 0, masks, CONTIGUOUS_ROWS},
              {"queries", options->queries != 0, masks, CONTIGUOUS_ROWS},
              {"f32_output", options->f32_output != 0, widens, ANY_ROWS},
              {"offsets", cc_is_ragged(call), !is_loss && !is_stats && !cc_is_from_stats(operation),
               NO_VIEW},
              {"i32_indices", options->i32_indices != 0, cc_gives_index(operation), ANY_ROWS},
              {"softcap", options->softcap != 0, masks || is_loss, EQUAL_ROWS},
              {"slopes", options->slopes != NULL, masks, CONTIGUOUS_ROWS},
              {"sinks", options->sinks != NULL, masks, CONTIGUOUS_ROWS},
              {"gradient_scale", options->gradient_scale != NULL, is_loss, EQUAL_ROWS}};
  for (size_t i = 0; i < sizeof uses / sizeof *uses; ++i) {
    if (!uses[i].is_set) continue;
    if (!uses[i].applies) {
      return cc_refuse("options.%s does not apply to %s", uses[i].name,
                       cc_operation_name(operation));
    }
    if (uses[i].needs >= NO_VIEW && call->is_view) {
      return cc_refuse("options.%s does not apply to cudacompat_reduce_axes", uses[i].name);
    }
    if (uses[i].needs >= EQUAL_ROWS && cc_is_ragged(call)) {
      return cc_refuse("options.%s does not apply to ragged rows", uses[i].name);
    }
    if (uses[i].needs == CONTIGUOUS_ROWS && call->shape.inner > 1) {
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
  if ((options->slopes || options->sinks) && options->heads == 0 && outer != 0) {
    return cc_refuse("options.%s needs options.heads", options->slopes ? "slopes" : "sinks");
  }
  if (options->slopes && (!options->mask_type || options->mask_type == CUDACOMPAT_MASK_BOOL)) {
    return cc_refuse("options.slopes needs an additive mask");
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
  if ((unsigned)options->mask_type > CUDACOMPAT_MASK_ADD_F16) {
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

static cudacompat_status check_offsets(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  if (!cc_is_ragged(call)) {
    if (!options->i32_offsets) return CUDACOMPAT_OK;
    return cc_refuse("options.i32_offsets is set, but options.offsets is NULL");
  }
  if (call->shape.outer != 1) {
    return cc_refuse("options.offsets needs shape.outer to be 1, not %" PRId64, call->shape.outer);
  }
  if (options->segments < 0) {
    return cc_refuse("options.segments is negative: %" PRId64, options->segments);
  }
  if (options->segments >= INT64_MAX / 8 / cc_max(call->shape.inner, 1)) {
    return cc_refuse("options.segments, %" PRId64 ", overflows: the limit is 2^63-1 bytes",
                     options->segments);
  }
  return CUDACOMPAT_OK;
}

cudacompat_status cc_validate_options(const cc_call *call) {
  const cudacompat_options *options = &call->options;
  if (options->scale == 0) {
    return cc_refuse("options.scale is 0: start the options from CUDACOMPAT_OPTIONS_INIT");
  }
  CC_TRY(check_each_applies(call));
  CC_TRY(check_offsets(call));
  CC_TRY(check_pitch("in_pitch", options->in_pitch, call->shape.axis));
  CC_TRY(check_pitch("out_pitch", options->out_pitch, call->shape.axis));
  if (!(fabs(options->scale) <= (call->dtype == CUDACOMPAT_F64 ? DBL_MAX : FLT_MAX))) {
    return cc_refuse("options.scale, %g, is not finite in the type that %s is computed in",
                     options->scale, cc_dtype_name(call->dtype));
  }
  if (options->softcap != 0 &&
      !(options->softcap >= 1.0 / CC_STEEP_SCALE && options->softcap <= CC_STEEP_SCALE)) {
    return cc_refuse("options.softcap, %g, is neither 0 nor from 2^-24 to 2^24", options->softcap);
  }
  if (options->f32_output && call->dtype != CUDACOMPAT_F32 && cc_dtype_size(call->dtype) != 2) {
    return cc_refuse("options.f32_output does not apply to dtype %s", cc_dtype_name(call->dtype));
  }
  CC_TRY(check_attention(call));
  return check_mask(call);
}
