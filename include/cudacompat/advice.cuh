/* Advice and prefetch with one signature on CUDA 12, CUDA 13 and HIP, and nothing to link but the
 * runtime. These return the runtime's own error. A host compiler can include this file by name. */
#ifndef CUDACOMPAT_ADVICE_CUH
#define CUDACOMPAT_ADVICE_CUH

#include "detail/compiler.h"

#if !CUDACOMPAT_RTC
#include "detail/advice.h"

namespace cudacompat {

/** As cudacompat_mem_advise(). */
inline detail::runtime_error mem_advise(const void *memory, size_t bytes, cudacompat_advice advice,
                                        int device) {
  return detail::advise_range(memory, bytes, advice, device);
}

/** As CUDA 12's cudaMemAdvise, or hipMemAdvise: `location` is a device, or CUDACOMPAT_HOST, which
 * equals cudaCpuDeviceId. */
inline detail::runtime_error mem_advise(const void *memory, size_t bytes,
                                        detail::runtime_advice advice, int location) {
  return detail::advise_natively(memory, bytes, advice, location);
}

/** As CUDA 12's cudaMemPrefetchAsync, or hipMemPrefetchAsync. */
static inline detail::runtime_error mem_prefetch(const void *memory, size_t bytes, int location,
                                                 detail::runtime_stream stream = nullptr) {
  return detail::prefetch_range(memory, bytes, location, stream);
}

}  // namespace cudacompat
#endif

#endif
