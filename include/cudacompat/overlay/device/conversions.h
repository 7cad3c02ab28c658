// CUDA's conversions between float, double and the integers. HIP's ignore the direction on the way
// to a float, and are undefined out of range on the way back.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_CONVERSIONS_H
#define CUDACOMPAT_OVERLAY_DEVICE_CONVERSIONS_H

#include "../host/rounding.h"

namespace cudacompat {
namespace overlay {

template <class From>
CUDACOMPAT_DEVICE float to_float(From value, direction way) {
  return way == _rn ? static_cast<float>(value) : binary32::widen(narrow<binary32>(value, way));
}

template <class Integer>
CUDACOMPAT_DEVICE double to_double(Integer value, direction way) {
  return way == _rn ? static_cast<double>(value) : keep_digits(value, binary64::digits, way);
}

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_CONVERSION(way, name, To, From, function)               \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE To name##way(From value) {         \
    return cudacompat::overlay::function(value, cudacompat::overlay::way); \
  }
#define CUDACOMPAT_CONVERSIONS(...) CUDACOMPAT_DIRECTIONS(CUDACOMPAT_CONVERSION, __VA_ARGS__)
#define CUDACOMPAT_INTEGER(name, T)                                 \
  CUDACOMPAT_CONVERSIONS(__float2##name, T, float, to_integer<T>)   \
  CUDACOMPAT_CONVERSIONS(__double2##name, T, double, to_integer<T>) \
  CUDACOMPAT_CONVERSIONS(__##name##2float, float, T, to_float)

CUDACOMPAT_INTEGER(int, int)
CUDACOMPAT_INTEGER(uint, unsigned)
CUDACOMPAT_INTEGER(ll, long long)
CUDACOMPAT_INTEGER(ull, unsigned long long)
CUDACOMPAT_CONVERSIONS(__double2float, float, double, to_float)
CUDACOMPAT_CONVERSIONS(__ll2double, double, long long, to_double)
CUDACOMPAT_CONVERSIONS(__ull2double, double, unsigned long long, to_double)
CUDACOMPAT_CONVERSION(_rn, __uint2double, double, unsigned, to_double)

#undef CUDACOMPAT_INTEGER
#undef CUDACOMPAT_CONVERSIONS
#undef CUDACOMPAT_CONVERSION

#endif
