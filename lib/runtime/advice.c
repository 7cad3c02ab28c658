/* The checks around detail/advice.h, which give each mistake its own status. */
#include "cudacompat/detail/advice.h"

#include "runtime.h"

_Static_assert(CUDACOMPAT_HOST == GPU(CpuDeviceId) && CUDACOMPAT_NOWHERE == GPU(InvalidDeviceId),
               "locations pass to and from the runtime as they are");

/* Some systems let the runtime take any host memory, so its own checks would differ among them. */
static cudacompat_status check_range(const void *memory, size_t bytes) {
  if (bytes == 0) return cc_fail(CUDACOMPAT_ERROR_BAD_RANGE, "the range is empty: bytes is 0");
  CC_TRY(cc_check_device(0));
  const size_t available = cc_gpu_managed_bytes_from(memory);
  if (available == 0) {
    return cc_fail(CUDACOMPAT_ERROR_NOT_MANAGED, "memory (%p) is not managed memory", memory);
  }
  if (bytes <= available) return CUDACOMPAT_OK;
  return cc_fail(CUDACOMPAT_ERROR_BAD_RANGE,
                 "the range has %zu bytes, and its managed allocation ends after %zu", bytes,
                 available);
}

static cudacompat_status check_takes_advice(int device) {
  CC_TRY(cc_check_device(device));
  int concurrent = 0;
  CC_TRY(
      cc_check(GPU(DeviceGetAttribute)(&concurrent, GPU_ATTRIBUTE(ConcurrentManagedAccess), device),
               "querying the device"));
  if (concurrent) return CUDACOMPAT_OK;
  return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED,
                 "device %d takes no advice or prefetch: it has no concurrent managed access",
                 device);
}

/* What names no device still goes through the current one. */
static cudacompat_status check_request(const void *memory, size_t bytes, bool names_device,
                                       int device) {
  CC_TRY(check_range(memory, bytes));
  if (!names_device) CC_TRY(cc_current_device(&device));
  return check_takes_advice(device);
}

cudacompat_status cudacompat_mem_advise(const void *memory, size_t bytes, cudacompat_advice advice,
                                        int device) {
  CC_REQUIRE_POINTER(memory);
  if ((unsigned)advice > CUDACOMPAT_ADVISE_RESET) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, "advice is %d, which is no cudacompat_advice",
                   (int)advice);
  }
  const bool grain = advice == CUDACOMPAT_ADVISE_SET_COARSE_GRAIN ||
                     advice == CUDACOMPAT_ADVISE_UNSET_COARSE_GRAIN;
  if (grain && !CUDACOMPAT_HAS_COARSE_GRAIN) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "only HIP has coarse-grain advice");
  }
  const bool names_device = advice == CUDACOMPAT_ADVISE_SET_PREFERRED_DEVICE ||
                            advice == CUDACOMPAT_ADVISE_UNSET_PREFERRED_DEVICE ||
                            advice == CUDACOMPAT_ADVISE_SET_ACCESSED_BY_DEVICE ||
                            advice == CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_DEVICE;
  CC_TRY(check_request(memory, bytes, names_device, device));
  return cc_check(advise_range(memory, bytes, advice, device), "advising");
}

cudacompat_status cudacompat_mem_prefetch(const void *memory, size_t bytes, int location,
                                          cudacompat_stream stream) {
  CC_REQUIRE_POINTER(memory);
  CC_TRY(check_request(memory, bytes, location != CUDACOMPAT_HOST, location));
  return cc_check(prefetch_range(memory, bytes, location, stream), "prefetching");
}

cudacompat_status cudacompat_mem_get_advice(const void *memory, size_t bytes,
                                            cudacompat_advice_info *info) {
  CC_REQUIRE_POINTER(memory);
  CC_REQUIRE_POINTER(info);
  CC_TRY(check_request(memory, bytes, false, 0));

#define READ(attribute, into)                                                                  \
  CC_TRY(cc_check(GPU(MemRangeGetAttribute)(&(into), sizeof(into),                             \
                                            GPU(MemRangeAttribute##attribute), memory, bytes), \
                  "reading advice"))
  cudacompat_advice_info found = {0};
  READ(ReadMostly, found.read_mostly);
  READ(PreferredLocation, found.preferred_location);
  READ(LastPrefetchLocation, found.last_prefetch_location);
#if CUDACOMPAT_HAS_COARSE_GRAIN
  int coherency = 0;
  READ(CoherencyMode, coherency);
  found.coarse_grain = coherency == hipMemRangeCoherencyModeCoarseGrain;
#endif

  int accessors[CC_MAX_DEVICES + 1];
  for (int i = 0; i <= CC_MAX_DEVICES; i++) accessors[i] = CUDACOMPAT_NOWHERE;
  READ(AccessedBy, accessors);
  for (int i = 0; i <= CC_MAX_DEVICES; i++) {
    if (accessors[i] == CUDACOMPAT_HOST) found.accessed_by_host = 1;
    if ((unsigned)accessors[i] < CC_MAX_DEVICES) found.accessed_by_devices |= 1ULL << accessors[i];
  }
  *info = found;
  return CUDACOMPAT_OK;
}
