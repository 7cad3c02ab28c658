/* The simulated device's memory: host allocations of the exact size, filled with garbage. */
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "device_memory.h"
#include "runtime.h"
#include "scheduler.h"

typedef enum memory_kind { DEVICE, MANAGED, PINNED } memory_kind;

typedef struct allocation {
  struct allocation *next;
  void *start;
  size_t bytes;
  memory_kind kind;
  bool read_mostly, coarse_grain, accessed_by_device;
  int preferred, prefetched;
  uint64_t id;
} allocation;

struct ihipMemPoolHandle_t {
  uint64_t release_threshold;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static allocation *allocations;
static uint64_t last_id;
static _Atomic size_t bytes_in_use;

static hipError_t allocate(void **pointer, size_t bytes, memory_kind kind) {
  if (!pointer) return sim_result(hipErrorInvalidValue);
  *pointer = NULL;
  if (!bytes) return sim_result(hipSuccess);
  allocation *a = bytes <= SIM_MEMORY_BYTES - bytes_in_use ? malloc(sizeof *a) : NULL;
  if (!a || posix_memalign(pointer, 256, bytes)) {
    free(a);
    return sim_result(hipErrorOutOfMemory);
  }
  memset(*pointer, SIM_GARBAGE, bytes);
  pthread_mutex_lock(&lock);
  *a = (allocation){allocations,
                    *pointer,
                    bytes,
                    kind,
                    .preferred = hipInvalidDeviceId,
                    .prefetched = hipInvalidDeviceId};
  a->id = ++last_id;
  allocations = a;
  bytes_in_use += bytes;
  pthread_mutex_unlock(&lock);
  return sim_result(hipSuccess);
}

static hipError_t release(void *pointer, bool pinned) {
  if (!pointer) return sim_result(hipSuccess);
  pthread_mutex_lock(&lock);
  allocation **link = &allocations;
  while (*link && (*link)->start != pointer) link = &(*link)->next;
  allocation *a = *link;
  const bool valid = a && (a->kind == PINNED) == pinned;
  if (valid) {
    *link = a->next;
    bytes_in_use -= a->bytes;
    free(a->start);
    free(a);
  }
  pthread_mutex_unlock(&lock);
  return sim_result(valid ? hipSuccess : hipErrorInvalidValue);
}

static size_t offset_in(const allocation *a, const void *pointer) {
  return (uintptr_t)pointer - (uintptr_t)a->start;
}

static allocation *find(const void *pointer) {
  pthread_mutex_lock(&lock);
  allocation *a = allocations;
  while (a && offset_in(a, pointer) >= a->bytes) a = a->next;
  pthread_mutex_unlock(&lock);
  return a;
}

sim_memory sim_memory_at(const void *pointer) {
  const allocation *a = find(pointer);
  if (!a) return SIM_UNALLOCATED;
  return a->kind == DEVICE || a->coarse_grain ? SIM_COARSE_GRAINED : SIM_FINE_GRAINED;
}

/* Whether a range is host memory or lies within one allocation. */
static bool accessible(const void *pointer, size_t bytes) {
  const allocation *a = find(pointer);
  return pointer && (!a || bytes <= a->bytes - offset_in(a, pointer));
}

static allocation *find_managed(const void *pointer, size_t bytes) {
  allocation *a = find(pointer);
  return a && a->kind == MANAGED && bytes && accessible(pointer, bytes) ? a : NULL;
}

hipError_t hipMalloc(void **pointer, size_t bytes) { return allocate(pointer, bytes, DEVICE); }
hipError_t hipFree(void *pointer) { return release(pointer, false); }
hipError_t hipHostFree(void *pointer) { return release(pointer, true); }

hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  return bytes && flags ? allocate(pointer, bytes, MANAGED) : sim_result(hipErrorInvalidValue);
}

hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(pointer, bytes, PINNED);
}

hipError_t hipDeviceReset(void) {
  while (allocations) release(allocations->start, allocations->kind == PINNED);
  return sim_result(hipSuccess);
}

hipError_t hipMemGetInfo(size_t *available, size_t *total) {
  *available = SIM_MEMORY_BYTES - bytes_in_use;
  *total = SIM_MEMORY_BYTES;
  return sim_result(hipSuccess);
}

hipError_t hipMemGetAddressRange(void **base, size_t *bytes, void *pointer) {
  const allocation *a = find(pointer);
  if (!a) return sim_result(hipErrorInvalidValue);
  *base = a->start;
  *bytes = a->bytes;
  return sim_result(hipSuccess);
}

hipError_t hipPointerGetAttribute(void *data, hipPointer_attribute attribute, void *pointer) {
  const allocation *a = find(pointer);
  if (!a || attribute != HIP_POINTER_ATTRIBUTE_BUFFER_ID) return sim_result(hipErrorInvalidValue);
  memcpy(data, &a->id, sizeof a->id);
  return sim_result(hipSuccess);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
  const allocation *a = find(pointer);
  if (!a) return sim_result(hipErrorInvalidValue);
  *attributes = (hipPointerAttribute_t){
      .memoryType = a->kind == DEVICE ? hipMemoryTypeDevice : hipMemoryTypeHost,
      .devicePointer = (void *)pointer,
      .hostPointer = a->kind == DEVICE ? NULL : (void *)pointer,
      .isManaged = a->kind == MANAGED};
  return sim_result(hipSuccess);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
  (void)kind;
  if (!bytes) return sim_result(hipSuccess);
  if (!accessible(to, bytes) || !accessible(from, bytes)) return sim_result(hipErrorInvalidValue);
  return sim_enqueue(stream, (sim_transfer){.to = to, .from = from, .bytes = bytes});
}

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpyAsync(to, from, bytes, kind, NULL);
}

hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t stream) {
  if (!bytes) return sim_result(hipSuccess);
  if (!find(to) || !accessible(to, bytes)) return sim_result(hipErrorInvalidValue);
  return sim_enqueue(stream, (sim_transfer){.to = to, .value = value, .bytes = bytes});
}

hipError_t hipMemset(void *to, int value, size_t bytes) {
  return hipMemsetAsync(to, value, bytes, NULL);
}

hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties) {
  if (properties->allocType != hipMemAllocationTypePinned ||
      properties->location.type != hipMemLocationTypeDevice || properties->location.id) {
    return sim_result(hipErrorInvalidValue);
  }
  return hipMalloc((void **)pool, sizeof **pool); /* so that a device reset destroys it */
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return pool ? hipFree(pool) : sim_result(hipErrorInvalidValue);
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  if (!pool || attribute != hipMemPoolAttrReleaseThreshold) return sim_result(hipErrorInvalidValue);
  memcpy(&pool->release_threshold, value, sizeof pool->release_threshold);
  return sim_result(hipSuccess);
}

hipError_t hipMallocFromPoolAsync(void **pointer, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream) {
  (void)stream;
  return find(pool) ? allocate(pointer, bytes, DEVICE) : sim_result(hipErrorInvalidValue);
}

hipError_t hipFreeAsync(void *pointer, hipStream_t stream) {
  (void)stream;
  return hipFree(pointer);
}

static bool is_location(int device) { return device == 0 || device == hipCpuDeviceId; }

hipError_t hipMemAdvise(const void *pointer, size_t bytes, hipMemoryAdvise advice, int device) {
  allocation *a = find_managed(pointer, bytes);
  if (!a) return sim_result(hipErrorInvalidValue);
  if (!is_location(device)) return sim_result(hipErrorInvalidDevice);
  switch (advice) {
    case hipMemAdviseSetReadMostly:
    case hipMemAdviseUnsetReadMostly:
      a->read_mostly = advice == hipMemAdviseSetReadMostly;
      return sim_result(hipSuccess);
    case hipMemAdviseSetPreferredLocation:
    case hipMemAdviseUnsetPreferredLocation:
      a->preferred = advice == hipMemAdviseSetPreferredLocation ? device : hipInvalidDeviceId;
      return sim_result(hipSuccess);
    case hipMemAdviseSetAccessedBy: /* the host has access anyway, and is never listed */
      if (device != hipCpuDeviceId) a->accessed_by_device = true;
      return sim_result(hipSuccess);
    case hipMemAdviseUnsetAccessedBy: /* the host stands for the first GPU here */
      a->accessed_by_device = false;
      return sim_result(hipSuccess);
    case hipMemAdviseSetCoarseGrain:
    case hipMemAdviseUnsetCoarseGrain:
      a->coarse_grain = advice == hipMemAdviseSetCoarseGrain;
      return sim_result(hipSuccess);
  }
  return sim_result(hipErrorInvalidValue);
}

hipError_t hipMemPrefetchAsync(const void *pointer, size_t bytes, int device, hipStream_t stream) {
  if (sim_is_capturing(stream)) return sim_result(hipErrorStreamCaptureUnsupported);
  allocation *a = find_managed(pointer, bytes);
  if (!a) return sim_result(hipErrorInvalidValue);
  if (!is_location(device)) return sim_result(hipErrorInvalidDevice);
  a->prefetched = device;
  return sim_result(hipSuccess);
}

static int device_at(hipMemLocation location) {
  return location.type == hipMemLocationTypeHost ? hipCpuDeviceId : location.id;
}

hipError_t hipMemAdvise_v2(const void *pointer, size_t bytes, hipMemoryAdvise advice,
                           hipMemLocation location) {
  return hipMemAdvise(pointer, bytes, advice, device_at(location));
}

hipError_t hipMemPrefetchAsync_v2(const void *pointer, size_t bytes, hipMemLocation location,
                                  unsigned flags, hipStream_t stream) {
  if (flags) return sim_result(hipErrorInvalidValue);
  return hipMemPrefetchAsync(pointer, bytes, device_at(location), stream);
}

static void list_accessors(const allocation *a, int *devices, size_t count) {
  size_t i = 0;
  if (a->accessed_by_device) devices[i++] = 0;
  while (i < count) devices[i++] = hipInvalidDeviceId;
}

hipError_t hipMemRangeGetAttribute(void *data, size_t data_bytes, hipMemRangeAttribute attribute,
                                   const void *pointer, size_t bytes) {
  const allocation *a = find_managed(pointer, bytes);
  int *result = data;
  if (!a || !result || data_bytes < sizeof *result) return sim_result(hipErrorInvalidValue);
  switch (attribute) {
    case hipMemRangeAttributeReadMostly:
      *result = a->read_mostly;
      return sim_result(hipSuccess);
    case hipMemRangeAttributePreferredLocation:
      *result = a->preferred;
      return sim_result(hipSuccess);
    case hipMemRangeAttributeAccessedBy:
      list_accessors(a, result, data_bytes / sizeof *result);
      return sim_result(hipSuccess);
    case hipMemRangeAttributeLastPrefetchLocation:
      *result = a->prefetched;
      return sim_result(hipSuccess);
    case hipMemRangeAttributeCoherencyMode:
      *result =
          a->coarse_grain ? hipMemRangeCoherencyModeCoarseGrain : hipMemRangeCoherencyModeFineGrain;
      return sim_result(hipSuccess);
  }
  return sim_result(hipErrorInvalidValue);
}
