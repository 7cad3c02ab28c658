/* Streams, and the copies and fills that run on them. */
#include <stdint.h>

#include "cudacompat/memory.h"
#include "runtime.h"

cudacompat_status cudacompat_copy_async(void *to, const void *from, size_t bytes,
                                        cudacompat_stream stream) {
  if (bytes == 0) return CUDACOMPAT_OK;
  CC_REQUIRE_POINTER(to);
  CC_REQUIRE_POINTER(from);
  const uintptr_t distance = (uintptr_t)to - (uintptr_t)from;
  if (distance < bytes || -distance < bytes) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "to and from overlap in a copy of %zu bytes",
                   bytes);
  }
  return cc_check(GPU(MemcpyAsync)(to, from, bytes, GPU(MemcpyDefault), stream), "copying memory");
}

cudacompat_status cudacompat_copy(void *to, const void *from, size_t bytes,
                                  cudacompat_stream stream) {
  if (bytes == 0) return CUDACOMPAT_OK;
  CC_TRY(cudacompat_copy_async(to, from, bytes, stream));
  return cudacompat_stream_synchronize(stream);
}

cudacompat_status cudacompat_fill(void *memory, unsigned char value, size_t bytes,
                                  cudacompat_stream stream) {
  if (bytes == 0) return CUDACOMPAT_OK;
  CC_REQUIRE_POINTER(memory);
  return cc_check(GPU(MemsetAsync)(memory, value, bytes, stream), "filling memory");
}

cudacompat_status cudacompat_stream_create(cudacompat_stream *stream) {
  CC_REQUIRE_POINTER(stream);
  cc_gpu_stream created = NULL;
  CC_TRY(cc_check(GPU(StreamCreate)(&created), "creating a stream"));
  *stream = created;
  return CUDACOMPAT_OK;
}

cudacompat_status cudacompat_stream_synchronize(cudacompat_stream stream) {
  return cc_check(GPU(StreamSynchronize)(stream), "waiting for a stream");
}

cudacompat_status cudacompat_stream_destroy(cudacompat_stream stream) {
  return stream ? cc_check(GPU(StreamDestroy)(stream), "destroying a stream") : CUDACOMPAT_OK;
}
