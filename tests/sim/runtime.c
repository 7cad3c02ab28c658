/* The simulated device, its errors, events and launches. */
#include "runtime.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scheduler.h"

#if __AMDGCN_WAVEFRONT_SIZE == 64
#define PROCESSOR "gfx90a"
#define FEATURES ":sramecc+:xnack-"
#else
#define PROCESSOR "gfx1030"
#define FEATURES ""
#endif

enum { HIP_7_0 = 70000000, HIP_7_1 = 70100000, HIP_7_3 = 70300000 };

static hipDeviceProp_t simulated = {
    .name = "HIP simulator on the CPU",
    .gcnArchName = PROCESSOR FEATURES,
    .totalGlobalMem = SIM_MEMORY_BYTES,
    .sharedMemPerBlock = SIM_SHARED_BYTES,
    .maxSharedMemoryPerMultiProcessor = SIM_SHARED_BYTES,
    .regsPerBlock = 65536,
    .warpSize = SIM_LANES,
    .maxThreadsPerBlock = SIM_MAX_THREADS,
    .maxThreadsPerMultiProcessor = 2 * SIM_MAX_THREADS,
    .clockRate = 1000000,
    .memoryClockRate = 1000000,
    .memoryBusWidth = 64,
    .l2CacheSize = 1 << 20,
    .multiProcessorCount = SIM_MULTIPROCESSORS,
    .pciBusID = 1,
    .cooperativeLaunch = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
};

static int release = HIP_VERSION;
static _Thread_local hipError_t last_error;

void sim_play_release(int version) { release = version; }
int sim_release(void) { return release; }

void sim_play_arch(const char *name) {
  (void)snprintf(simulated.gcnArchName, sizeof simulated.gcnArchName, "%s", name);
}

hipError_t sim_result(hipError_t error) {
  if (error != hipSuccess || release < HIP_7_0) last_error = error;
  return error;
}

hipError_t hipPeekAtLastError(void) { return last_error; }

hipError_t hipGetLastError(void) {
  const hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

typedef struct description {
  hipError_t error;
  const char *name, *text;
} description;

/* The last one, hipErrorUnknown, serves for any other value too. */
static const description *describe(hipError_t error) {
#define DESCRIPTION(name, value, text) {name, #name, text},
  static const description all[] = {SIM_ERRORS(DESCRIPTION)};
  const description *found = all;
  while (found->error != error && found->error != hipErrorUnknown) found++;
  return found;
}

const char *hipGetErrorName(hipError_t error) { return describe(error)->name; }
const char *hipGetErrorString(hipError_t error) { return describe(error)->text; }

static hipError_t answer(int *result, int value) {
  if (!result) return sim_result(hipErrorInvalidValue);
  *result = value;
  return sim_result(hipSuccess);
}

hipError_t hipDriverGetVersion(int *version) { return answer(version, release); }
hipError_t hipRuntimeGetVersion(int *version) { return answer(version, release); }
hipError_t hipGetDeviceCount(int *count) { return answer(count, 1); }
hipError_t hipGetDevice(int *device) { return answer(device, 0); }
hipError_t hipSetDevice(int device) {
  return sim_result(device ? hipErrorInvalidDevice : hipSuccess);
}
hipError_t hipDeviceSynchronize(void) { return sim_result(hipSuccess); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  if (device) return sim_result(hipErrorInvalidDevice);
  *properties = simulated;
  return sim_result(hipSuccess);
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  if (device) return sim_result(hipErrorInvalidDevice);
#define CASE(name, property)     \
  case hipDeviceAttribute##name: \
    return answer(value, (int)simulated.property);
  switch (attribute) {
    SIM_ATTRIBUTES(CASE)
    case hipDeviceAttributeMemoryPoolsSupported:
      return answer(value, 1);
  }
  return sim_result(hipErrorInvalidValue);
}

hipError_t hipDeviceGetUuid(hipUUID *uuid, int device) {
  if (device) return sim_result(hipErrorInvalidDevice);
  memcpy(uuid->bytes, "0123456789abcdef", sizeof uuid->bytes);
  return sim_result(hipSuccess);
}

hipError_t hipDeviceGetPCIBusId(char *id, int size, int device) {
  if (device) return sim_result(hipErrorInvalidDevice);
  const int length = snprintf(id, (size_t)size, "%04x:%02x:%02x.0", simulated.pciDomainID,
                              simulated.pciBusID, simulated.pciDeviceID);
  return sim_result(length < size ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
  (void)flags;
  return hipMalloc((void **)event, 1); /* so that a device reset destroys it */
}

hipError_t hipEventQuery(hipEvent_t event) {
  return sim_result(event ? hipSuccess : hipErrorInvalidHandle);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  (void)stream;
  return hipEventQuery(event);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  return flags ? sim_result(hipErrorInvalidValue) : hipEventRecord(event, stream);
}

hipError_t hipEventDestroy(hipEvent_t event) {
  return event ? hipFree(event) : sim_result(hipErrorInvalidHandle);
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode) {
  static _Thread_local hipStreamCaptureMode current;
  const hipStreamCaptureMode previous = current;
  current = *mode;
  *mode = previous;
  return sim_result(hipSuccess);
}

/* AMD's dispatch packet holds the threads along each axis in 32 bits. */
static bool axis_fits(uint32_t blocks, uint32_t threads) {
  return blocks && threads && threads <= SIM_MAX_THREADS &&
         (uint64_t)blocks * threads <= UINT32_MAX;
}

static hipError_t find_code(const void *kernel) {
  if (!kernel) return hipErrorInvalidDeviceFunction;
  const char *arch = simulated.gcnArchName;
  if (strcspn(arch, ":") == strlen(PROCESSOR) && strstr(arch, PROCESSOR)) return hipSuccess;
  if (release >= HIP_7_1 && release < HIP_7_3) abort(); /* as those releases crash */
  return release < HIP_7_1 ? hipErrorNoBinaryForGpu : hipErrorInvalidImage;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  attributes->maxThreadsPerBlock = SIM_MAX_THREADS;
  return sim_result(find_code(kernel));
}

static hipError_t launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                         size_t shared_bytes, hipStream_t stream, bool is_cooperative) {
  if (sim_is_capturing(stream)) return hipErrorStreamCaptureUnsupported;
  if (find_code(kernel)) return find_code(kernel);
  if (!axis_fits(grid.x, block.x) || !axis_fits(grid.y, block.y) || !axis_fits(grid.z, block.z) ||
      block.x * block.y * block.z > SIM_MAX_THREADS) {
    return hipErrorInvalidConfiguration;
  }
  if (shared_bytes > SIM_SHARED_BYTES)
    return is_cooperative ? hipErrorCooperativeLaunchTooLarge : hipErrorInvalidValue;
  sim_kernel *entry = NULL;
  memcpy(&entry, &kernel, sizeof entry);
  return sim_run(&(sim_launch){entry, arguments, grid, block, shared_bytes, is_cooperative});
}

hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                           size_t shared_bytes, hipStream_t stream) {
  return sim_result(launch(kernel, grid, block, arguments, shared_bytes, stream, false));
}

hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared_bytes, hipStream_t stream) {
  return sim_result(launch(kernel, grid, block, arguments, shared_bytes, stream, true));
}
