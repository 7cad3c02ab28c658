// CUDA's overloads of min and max. clang has none for mixed types, and on the host only the one for
// int, which would truncate anything else.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_MINMAX_H
#define CUDACOMPAT_OVERLAY_DEVICE_MINMAX_H

// Not templates, so that they are preferred to std::min under `using namespace std`.
#define CUDACOMPAT_INTEGERS(prefix, T, First, Second)       \
  CUDACOMPAT_HOST_DEVICE T prefix##min(First a, Second b) { \
    return static_cast<T>(b) < static_cast<T>(a) ? b : a;   \
  }                                                         \
  CUDACOMPAT_HOST_DEVICE T prefix##max(First a, Second b) { \
    return static_cast<T>(a) < static_cast<T>(b) ? b : a;   \
  }
#define CUDACOMPAT_MIXED(Signed, Unsigned)            \
  CUDACOMPAT_INTEGERS(, Unsigned, Unsigned, Unsigned) \
  CUDACOMPAT_INTEGERS(, Unsigned, Signed, Unsigned)   \
  CUDACOMPAT_INTEGERS(, Unsigned, Unsigned, Signed)
#define CUDACOMPAT_FLOATS(side, T, First, Second)                            \
  side __forceinline__ T min(First a, Second b) { return fmin(T(a), T(b)); } \
  side __forceinline__ T max(First a, Second b) { return fmax(T(a), T(b)); }

CUDACOMPAT_MIXED(int, unsigned)
CUDACOMPAT_MIXED(long, unsigned long)
CUDACOMPAT_MIXED(long long, unsigned long long)
CUDACOMPAT_INTEGERS(, long, long, long)
CUDACOMPAT_INTEGERS(, long long, long long, long long)
CUDACOMPAT_INTEGERS(u, unsigned, unsigned, unsigned)
CUDACOMPAT_INTEGERS(ll, long long, long long, long long)
CUDACOMPAT_INTEGERS(ull, unsigned long long, unsigned long long, unsigned long long)
CUDACOMPAT_FLOATS(__host__, float, float, float)
CUDACOMPAT_FLOATS(__host__, double, double, double)
CUDACOMPAT_FLOATS(__host__ __device__, double, float, double)
CUDACOMPAT_FLOATS(__host__ __device__, double, double, float)

#undef CUDACOMPAT_FLOATS
#undef CUDACOMPAT_MIXED
#undef CUDACOMPAT_INTEGERS

#endif
