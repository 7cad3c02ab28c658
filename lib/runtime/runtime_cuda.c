/* CUDA's errors, devices and memory. */
#include <stdio.h>
#include <string.h>

#include "driver_cuda.h"

cudacompat_status cc_gpu_classify(cc_gpu_error error) {
  switch (error) {
    case cudaErrorInsufficientDriver:
      return cc_driver_version() ? CUDACOMPAT_ERROR_OLD_DRIVER : CUDACOMPAT_ERROR_NO_DRIVER;
    case cudaErrorStubLibrary:
      return CUDACOMPAT_ERROR_NO_DRIVER;
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorCompatNotSupportedOnDevice:
      return CUDACOMPAT_ERROR_OLD_DRIVER;
    case cudaErrorNoDevice:
      return CUDACOMPAT_ERROR_NO_DEVICE;
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorJitCompilationDisabled:
      return CUDACOMPAT_ERROR_NO_KERNEL;
    case cudaErrorMemoryAllocation:
      return CUDACOMPAT_ERROR_OUT_OF_MEMORY;
    case cudaErrorCudartUnloading:
      return CUDACOMPAT_ERROR_UNLOADING;
    case cudaErrorNotSupported:
      return CUDACOMPAT_ERROR_UNSUPPORTED;
    case cudaErrorInvalidDevice:
      return CUDACOMPAT_ERROR_INVALID_DEVICE;
    default:
      return CUDACOMPAT_ERROR_RUNTIME;
  }
}

void cc_gpu_arch(const cc_gpu_properties *properties, char arch[CC_ARCH_BYTES]) {
  (void)snprintf(arch, CC_ARCH_BYTES, "sm_%d%d", properties->major, properties->minor);
}

cc_gpu_error cc_gpu_vendor_info(int device, const cc_gpu_properties *properties,
                                cudacompat_device_info *info) {
  (void)device;
  char *at = stpcpy(info->uuid, "GPU");
  for (size_t i = 0; i < sizeof properties->uuid.bytes; i++) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10) *at++ = '-';
    at += snprintf(at, 3, "%02x", (unsigned char)properties->uuid.bytes[i]);
  }
  info->clusters = properties->clusterLaunch;
  return cudaSuccess;
}

int cc_gpu_transfers_per_clock(const cc_gpu_properties *properties) {
  (void)properties;
  return 2;
}

cc_gpu_error cc_gpu_malloc_pinned(void **memory, size_t bytes) {
  return cudaHostAlloc(memory, bytes, cudaHostAllocPortable);
}

cc_gpu_error cc_gpu_free_pinned(void *memory) { return cudaFreeHost(memory); }

static bool get_pointer_attribute(void *value, CUpointer_attribute attribute, const void *memory) {
  return cc_succeeded(cc_driver_load()) &&
         cc_driver.pointer_get_attribute(value, attribute, (CUdeviceptr)memory) == CUDA_SUCCESS;
}

cc_reach cc_gpu_reach(const void *memory) {
  CUdeviceptr on_device = 0;
  unsigned type = 0;
  if (get_pointer_attribute(&on_device, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, memory)) {
    /* Registered host memory may have another address on the device. */
    return on_device == (CUdeviceptr)memory ? CC_REACHABLE : CC_UNKNOWN_ADDRESS;
  }
  const bool is_device_memory =
      get_pointer_attribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory) &&
      type == CU_MEMORYTYPE_DEVICE;
  return is_device_memory ? CC_UNREACHABLE : CC_UNKNOWN_ADDRESS;
}

unsigned long long cc_gpu_allocation_id(void *memory) {
  unsigned long long id = 0;
  return get_pointer_attribute(&id, CU_POINTER_ATTRIBUTE_BUFFER_ID, memory) ? id + 1 : 0;
}

size_t cc_gpu_managed_bytes_from(const void *memory) {
  struct cudaPointerAttributes attributes;
  CUdeviceptr start = 0;
  size_t bytes = 0;
  const bool managed =
      cc_succeeded(cudaPointerGetAttributes(&attributes, memory)) &&
      attributes.type == cudaMemoryTypeManaged &&
      get_pointer_attribute(&start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, memory) &&
      get_pointer_attribute(&bytes, CU_POINTER_ATTRIBUTE_RANGE_SIZE, memory);
  return managed ? start + bytes - (CUdeviceptr)memory : 0;
}
