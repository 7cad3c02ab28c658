// Conversions in each of IEEE's four directions, for the host and the device.
#ifndef CUDACOMPAT_OVERLAY_HOST_ROUNDING_H
#define CUDACOMPAT_OVERLAY_HOST_ROUNDING_H

#include "hip.h"

// Applies `define` to each of CUDA's suffixes for a direction.
#define CUDACOMPAT_DIRECTIONS(define, ...)                                   \
  define(_rn, __VA_ARGS__) define(_rz, __VA_ARGS__) define(_ru, __VA_ARGS__) \
      define(_rd, __VA_ARGS__)

namespace cudacompat {
namespace overlay {

// To nearest even, towards zero, up and down.
enum direction { _rn, _rz, _ru, _rd };

CUDACOMPAT_HOST_DEVICE bool away_from_zero(direction way, bool negative) {
  return way == (negative ? _rd : _ru);
}

// A format has Bits, its significant digits, and widen() and nearest() to and from a built-in type.
template <class T, class Word, int Digits>
struct built_in_format {
  using Bits = Word;
  static constexpr int digits = Digits;
  static CUDACOMPAT_HOST_DEVICE T widen(Bits bits) { return __builtin_bit_cast(T, bits); }
  static CUDACOMPAT_HOST_DEVICE Bits nearest(T value) { return __builtin_bit_cast(Bits, value); }
};
using binary32 = built_in_format<float, uint32_t, 24>;
using binary64 = built_in_format<double, uint64_t, 53>;

struct binary16 {
  using Bits = unsigned short;
  static constexpr int digits = 11;
#ifdef __AMDGCN__
  static CUDACOMPAT_HOST_DEVICE float widen(Bits bits) {
    return __builtin_bit_cast(_Float16, bits);
  }
  static CUDACOMPAT_HOST_DEVICE Bits nearest(float value) {
    return __builtin_bit_cast(Bits, static_cast<_Float16>(value));
  }
#else
  static float widen(Bits bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const float magnitude =
        exponent == 31 ? (fraction ? __builtin_nanf("") : __builtin_inff())
        : exponent     ? __builtin_ldexpf(static_cast<float>(fraction + 1024), exponent - 25)
                       : __builtin_ldexpf(static_cast<float>(fraction), -24);
    return bits >> 15 ? -magnitude : magnitude;
  }
  static Bits nearest(float value) {
    const uint32_t bits = binary32::nearest(value);
    const uint32_t sign = bits >> 16 & 0x8000;
    const int exponent = static_cast<int>(bits >> 23 & 255) - 127;
    if ((bits & 0x7fffffff) > 0x7f800000) return 0x7fff;
    if (exponent > 15) return static_cast<Bits>(sign | 0x7c00);
    const int normal = exponent < -14 ? -14 : exponent;
    const float steps = __builtin_rintf(__builtin_ldexpf(__builtin_fabsf(value), 10 - normal));
    return static_cast<Bits>(sign | (((normal + 14) << 10) + static_cast<int>(steps)));
  }
#endif
};

struct brain16 {
  using Bits = unsigned short;
  static constexpr int digits = 8;
  static CUDACOMPAT_HOST_DEVICE float widen(Bits bits) {
    return binary32::widen(uint32_t{bits} << 16);
  }
  static CUDACOMPAT_HOST_DEVICE Bits nearest(float value) {
    const uint32_t bits = binary32::nearest(value);
    if ((bits & 0x7fffffff) > 0x7f800000) return 0x7fff;
    return static_cast<Bits>((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};

// Corrects the nearest value, given the sign of what the exact one has over it.
template <class Bits>
CUDACOMPAT_HOST_DEVICE Bits redirect(Bits nearest, bool exact_is_above, bool exact_is_below,
                                     direction way) {
  const bool negative = nearest >> (8 * sizeof(Bits) - 1);
  if (way == _rn || (!exact_is_above && !exact_is_below)) return nearest;
  const bool fell_short = exact_is_below == negative;
  if (away_from_zero(way, negative)) return static_cast<Bits>(nearest + fell_short);
  return static_cast<Bits>(nearest - !fell_short);
}

template <class Format>
CUDACOMPAT_HOST_DEVICE typename Format::Bits narrow(float value, direction way = _rn) {
  const auto nearest = Format::nearest(value);
  const auto back = Format::widen(nearest);
  return redirect(nearest, value > back, value < back, way);
}

template <class Format>
CUDACOMPAT_HOST_DEVICE typename Format::Bits narrow(double value, direction way = _rn) {
  const auto single = static_cast<float>(value);
  const bool above = value > single;
  const bool below = value < single;
  const uint32_t bits = binary32::nearest(single);
  if (Format::digits == 24)
    return static_cast<typename Format::Bits>(redirect(bits, above, below, way));
  // Rounding to odd keeps what the second rounding needs to know.
  return narrow<Format>(binary32::widen(redirect(bits, above, below, _rz) | (above || below)), way);
}

// An integer rounded to `digits` significant bits, which a double holds.
template <class Integer>
CUDACOMPAT_HOST_DEVICE double keep_digits(Integer value, int digits, direction way) {
  const bool negative = !(value > 0) && value != 0;
  const uint64_t magnitude = negative ? 0 - static_cast<uint64_t>(value) : value;
  const int excess = 64 - __builtin_clzll(magnitude | 1) - digits;
  if (excess <= 0) return static_cast<double>(value);
  const uint64_t step = uint64_t{1} << excess;
  const uint64_t kept = magnitude >> excess;
  const uint64_t rest = magnitude & (step - 1);
  const bool up = way == _rn ? rest + (kept & 1) > step / 2 : rest && away_from_zero(way, negative);
  const double rounded = static_cast<double>(kept + up) * static_cast<double>(step);
  return negative ? -rounded : rounded;
}

template <class Format, class Integer,
          typename std::enable_if<std::is_integral<Integer>::value, int>::type = 0>
CUDACOMPAT_HOST_DEVICE typename Format::Bits narrow(Integer value, direction way = _rn) {
  // A float holds most integers, and is far quicker.
  if (value + 0ULL + 0x1000000 <= 0x2000000 && (sizeof value < 8 || Integer(-1) < Integer(1))) {
    return narrow<Format>(static_cast<float>(value), way);
  }
  return narrow<Format>(static_cast<float>(keep_digits(value, Format::digits, way)), way);
}

CUDACOMPAT_HOST_DEVICE float whole(float x, direction way) {
  return way == _rn   ? __builtin_rintf(x)
         : way == _rz ? __builtin_truncf(x)
         : way == _ru ? __builtin_ceilf(x)
                      : __builtin_floorf(x);
}
CUDACOMPAT_HOST_DEVICE double whole(double x, direction way) {
  return way == _rn   ? __builtin_rint(x)
         : way == _rz ? __builtin_trunc(x)
         : way == _ru ? __builtin_ceil(x)
                      : __builtin_floor(x);
}

// Saturates. NaN gives the top bit alone where either type has 64 bits, and otherwise 0.
template <class Integer, class Float>
CUDACOMPAT_HOST_DEVICE Integer to_integer(Float value, direction way) {
  constexpr Integer lowest = (std::numeric_limits<Integer>::min)();
  constexpr Integer highest = (std::numeric_limits<Integer>::max)();
  const Float rounded = whole(value, way);
  if (__builtin_isnan(value)) {
    if (sizeof(Integer) < 8 && sizeof(Float) < 8) return 0;
    return static_cast<Integer>(uint64_t{1} << (8 * sizeof(Integer) - 1));
  }
  return rounded <= static_cast<Float>(lowest)    ? lowest
         : rounded >= static_cast<Float>(highest) ? highest
                                                  : static_cast<Integer>(rounded);
}

}  // namespace overlay
}  // namespace cudacompat

#endif
