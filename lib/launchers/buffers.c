#include "buffers.h"

#include "describe.h"

static cc_buffer array(const char *name, const void *start, int element_size, int64_t length) {
  return (cc_buffer){name, start, 1, length, length, 0, element_size, false};
}

static cc_buffer tensor(const char *name, const void *start, int element_size,
                        cudacompat_shape shape, int64_t pitch) {
  const int64_t length = shape.axis * shape.inner;
  return (cc_buffer){name, start,        shape.outer, length, pitch ? pitch : length,
                     0,    element_size, true};
}

static cc_buffer mask(const cc_call *call) {
  const cc_mask_shape shape = cc_mask_shape_of(call);
  return (cc_buffer){.name = "options.mask",
                     .start = call->options.mask,
                     .element_size = cc_mask_element_size(call),
                     .runs = shape.batch * shape.heads * shape.queries,
                     .length = call->shape.axis,
                     .pitch = shape.pitch};
}

static int list_inputs(const cc_call *call, cc_buffer inputs[CC_MAX_INPUTS]) {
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

void cc_list_buffers(const cc_call *call, cc_buffers *buffers) {
  const cudacompat_options *options = &call->options;
  const char *name = cc_is_backward(call->operation)       ? "dx"
                     : call->operation == CC_SOFTMAX_STATS ? "stats"
                                                           : "out";
  const int size = cc_output_size(call);
  buffers->out = cc_is_elementwise(call->operation)
                     ? tensor(name, call->out, size, call->shape, options->out_pitch)
                     : array(name, call->out, size, call->shape.outer * call->shape.inner);
  buffers->workspace = array("options.workspace", options->workspace, 1,
                             options->workspace ? (int64_t)cc_workspace_bytes(call->shape) : 0);
  buffers->input_count = list_inputs(call, buffers->inputs);
}
