/* Advice and prefetch on each runtime. Both advice.cuh and the library are built on this, so it is
 * valid C and C++. */
#ifndef CUDACOMPAT_DETAIL_ADVICE_H
#define CUDACOMPAT_DETAIL_ADVICE_H

#include "../advice.h"
#include "../platform.h"

#if CUDACOMPAT_HIP || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>
#define CUDACOMPAT_DETAIL_GPU(name) hip##name
#define CUDACOMPAT_DETAIL_CONCURRENT_ACCESS hipDeviceAttributeConcurrentManagedAccess
/** The runtime has coarse-grain advice. */
#define CUDACOMPAT_HAS_COARSE_GRAIN 1
#if defined(HIP_TARGET_API_VERSION) && HIP_TARGET_API_VERSION >= 800
#define CUDACOMPAT_DETAIL_HAS_MEM_LOCATION 1
#define CUDACOMPAT_DETAIL_LOCATED(name) hip##name##_v2
#else
#define CUDACOMPAT_DETAIL_HAS_MEM_LOCATION 0
#define CUDACOMPAT_DETAIL_LOCATED(name) hip##name
#endif
/* AMD's host always has access. Asked to withdraw that, its runtime withdraws the first GPU's. */
#define CUDACOMPAT_DETAIL_HAS_HOST_ACCESS_ADVICE 0
#else
#include <cuda_runtime_api.h>
#define CUDACOMPAT_DETAIL_GPU(name) cuda##name
#define CUDACOMPAT_DETAIL_CONCURRENT_ACCESS cudaDevAttrConcurrentManagedAccess
#define CUDACOMPAT_HAS_COARSE_GRAIN 0
#define CUDACOMPAT_DETAIL_HAS_MEM_LOCATION (CUDART_VERSION >= 13000)
#define CUDACOMPAT_DETAIL_LOCATED(name) cuda##name
#define CUDACOMPAT_DETAIL_HAS_HOST_ACCESS_ADVICE 1
#endif

