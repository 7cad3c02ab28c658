/* Whether each pointer of a call is there, is aligned, and keeps clear of what is written. */
#include "problem.h"
#include "status.h"
#include "validate.h"

/* `runs` runs of `length` elements, `pitch` elements apart. */
typedef struct buffer {
  const char *name;
  const void *start;
  int64_t runs, length, pitch;
  uint64_t bytes; /* from the first element to past the last */
  int element_size;
  bool may_be_output;
} buffer;

static cudacompat_status measure(buffer *b) {
  if (b->runs == 0 || b->length == 0) return CUDACOMPAT_OK;
  int64_t bytes = 0;
  if (__builtin_mul_overflow(b->runs - 1, b->pitch, &bytes) ||
      __builtin_add_overflow(bytes, b->length, &bytes) ||
      __builtin_mul_overflow(bytes, b->element_size, &bytes)) {
    return cc_refuse(
        "the size of %s overflows with this shape and pitch: the limit is 2^63-1 bytes", b->name);
  }
  if (!b->start) return cc_refuse("%s is NULL", b->name);
  if (((uintptr_t)b->start & (uintptr_t)(b->element_size - 1)) != 0) {
    return cc_refuse("%s, %p, is not aligned to its elements of %d bytes", b->name, b->start,
                     b->element_size);
  }
  b->bytes = (uint64_t)bytes;
  return CUDACOMPAT_OK;
}

static bool overlap(const buffer *a, const buffer *b) {
  if ((uintptr_t)b->start < (uintptr_t)a->start) return overlap(b, a);
  const uint64_t distance = (uintptr_t)b->start - (uintptr_t)a->start;
  if (distance >= a->bytes || b->bytes == 0) return false;
  /* The runs of one may lie in the gaps of the other, as columns of one matrix do. */
  const uint64_t pitch = (uint64_t)a->pitch * (uint64_t)a->element_size;
  if (a->runs == 1 || pitch != (uint64_t)b->pitch * (uint64_t)b->element_size) return true;
  return distance % pitch < (uint64_t)(a->length * a->element_size) ||
         distance % pitch + (uint64_t)(b->length * b->element_size) > pitch;
}

static bool coincide(const buffer *a, const buffer *b) {
  return a->start == b->start && a->element_size == b->element_size && a->bytes == b->bytes;
}

static buffer array(const char *name, const void *start, int element_size, int64_t length) {
  return (buffer){name, start, 1, length, length, 0, element_size, false};
}

static buffer tensor(const char *name, const void *start, int element_size, cudacompat_shape shape,
                     int64_t pitch) {
  const int64_t length = shape.axis * shape.inner;
  return (buffer){name, start, shape.outer, length, pitch ? pitch : length, 0, element_size, true};
}

static buffer mask(const cc_call *call) {
  const cc_mask_shape shape = cc_mask_shape_of(call);
  return (buffer){.name = "options.mask",
                  .start = call->options.mask,
                  .element_size = cc_mask_element_size(call),
                  .runs = shape.batch * shape.heads * shape.queries,
                  .length = call->shape.axis,
                  .pitch = shape.pitch};
}

enum { MAX_INPUTS = 6 };

static int list_inputs(const cc_call *call, buffer inputs[MAX_INPUTS]) {
  const cudacompat_options *options = &call->options;
  const bool is_backward = cc_is_backward(call->operation);
  const int size = cc_dtype_size(call->dtype);
  const int64_t rows = call->shape.outer * call->shape.inner;
  int count = 0;
  inputs[count++] =
      tensor(is_backward ? "y" : "in", call->in, size, call->shape, options->in_pitch);
  if (is_backward) inputs[count++] = tensor("dy", call->dy, size, call->shape, options->in_pitch);
  if (cc_is_from_stats(call->operation)) {
    inputs[count] = array("stats", call->stats, cc_pair_size(call->dtype), rows);
    inputs[count++].runs = call->shards;
  }
  if (options->mask) inputs[count++] = mask(call);
  if (options->row_scale) {
    inputs[count++] = array("options.row_scale", options->row_scale, sizeof(float), rows);
  }
  if (options->lengths) {
    inputs[count++] = array("options.lengths", options->lengths, sizeof(int32_t), rows);
  }
  return count;
}

/* Only the part that a call may write has to keep clear of the rest. */
static cudacompat_status check_workspace(const cc_call *call, buffer *workspace) {
  const cudacompat_options *options = &call->options;
  if (!options->workspace) {
    if (options->workspace_bytes == 0) return CUDACOMPAT_OK;
    return cc_refuse("options.workspace is NULL, but options.workspace_bytes is %zu",
                     options->workspace_bytes);
  }
  const size_t needed = cc_workspace_bytes(call->shape);
  if (options->workspace_bytes < needed) {
    return cc_refuse("options.workspace_bytes is %zu, but this shape needs a workspace of %zu",
                     options->workspace_bytes, needed);
  }
  *workspace = array("options.workspace", options->workspace, 1, (int64_t)needed);
  return measure(workspace);
}

cudacompat_status cc_validate_buffers(const cc_call *call) {
  const char *name = cc_is_backward(call->operation)       ? "dx"
                     : call->operation == CC_SOFTMAX_STATS ? "stats"
                                                           : "out";
  const int size = cc_output_size(call);
  buffer out = cc_is_elementwise(call->operation)
                   ? tensor(name, call->out, size, call->shape, call->options.out_pitch)
                   : array(name, call->out, size, call->shape.outer * call->shape.inner);
  buffer inputs[MAX_INPUTS];
  const int count = list_inputs(call, inputs);
  for (int i = 0; i < count; ++i) CC_TRY(measure(&inputs[i]));
  CC_TRY(measure(&out));
  buffer workspace = {0};
  CC_TRY(check_workspace(call, &workspace));

  if (overlap(&workspace, &out)) return cc_refuse("options.workspace overlaps %s", out.name);
  for (int i = 0; i < count; ++i) {
    const buffer *in = &inputs[i];
    if (overlap(&workspace, in)) return cc_refuse("options.workspace overlaps %s", in->name);
    const bool may_share = in->may_be_output && out.may_be_output;
    if (!(may_share && coincide(in, &out)) && overlap(in, &out)) {
      return cc_refuse("%s overlaps %s%s", out.name, in->name,
                       may_share ? ": in place, they need the same address, type and pitch" : "");
    }
  }
  return CUDACOMPAT_OK;
}
