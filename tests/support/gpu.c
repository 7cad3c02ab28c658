#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>

#include "runtime/context.h"

void require_ok(cudacompat_status status, const char *what) {
  if (status == CUDACOMPAT_OK) return;
  fprintf(stderr, "%s failed: %s\n", what, cudacompat_last_error());
  /* Other threads may be inside the runtime, whose exit handlers would wait for them. */
  fflush(NULL);
  _Exit(EXIT_FAILURE);
}

void *host_memory(size_t bytes) {
  void *memory = malloc(bytes ? bytes : 1);
  if (memory) return memory;
  perror("malloc");
  abort();
}

void *device_memory(size_t bytes) {
  void *memory = NULL;
  MUST(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, bytes, &memory));
  return memory;
}

cc_context *context_of(cc_gpu_stream stream) {
  cc_target target;
  MUST(cc_enter_context(stream, &target));
  cc_leave_context(&target);
  return target.context;
}

/* The legacy stream would spoil a capture. */
cc_limits current_limits(void) { return limits_of(GPU(StreamPerThread)); }
cc_limits limits_of(cc_gpu_stream stream) { return context_of(stream)->limits; }
bool reaches_host_memory(void) { return context_of(GPU(StreamPerThread))->reaches_host_memory; }

bool keeps_last_error(void) {
  int version = 0;
  MUST_GPU(GPU(RuntimeGetVersion)(&version));
  return !CC_BACKEND_HIP ||
         CC_ENCODE_RUNTIME_VERSION(version) >= CUDACOMPAT_VERSION_ENCODE(7, 0, 0);
}

cc_gpu_stream independent_stream(void) {
  cc_gpu_stream stream = NULL;
  MUST_GPU(GPU(StreamCreateWithFlags)(&stream, GPU(StreamNonBlocking)));
  return stream;
}
