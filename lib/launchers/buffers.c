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

static void add(cc_buffers *buffers, cc_buffer buffer) { buffers->list[buffers->count++] = buffer; }

static void add_if_given(cc_buffers *buffers, const char *name, const void *start, int64_t words) {
  if (start) add(buffers, array(name, start, 4, words));
}

static void list_inputs(const cc_call *call, cc_buffers *buffers) {
  const cudacompat_options *options = &call->options;
  const bool is_backward = cc_is_backward(call->operation), is_loss = cc_is_loss(call->operation);
  const int size = cc_dtype_size(call->dtype);
  const int64_t rows = cc_row_count(call);
  const char *name = is_backward ? "y" : is_loss ? "logits" : "in";
  add(buffers, tensor(name, call->in, size, call->shape, options->in_pitch));
  if (is_backward) add(buffers, tensor("dy", call->dy, size, call->shape, options->in_pitch));
  if (is_loss) add(buffers, array("targets", call->targets, sizeof(int64_t), rows));
  if (cc_is_from_stats(call->operation)) {
    cc_buffer stats = array("stats", call->stats, cc_pair_size(call->dtype), rows);
    stats.runs = call->shards;
    add(buffers, stats);
  }
  if (cc_is_ragged(call)) {
    add(buffers, array("options.offsets", options->offsets, options->i32_offsets ? 4 : 8,
                       options->segments + 1));
  }
  if (options->mask) add(buffers, mask(call));
  add_if_given(buffers, "options.row_scale", options->row_scale, rows);
  add_if_given(buffers, "options.lengths", options->lengths, rows);
  add_if_given(buffers, "options.slopes", options->slopes, options->heads);
  add_if_given(buffers, "options.sinks", options->sinks, options->heads);
  add_if_given(buffers, "options.gradient_scale", options->gradient_scale, 1);
}

static const char *output_name(cc_operation operation) {
  if (cc_is_loss(operation)) return cc_is_elementwise(operation) ? "gradient" : "losses";
  return cc_is_backward(operation) ? "dx" : operation == CC_SOFTMAX_STATS ? "stats" : "out";
}

void cc_list_buffers(const cc_call *call, cc_buffers *buffers) {
  const cudacompat_options *options = &call->options;
  buffers->count = 0;
  list_inputs(call, buffers);
  buffers->input_count = buffers->count;

  const char *name = output_name(call->operation);
  const int size = cc_output_size(call);
  add(buffers, cc_is_elementwise(call->operation)
                   ? tensor(name, call->out, size, call->shape, options->out_pitch)
                   : array(name, call->out, size, cc_row_count(call)));
  if (call->operation == CC_CROSS_ENTROPY) {
    add(buffers, array("losses", call->losses, sizeof(float), cc_row_count(call)));
  }
  add(buffers, array("options.workspace", options->workspace, 1,
                     options->workspace ? (int64_t)cc_workspace_bytes(call->shape) : 0));
}
