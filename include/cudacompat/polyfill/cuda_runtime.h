#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include "names/prepare.h"

/* The toolkit is about to declare the overloads that these macros stood in for. */
#if defined(__cplusplus) && defined(CUDACOMPAT_PLACES_BY_MACRO)
#if CUDACOMPAT_PLACES_BY_MACRO
#undef cudaMemAdvise
#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#undef cudaMemPrefetchAsync_ptsz
#else
#undef cudaMemPrefetchAsync
#endif
#endif
#endif

/* The toolkit declares the votes even for GPUs that lack them. Those make way for ours. */
#if defined(CUDACOMPAT_POLYFILL_WARP_INTRINSICS) && defined(__NVCC__) &&           \
    __CUDA_ARCH__ + 0 >= 700 && !defined(__CUDA_RUNTIME_H__) && !defined(__any) && \
    !defined(__all) && !defined(__ballot)
#define CUDACOMPAT_VOTES_ARE_FREE
#define __any __any_before_sm_70
#define __all __all_before_sm_70
#define __ballot __ballot_before_sm_70
#include_next <cuda_runtime.h>
#undef __any
#undef __all
#undef __ballot
#else
#include_next <cuda_runtime.h>
#endif

#include "names/runtime.h"
