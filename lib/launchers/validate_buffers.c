/* Whether each pointer of a call is there, is aligned, and keeps clear of what is written. */
#include "status.h"
#include "validate.h"

static cudacompat_status measure(cc_buffer *b) {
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

static bool overlap(const cc_buffer *a, const cc_buffer *b) {
  if ((uintptr_t)b->start < (uintptr_t)a->start) return overlap(b, a);
  const uint64_t distance = (uintptr_t)b->start - (uintptr_t)a->start;
  if (distance >= a->bytes || b->bytes == 0) return false;
  /* The runs of one may lie in the gaps of the other, as columns of one matrix do. */
  const uint64_t pitch = (uint64_t)a->pitch * (uint64_t)a->element_size;
  if (a->runs == 1 || pitch != (uint64_t)b->pitch * (uint64_t)b->element_size) return true;
  return distance % pitch < (uint64_t)(a->length * a->element_size) ||
         distance % pitch + (uint64_t)(b->length * b->element_size) > pitch;
}

static bool coincide(const cc_buffer *a, const cc_buffer *b) {
  return a->start == b->start && a->element_size == b->element_size && a->bytes == b->bytes;
}

static cudacompat_status check_workspace(const cudacompat_options *options, cc_buffer *workspace) {
  if (!options->workspace && options->workspace_bytes != 0) {
    return cc_refuse("options.workspace is NULL, but options.workspace_bytes is %zu",
                     options->workspace_bytes);
  }
  if (options->workspace_bytes < (size_t)workspace->length) {
    return cc_refuse("options.workspace_bytes is %zu, but this shape needs a workspace of %zu",
                     options->workspace_bytes, (size_t)workspace->length);
  }
  return measure(workspace);
}

static cudacompat_status check_apart(const cc_buffer *written, const cc_buffer *other) {
  const bool may_share = written->may_be_output && other->may_be_output;
  if ((may_share && coincide(written, other)) || !overlap(written, other)) return CUDACOMPAT_OK;
  return cc_refuse("%s overlaps %s%s", written->name, other->name,
                   may_share ? ": in place, they need the same address, type and pitch" : "");
}

cudacompat_status cc_validate_buffers(const cc_call *call, cc_buffers *buffers) {
  cc_buffer *const list = buffers->list;
  const int workspace = buffers->count - 1;
  for (int i = 0; i < workspace; ++i) CC_TRY(measure(&list[i]));
  CC_TRY(check_workspace(&call->options, &list[workspace]));
  for (int written = workspace; written >= buffers->input_count; --written) {
    if (list[written].bytes == 0) continue;
    for (int other = 0; other < written; ++other) CC_TRY(check_apart(&list[written], &list[other]));
  }
  return CUDACOMPAT_OK;
}
