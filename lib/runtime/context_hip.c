/* HIP's devices in the role of contexts, and the kernels on them. */
#include <stdint.h>
#include <string.h>

#include "config.h"
#include "runtime.h"

/* HIP 6.2 would run such a launch at once, on a stream that is being captured. */
enum { KNOWN_TO_CAPTURE_COOPERATIVE_LAUNCHES = 70100000 };

cc_gpu_error cc_gpu_context_of(cc_gpu_stream stream, cc_gpu_context *context) {
  const cc_gpu_error error = hipGetDevice(&context->handle);
  if (error) return error;
  const bool is_default = (uintptr_t)stream <= (uintptr_t)hipStreamPerThread;
  if (!is_default) context->handle = hipGetStreamDeviceId(stream);
  context->id = (unsigned)context->handle;
  return context->handle < 0 ? hipErrorInvalidHandle : hipSuccess;
}

cc_gpu_error cc_gpu_memory_context_of(cc_gpu_stream stream, cc_gpu_context *context) {
  return cc_gpu_context_of(stream, context);
}

cc_gpu_error cc_gpu_exchange_context(cc_gpu_context_handle *handle) {
  int previous = 0;
  cc_gpu_error error = hipGetDevice(&previous);
  if (!error && previous != *handle) error = hipSetDevice(*handle);
  if (!error) *handle = previous;
  return error;
}

bool cc_gpu_stream_id(cc_gpu_stream stream, unsigned long long *id) {
  *id = (uintptr_t)stream;
  return false;
}

cc_gpu_error cc_gpu_load_kernel(const void *kernel, const cc_limits *limits, void **function) {
  (void)limits;
  hipFuncAttributes attributes;
  *function = (void *)kernel;
  return hipFuncGetAttributes(&attributes, kernel);
}

/* The runtime itself looks a kernel up in each launch. */
bool cc_gpu_is_exiting(void) { return false; }

cc_gpu_error cc_gpu_start(void *function, const cc_gpu_launch *launch, void *argument) {
  const dim3 grid = {launch->grid[0], launch->grid[1], 1};
  const dim3 block = {launch->block[0], launch->block[1], 1};
  if (launch->is_cooperative) {
    return hipLaunchCooperativeKernel(function, grid, block, &argument, launch->shared_bytes,
                                      launch->stream);
  }
  return hipLaunchKernel(function, grid, block, &argument, launch->shared_bytes, launch->stream);
}

/* A device, such as "gfx90a:sramecc+:xnack-", runs a target if it has that processor and each of
 * the features that the target names. */
static bool runs(const char *device, char *target) {
  const char *processor = strsep(&target, ":");
  const size_t length = strlen(processor);
  if (strcspn(device, ":") != length || strncmp(device, processor, length) != 0) return false;
  while (target) {
    if (!strstr(device + length, strsep(&target, ":"))) return false;
  }
  return true;
}

/* Some releases crash on a kernel that has no code for the device, so the runtime is not asked. */
cc_gpu_error cc_gpu_context_limits(const cc_gpu_properties *properties, cc_gpu_stream stream,
                                   cc_limits *limits) {
  (void)stream;
  int release = 0;
  limits->cooperative_launch = properties->cooperativeLaunch &&
                               cc_succeeded(hipRuntimeGetVersion(&release)) &&
                               release >= KNOWN_TO_CAPTURE_COOPERATIVE_LAUNCHES;
  char targets[] = CC_GPU_TARGETS;
  /* These serve several processors, and only the runtime knows which. */
  if (strstr(targets, "generic") || strstr(targets, "spirv")) return hipSuccess;
  for (char *rest = targets; rest;) {
    if (runs(properties->gcnArchName, strsep(&rest, " "))) return hipSuccess;
  }
  return hipErrorNoBinaryForGpu;
}