#ifdef __cplusplus
namespace cudacompat {
namespace detail {
#define CUDACOMPAT_DETAIL_INLINE inline
#else
#define CUDACOMPAT_DETAIL_INLINE static inline
#endif

typedef CUDACOMPAT_DETAIL_GPU(Error_t) runtime_error;
typedef CUDACOMPAT_DETAIL_GPU(Stream_t) runtime_stream;
typedef enum CUDACOMPAT_DETAIL_GPU(MemoryAdvise) runtime_advice;

#if CUDACOMPAT_DETAIL_HAS_MEM_LOCATION
typedef struct CUDACOMPAT_DETAIL_GPU(MemLocation) runtime_place;

CUDACOMPAT_DETAIL_INLINE runtime_place runtime_location(int location) {
  runtime_place result;
  result.type = location == CUDACOMPAT_HOST ? CUDACOMPAT_DETAIL_GPU(MemLocationTypeHost)
                                            : CUDACOMPAT_DETAIL_GPU(MemLocationTypeDevice);
  result.id = location == CUDACOMPAT_HOST ? 0 : location;
  return result;
}
#else
CUDACOMPAT_DETAIL_INLINE int runtime_location(int location) { return location; }
#endif

/* Static, since files differ in which stream is the default. HIP does not see to that here. */
static inline runtime_error prefetch_range(const void *memory, size_t bytes, int location,
                                           runtime_stream stream) {
  if (CUDACOMPAT_PER_THREAD_STREAM && !stream) stream = CUDACOMPAT_DETAIL_GPU(StreamPerThread);
#if CUDACOMPAT_DETAIL_HAS_MEM_LOCATION
  return CUDACOMPAT_DETAIL_LOCATED(MemPrefetchAsync)(memory, bytes, runtime_location(location), 0,
                                                     stream);
#else
  return CUDACOMPAT_DETAIL_LOCATED(MemPrefetchAsync)(memory, bytes, location, stream);
#endif
}

CUDACOMPAT_DETAIL_INLINE runtime_error advise_natively(const void *memory, size_t bytes,
                                                       runtime_advice advice, int location) {
  if (!CUDACOMPAT_DETAIL_HAS_HOST_ACCESS_ADVICE && location == CUDACOMPAT_HOST &&
      advice == CUDACOMPAT_DETAIL_GPU(MemAdviseUnsetAccessedBy)) {
    advice = CUDACOMPAT_DETAIL_GPU(MemAdviseSetAccessedBy); /* checks the range, changes nothing */
  }
  return CUDACOMPAT_DETAIL_LOCATED(MemAdvise)(memory, bytes, advice, runtime_location(location));
}

#define CUDACOMPAT_DETAIL_ADVISE(advice, location) \
  advise_natively(memory, bytes, CUDACOMPAT_DETAIL_GPU(MemAdvise##advice), location)

CUDACOMPAT_DETAIL_INLINE runtime_error reset_advice(const void *memory, size_t bytes) {
  int devices = 0;
  runtime_error error = CUDACOMPAT_DETAIL_GPU(GetDeviceCount)(&devices);
  if (!error) error = CUDACOMPAT_DETAIL_ADVISE(UnsetReadMostly, CUDACOMPAT_HOST);
  if (!error) error = CUDACOMPAT_DETAIL_ADVISE(UnsetPreferredLocation, CUDACOMPAT_HOST);
  if (!error) error = CUDACOMPAT_DETAIL_ADVISE(UnsetAccessedBy, CUDACOMPAT_HOST);
  for (int device = 0; !error && device < devices; device++) {
    int takes_advice = 0;
    error = CUDACOMPAT_DETAIL_GPU(DeviceGetAttribute)(&takes_advice,
                                                      CUDACOMPAT_DETAIL_CONCURRENT_ACCESS, device);
    if (takes_advice) error = CUDACOMPAT_DETAIL_ADVISE(UnsetAccessedBy, device);
  }
#if CUDACOMPAT_HAS_COARSE_GRAIN
  if (!error) error = CUDACOMPAT_DETAIL_ADVISE(UnsetCoarseGrain, CUDACOMPAT_HOST);
#endif
  return error;
}

CUDACOMPAT_DETAIL_INLINE runtime_error advise_range(const void *memory, size_t bytes,
                                                    cudacompat_advice advice, int device) {
  switch (advice) {
    case CUDACOMPAT_ADVISE_SET_READ_MOSTLY:
      return CUDACOMPAT_DETAIL_ADVISE(SetReadMostly, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_UNSET_READ_MOSTLY:
      return CUDACOMPAT_DETAIL_ADVISE(UnsetReadMostly, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_SET_PREFERRED_DEVICE:
      return CUDACOMPAT_DETAIL_ADVISE(SetPreferredLocation, device);
    case CUDACOMPAT_ADVISE_SET_PREFERRED_HOST:
      return CUDACOMPAT_DETAIL_ADVISE(SetPreferredLocation, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_UNSET_PREFERRED_DEVICE:
    case CUDACOMPAT_ADVISE_UNSET_PREFERRED_HOST:
      return CUDACOMPAT_DETAIL_ADVISE(UnsetPreferredLocation, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_SET_ACCESSED_BY_DEVICE:
      return CUDACOMPAT_DETAIL_ADVISE(SetAccessedBy, device);
    case CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_DEVICE:
      return CUDACOMPAT_DETAIL_ADVISE(UnsetAccessedBy, device);
    case CUDACOMPAT_ADVISE_SET_ACCESSED_BY_HOST:
      return CUDACOMPAT_DETAIL_ADVISE(SetAccessedBy, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_HOST:
      return CUDACOMPAT_DETAIL_ADVISE(UnsetAccessedBy, CUDACOMPAT_HOST);
#if CUDACOMPAT_HAS_COARSE_GRAIN
    case CUDACOMPAT_ADVISE_SET_COARSE_GRAIN:
      return CUDACOMPAT_DETAIL_ADVISE(SetCoarseGrain, CUDACOMPAT_HOST);
    case CUDACOMPAT_ADVISE_UNSET_COARSE_GRAIN:
      return CUDACOMPAT_DETAIL_ADVISE(UnsetCoarseGrain, CUDACOMPAT_HOST);
#else
    case CUDACOMPAT_ADVISE_SET_COARSE_GRAIN:
    case CUDACOMPAT_ADVISE_UNSET_COARSE_GRAIN:
      return cudaErrorNotSupported;
#endif
    case CUDACOMPAT_ADVISE_RESET:
      return reset_advice(memory, bytes);
  }
  return CUDACOMPAT_DETAIL_GPU(ErrorInvalidValue);
}

#ifdef __cplusplus
}  // namespace detail
}  // namespace cudacompat
#endif

#endif
