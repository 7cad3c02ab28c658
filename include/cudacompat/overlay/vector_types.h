/* CUDA's vector types: plain structs. HIP's are classes with operators, which clash with a
 * program's own. */
#ifndef CUDACOMPAT_OVERLAY_VECTOR_TYPES_H
#define CUDACOMPAT_OVERLAY_VECTOR_TYPES_H

#include "host/hip.h"

#undef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

#ifdef __cplusplus
#define CUDACOMPAT_AS_DIM3 \
  CUDACOMPAT_HOST_DEVICE constexpr operator dim3() const { return dim3(x, y, z); }
#else
#define CUDACOMPAT_AS_DIM3
#endif

#define CUDACOMPAT_VECTOR(name, alignment, members, parameters, ...) \
  typedef struct __align__(alignment) name{members} name;            \
  CUDACOMPAT_INLINE name make_##name parameters {                    \
    const name vector = {__VA_ARGS__};                               \
    return vector;                                                   \
  }
#define CUDACOMPAT_VECTOR4(name, T, alignment) \
  CUDACOMPAT_VECTOR(name, alignment, T x; T y; T z; T w;, (T x, T y, T z, T w), x, y, z, w)
#define CUDACOMPAT_VECTORS(name, T, more_of_3)                                              \
  CUDACOMPAT_VECTOR(name##1, sizeof(T), T x;, (T x), x)                                     \
  CUDACOMPAT_VECTOR(name##2, 2 * sizeof(T), T x; T y;, (T x, T y), x, y)                    \
  CUDACOMPAT_VECTOR(name##3, sizeof(T), T x; T y; T z; more_of_3, (T x, T y, T z), x, y, z) \
  CUDACOMPAT_VECTOR4(name##4, T, sizeof(T) == 8 ? 16 : 4 * sizeof(T))
#define CUDACOMPAT_WIDE_VECTORS(name, T) \
  CUDACOMPAT_VECTORS(name, T, )          \
  CUDACOMPAT_VECTOR4(name##4_16a, T, 16) \
  CUDACOMPAT_VECTOR4(name##4_32a, T, 32)

CUDACOMPAT_VECTORS(char, signed char, )
CUDACOMPAT_VECTORS(uchar, unsigned char, )
CUDACOMPAT_VECTORS(short, short, )
CUDACOMPAT_VECTORS(ushort, unsigned short, )
CUDACOMPAT_VECTORS(int, int, )
CUDACOMPAT_VECTORS(uint, unsigned, CUDACOMPAT_AS_DIM3)
CUDACOMPAT_VECTORS(float, float, )
CUDACOMPAT_WIDE_VECTORS(long, long)
CUDACOMPAT_WIDE_VECTORS(ulong, unsigned long)
CUDACOMPAT_WIDE_VECTORS(longlong, long long)
CUDACOMPAT_WIDE_VECTORS(ulonglong, unsigned long long)
CUDACOMPAT_WIDE_VECTORS(double, double)

#undef CUDACOMPAT_WIDE_VECTORS
#undef CUDACOMPAT_VECTORS
#undef CUDACOMPAT_VECTOR4
#undef CUDACOMPAT_VECTOR
#undef CUDACOMPAT_AS_DIM3

#endif
