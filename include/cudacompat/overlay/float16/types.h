// The 16-bit float types, with CUDA's members. They take the place of HIP's, which differ from
// release to release, and have the same layout and names.
#ifndef CUDACOMPAT_OVERLAY_FLOAT16_TYPES_H
#define CUDACOMPAT_OVERLAY_FLOAT16_TYPES_H

#include "../host/rounding.h"

#define CUDACOMPAT_FROM_NUMBER(Name, Format, T)            \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_CONVERTS Name(T value) \
      : __x(cudacompat::overlay::narrow<Format>(value)) {}
#define CUDACOMPAT_WITH_INTEGER(Name, Format, T)                                             \
  CUDACOMPAT_FROM_NUMBER(Name, Format, T)                                                    \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_CONVERTS operator T() const {                            \
    return cudacompat::overlay::to_integer<T>(Format::widen(__x), cudacompat::overlay::_rz); \
  }
#define CUDACOMPAT_WITH_INTEGERS(Name, Format, T) \
  CUDACOMPAT_WITH_INTEGER(Name, Format, signed T) CUDACOMPAT_WITH_INTEGER(Name, Format, unsigned T)

#define CUDACOMPAT_FLOAT16_TYPES(Name, Format)                                             \
  struct alignas(2) Name##_raw {                                                           \
    unsigned short x;                                                                      \
  };                                                                                       \
  struct alignas(4) Name##2_raw {                                                          \
    unsigned short x, y;                                                                   \
  };                                                                                       \
  struct alignas(2) Name {                                                                 \
    unsigned short __x;                                                                    \
    Name() = default;                                                                      \
    CUDACOMPAT_HOST_DEVICE constexpr Name(const Name##_raw &raw) : __x(raw.x) {}           \
    CUDACOMPAT_HOST_DEVICE operator Name##_raw() const { return {__x}; }                   \
    CUDACOMPAT_HOST_DEVICE operator Name##_raw() const volatile { return {__x}; }          \
    CUDACOMPAT_HOST_DEVICE void operator=(const Name##_raw &raw) volatile { __x = raw.x; } \
    CUDACOMPAT_HOST_DEVICE void operator=(const volatile Name##_raw &raw) volatile {       \
      __x = raw.x;                                                                         \
    }                                                                                      \
    CUDACOMPAT_FROM_NUMBER(Name, Format, float)                                            \
    CUDACOMPAT_FROM_NUMBER(Name, Format, double)                                           \
    CUDACOMPAT_HOST_DEVICE CUDACOMPAT_CONVERTS operator float() const {                    \
      return Format::widen(__x);                                                           \
    }                                                                                      \
    CUDACOMPAT_HOST_DEVICE CUDACOMPAT_CONVERTS constexpr operator bool() const {           \
      return __x & 0x7fff;                                                                 \
    }                                                                                      \
    CUDACOMPAT_WITH_INTEGER(Name, Format, char)                                            \
    CUDACOMPAT_WITH_INTEGERS(Name, Format, char)                                           \
    CUDACOMPAT_WITH_INTEGERS(Name, Format, short)                                          \
    CUDACOMPAT_WITH_INTEGERS(Name, Format, int)                                            \
    CUDACOMPAT_WITH_INTEGERS(Name, Format, long)                                           \
    CUDACOMPAT_WITH_INTEGERS(Name, Format, long long)                                      \
    CUDACOMPAT_HOST_DEVICE explicit Name(const CUDACOMPAT_OTHER &other);                   \
  };                                                                                       \
  struct alignas(4) Name##2 {                                                              \
    Name x, y;                                                                             \
    Name##2() = default;                                                                   \
    CUDACOMPAT_HOST_DEVICE constexpr Name##2(const Name &low, const Name &high)            \
        : x(low), y(high) {}                                                               \
    CUDACOMPAT_HOST_DEVICE Name##2(const Name##2_raw & raw)                                \
        : x(Name##_raw{raw.x}), y(Name##_raw{raw.y}) {}                                    \
    CUDACOMPAT_HOST_DEVICE operator Name##2_raw() const { return {x.__x, y.__x}; }         \
  };

struct __hip_bfloat16;

#if defined(__CUDA_NO_HALF_CONVERSIONS__) || defined(__HIP_NO_HALF_CONVERSIONS__)
#define CUDACOMPAT_CONVERTS explicit
#else
#define CUDACOMPAT_CONVERTS
#endif
#define CUDACOMPAT_OTHER __hip_bfloat16
CUDACOMPAT_FLOAT16_TYPES(__half, cudacompat::overlay::binary16)
#undef CUDACOMPAT_OTHER
#undef CUDACOMPAT_CONVERTS

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUDACOMPAT_CONVERTS explicit
#else
#define CUDACOMPAT_CONVERTS
#endif
#define CUDACOMPAT_OTHER __half
CUDACOMPAT_FLOAT16_TYPES(__hip_bfloat16, cudacompat::overlay::brain16)
#undef CUDACOMPAT_OTHER
#undef CUDACOMPAT_CONVERTS

#undef CUDACOMPAT_FLOAT16_TYPES
#undef CUDACOMPAT_WITH_INTEGERS
#undef CUDACOMPAT_WITH_INTEGER
#undef CUDACOMPAT_FROM_NUMBER

CUDACOMPAT_HOST_DEVICE __half::__half(const __hip_bfloat16 &other) : __half(float(other)) {}
CUDACOMPAT_HOST_DEVICE __hip_bfloat16::__hip_bfloat16(const __half &other)
    : __hip_bfloat16(float(other)) {}

// What cudacompat's own headers use of HIP's.
CUDACOMPAT_HOST_DEVICE float __half2float(__half value) { return float(value); }
CUDACOMPAT_HOST_DEVICE __half __float2half_rn(float value) { return __half(value); }
#ifdef __HIP__
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#endif

#endif
