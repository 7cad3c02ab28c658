#include "cudacompat/device.h"

#include <string.h>

#include "config.h"
#include "cudacompat/version.h"
#include "runtime.h"
#include "tags/words.h"

cudacompat_status cudacompat_device_count(int *count) {
  CC_REQUIRE_POINTER(count);
  int found = 0;
  const cc_gpu_error error = GPU(GetDeviceCount)(&found);
  *count = error ? 0 : found;
  return cc_check(error || found ? error : GPU(ErrorNoDevice), "looking for GPUs");
}

cudacompat_status cc_check_device(int device) {
  int count = 0;
  CC_TRY(cudacompat_device_count(&count));
  if (device >= 0 && device < count) return CUDACOMPAT_OK;
  return cc_fail(CUDACOMPAT_ERROR_INVALID_DEVICE, "there is no device %d: the last is %d", device,
                 count - 1);
}

cudacompat_status cudacompat_get_device(int *device) {
  CC_REQUIRE_POINTER(device);
  return cc_current_device(device);
}

cudacompat_status cudacompat_set_device(int device) {
  CC_TRY(cc_check_device(device));
  return cc_check(GPU(SetDevice)(device), "selecting the device");
}

/* The runtime tells only of the current device. */
static cudacompat_status query_free_memory(int device, int64_t *bytes) {
  int current = 0;
  CC_TRY(cc_current_device(&current));
  size_t available = 0, total = 0;
  *bytes = -1;
  if (device != current && !cc_succeeded(GPU(SetDevice)(device))) return CUDACOMPAT_OK;
  if (cc_succeeded(GPU(MemGetInfo)(&available, &total))) *bytes = (int64_t)available;
  return device == current ? CUDACOMPAT_OK : cudacompat_set_device(current);
}

static cc_gpu_error query_attributes(int device, cudacompat_device_info *info) {
  int driver = 0, runtime = 0;
  cc_gpu_error error = GPU(DeviceGetPCIBusId)(info->pci_id, sizeof info->pci_id, device);
  if (!error) error = GPU(DeviceGetAttribute)(&info->clock_khz, GPU_ATTRIBUTE(ClockRate), device);
  if (!error) {
    error =
        GPU(DeviceGetAttribute)(&info->memory_clock_khz, GPU_ATTRIBUTE(MemoryClockRate), device);
  }
  if (!error) error = GPU(DriverGetVersion)(&driver);
  if (!error) error = GPU(RuntimeGetVersion)(&runtime);
  for (char *c = info->pci_id; *c; c++) *c = cc_lower(*c);
  info->driver_version = CC_ENCODE_RUNTIME_VERSION(driver);
  info->runtime_version = CC_ENCODE_RUNTIME_VERSION(runtime);
  return error;
}

static cudacompat_status describe(int device, cudacompat_device_info *info) {
  cc_gpu_properties properties;
  CC_TRY(cc_check(GPU(GetDeviceProperties)(&properties, device), "querying the device"));
  *info = (cudacompat_device_info){
      .total_memory = (int64_t)properties.totalGlobalMem,
      .l2_cache = properties.l2CacheSize,
      .multiprocessors = properties.multiProcessorCount,
      .warp_size = properties.warpSize,
      .max_threads_per_block = properties.maxThreadsPerBlock,
      .max_threads_per_multiprocessor = properties.maxThreadsPerMultiProcessor,
      .registers_per_block = properties.regsPerBlock,
      .shared_per_block = (int)properties.sharedMemPerBlock,
      .shared_per_block_optin = (int)properties.CC_SHARED_OPTIN,
      .shared_per_multiprocessor = (int)properties.CC_SHARED_PER_MULTIPROCESSOR,
      .memory_bus_bits = properties.memoryBusWidth,
      .managed_memory = properties.managedMemory,
      .concurrent_managed_access = properties.concurrentManagedAccess,
      .cub_version = CC_CUB_VERSION};
  memcpy(info->name, properties.name, sizeof info->name - 1);
  cc_gpu_arch(&properties, info->arch);
  CC_TRY(cc_check(query_attributes(device, info), "querying the device"));
  CC_TRY(cc_check(cc_gpu_vendor_info(device, &properties, info), "querying the device"));
  info->peak_bandwidth = (int64_t)info->memory_clock_khz * 1000 *
                         cc_gpu_transfers_per_clock(&properties) * info->memory_bus_bits / 8;
  return query_free_memory(device, &info->free_memory);
}

cudacompat_status cudacompat_get_device_info(int device, cudacompat_device_info *info) {
  CC_REQUIRE_POINTER(info);
  CC_TRY(cc_check_device(device));
  cudacompat_device_info described;
  const cc_capture_mode mode = cc_relax_capture();
  const cudacompat_status status = describe(device, &described);
  cc_restore_capture(mode);
  if (status == CUDACOMPAT_OK) *info = described;
  return status;
}

const cudacompat_build_info *cudacompat_get_build_info(void) {
  static const cudacompat_build_info build = {
      .version = CUDACOMPAT_VERSION,
      .backend = CC_BACKEND_NAME,
      .targets = CC_GPU_TARGETS,
      .toolkit_version = CC_ENCODE_RUNTIME_VERSION(CC_TOOLKIT_VERSION),
      .cub_version = CC_CUB_VERSION};
  return &build;
}
