/* CUDA 13's aligned vector types, on CUDA 12. Include it after vector_types.h. For clang's wrapper,
 * see runtime.h. */
#if !defined(CUDACOMPAT_POLYFILL_NAMES_VECTOR_TYPES_H) && \
    (defined(CUDACOMPAT_POLYFILL_CUH) || !defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__))
#define CUDACOMPAT_POLYFILL_NAMES_VECTOR_TYPES_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

/* vector_types.h states no version, but has this macro from 13. NVRTC has the types built in. */
#if !defined(CUDACOMPAT_NO_POLYFILL_VECTOR_TYPES) && !defined(__NV_SILENCE_DEPRECATION_BEGIN) && \
    !(defined(__CUDACC_RTC__) && __CUDACC_VER_MAJOR__ >= 13)

#define CUDACOMPAT_VECTOR_MAKER(Vector, Element)                                              \
  static __inline__ __host__ __device__ Vector make_##Vector(Element x, Element y, Element z, \
                                                             Element w) {                     \
    Vector vector = {x, y, z, w};                                                             \
    return vector;                                                                            \
  }
/* The first is the old type itself, so that a project's own alias agrees with it. */
#define CUDACOMPAT_ALIGNED_VECTORS(name, Element) \
  typedef struct name name##_16a;                 \
  typedef struct __align__(32) name##_32a {       \
    Element x, y, z, w;                           \
  }                                               \
  name##_32a;                                     \
  CUDACOMPAT_VECTOR_MAKER(name##_16a, Element)    \
  CUDACOMPAT_VECTOR_MAKER(name##_32a, Element)

CUDACOMPAT_ALIGNED_VECTORS(long4, long)
CUDACOMPAT_ALIGNED_VECTORS(ulong4, unsigned long)
CUDACOMPAT_ALIGNED_VECTORS(longlong4, long long)
CUDACOMPAT_ALIGNED_VECTORS(ulonglong4, unsigned long long)
CUDACOMPAT_ALIGNED_VECTORS(double4, double)
#undef CUDACOMPAT_ALIGNED_VECTORS
#undef CUDACOMPAT_VECTOR_MAKER

#endif
#endif
