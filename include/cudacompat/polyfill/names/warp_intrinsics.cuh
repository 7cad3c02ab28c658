// The warp intrinsics without a mask, which sm_70 lost. As before, they act on the lanes that are
// running together.
#ifndef CUDACOMPAT_POLYFILL_NAMES_WARP_INTRINSICS_CUH
#define CUDACOMPAT_POLYFILL_NAMES_WARP_INTRINSICS_CUH

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700

#if __cplusplus >= 201103L
#define CUDACOMPAT_TYPE_OF decltype
#else
#define CUDACOMPAT_TYPE_OF __decltype
#endif

// As general as can be, so that a project's own functions are preferred, but only for the types
// that the toolkit shuffles.
#define CUDACOMPAT_SHUFFLE(name)                                            \
  template <class T, class Lane>                                            \
  __device__ __forceinline__ CUDACOMPAT_TYPE_OF(name##_sync(0, *(T *)0, 0)) \
      name(T value, Lane lane, int width = 32) {                            \
    return name##_sync(__activemask(), value, lane, width);                 \
  }
#define CUDACOMPAT_VOTE(Result, name)                 \
  template <class Vote>                               \
  __device__ __forceinline__ Result name(Vote vote) { \
    return name##_sync(__activemask(), vote);         \
  }

#ifndef __shfl
CUDACOMPAT_SHUFFLE(__shfl)
#endif
#ifndef __shfl_up
CUDACOMPAT_SHUFFLE(__shfl_up)
#endif
#ifndef __shfl_down
CUDACOMPAT_SHUFFLE(__shfl_down)
#endif
#ifndef __shfl_xor
CUDACOMPAT_SHUFFLE(__shfl_xor)
#endif

// A macro that the build has defined stays as it is.
#if defined(CUDACOMPAT_VOTES_ARE_FREE) || !(defined(__any) || defined(__all) || defined(__ballot))
#ifndef CUDACOMPAT_VOTES_ARE_FREE
#define __any cudacompat_any
#define __all cudacompat_all
#define __ballot cudacompat_ballot
#endif
CUDACOMPAT_VOTE(int, __any)
CUDACOMPAT_VOTE(int, __all)
CUDACOMPAT_VOTE(unsigned, __ballot)
#endif
#undef CUDACOMPAT_SHUFFLE
#undef CUDACOMPAT_VOTE
#undef CUDACOMPAT_TYPE_OF

#endif
#endif
