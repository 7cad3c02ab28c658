/* HIP's errors, devices and memory. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "runtime.h"

/* The runtime gives one error for no GPU and for no driver. */
static cudacompat_status missing_device_or_driver(void) {
  const bool has_driver = access("/dev/kfd", F_OK) == 0 || access("/dev/dxg", F_OK) == 0;
  return has_driver ? CUDACOMPAT_ERROR_NO_DEVICE : CUDACOMPAT_ERROR_NO_DRIVER;
}

static bool has_device(void) {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess && count > 0;
}

cudacompat_status cc_gpu_classify(cc_gpu_error error) {
  switch (error) {
    case hipErrorInsufficientDriver:
      return CUDACOMPAT_ERROR_OLD_DRIVER;
    case hipErrorNoDevice:
      return missing_device_or_driver();
    case hipErrorInvalidDevice: /* also what hipGetDevice gives when there is no GPU */
      return has_device() ? CUDACOMPAT_ERROR_INVALID_DEVICE : missing_device_or_driver();
    case hipErrorNoBinaryForGpu:
    case hipErrorInvalidImage:
    case hipErrorInvalidKernelFile:
    case hipErrorInvalidDeviceFunction:
      return CUDACOMPAT_ERROR_NO_KERNEL;
    case hipErrorOutOfMemory:
      return CUDACOMPAT_ERROR_OUT_OF_MEMORY;
    case hipErrorDeinitialized:
      return CUDACOMPAT_ERROR_UNLOADING;
    case hipErrorNotSupported:
      return CUDACOMPAT_ERROR_UNSUPPORTED;
    default:
      return CUDACOMPAT_ERROR_RUNTIME;
  }
}

void cc_gpu_arch(const cc_gpu_properties *properties, char arch[CC_ARCH_BYTES]) {
  const char *name = properties->gcnArchName;
  const size_t length = strcspn(name, ":");
  (void)snprintf(arch, CC_ARCH_BYTES, "%.*s",
                 (int)(length < CC_ARCH_BYTES ? length : CC_ARCH_BYTES - 1), name);
}

cc_gpu_error cc_gpu_vendor_info(int device, const cc_gpu_properties *properties,
                                cudacompat_device_info *info) {
  (void)properties;
  hipUUID uuid = {{0}}; /* already text: sixteen hexadecimal digits */
  const cc_gpu_error error = hipDeviceGetUuid(&uuid, device);
  (void)snprintf(info->uuid, sizeof info->uuid, "GPU-%.16s", uuid.bytes);
  return error;
}

/* HIP reports the memory's own clock, so the rate follows from the kind of memory. */
int cc_gpu_transfers_per_clock(const cc_gpu_properties *properties) {
  const char *arch = properties->gcnArchName;
  const bool hbm3 = strncmp(arch, "gfx94", 5) == 0 || strncmp(arch, "gfx95", 5) == 0;
  const bool gddr6 =
      strncmp(arch, "gfx1", 4) == 0 && strncmp(arch, "gfx1011", 7) != 0 && !properties->integrated;
  return gddr6 ? 16 : hbm3 ? 4 : 2;
}

size_t cc_gpu_managed_bytes_from(const void *memory) {
  hipPointerAttribute_t attributes;
  void *start = NULL;
  size_t bytes = 0;
  const bool managed = cc_succeeded(hipPointerGetAttributes(&attributes, memory)) &&
                       attributes.isManaged &&
                       cc_succeeded(hipMemGetAddressRange(&start, &bytes, (void *)memory));
  return managed ? bytes - (size_t)((const char *)memory - (const char *)start) : 0;
}

cc_gpu_error cc_gpu_malloc_pinned(void **memory, size_t bytes) {
  return hipHostMalloc(memory, bytes, hipHostMallocPortable);
}

cc_gpu_error cc_gpu_free_pinned(void *memory) { return hipHostFree(memory); }

unsigned long long cc_gpu_allocation_id(void *memory) {
  unsigned long long id = 0; /* HIP writes the low half */
  const cc_gpu_error error = hipPointerGetAttribute(&id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, memory);
  return cc_succeeded(error) ? id + 1 : 0;
}

/* HIP does not tell whether another device's memory is mapped here. */
cc_reach cc_gpu_reach(const void *memory) {
  return cc_gpu_allocation_id((void *)memory) ? CC_REACHABLE : CC_UNKNOWN_ADDRESS;
}
