/* Whether the GPU can access a call's buffers. A kernel that cannot would end its whole context. */
#include <sys/uio.h>
#include <unistd.h>

#include "runtime/context.h"
#include "validate.h"

/* Reads a byte through the kernel, which reports a fault and does not raise it. */
static bool is_host_memory(const void *memory) {
  char byte = 0;
  const struct iovec to = {&byte, 1}, from = {(void *)memory, 1};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == 1;
}

static bool is_reachable(const void *memory, const cc_target *target) {
  const cc_reach reach = cc_gpu_reach(memory);
  if (reach != CC_UNKNOWN_ADDRESS) return reach == CC_REACHABLE;
  if (target->context->reaches_host_memory) return true;
  /* What a graph allocates is unknown to the runtime until the graph has been launched. */
  cc_gpu_capture capture = {0};
  return cc_succeeded(cc_gpu_query_capture(target->stream, &capture)) &&
         capture.status != GPU(StreamCaptureStatusNone) && !is_host_memory(memory);
}

static cudacompat_status check(const cc_buffer *buffer, const cc_target *target) {
  if (buffer->bytes == 0 || is_reachable(buffer->start, target)) return CUDACOMPAT_OK;
  return cc_refuse(
      "%s, %p, is not memory that device %d can reach: pass device, managed or pinned "
      "memory",
      buffer->name, buffer->start, target->context->device);
}

cudacompat_status cc_validate_reach(const cc_buffers *buffers, const cc_target *target) {
  for (int i = 0; i < buffers->count; ++i) CC_TRY(check(&buffers->list[i], target));
  return CUDACOMPAT_OK;
}
