// The short float types under one name on both vendors, with stands_for, limits and conversions.
// Nothing here needs the vendors' half operators or implicit conversions.
#ifndef CUDACOMPAT_NUMERIC_CUH
#define CUDACOMPAT_NUMERIC_CUH

#include "detail/limits.cuh"
#include "detail/number_types.cuh"

/// This pass has instructions that convert OCP's 8-bit floats, and between integers and bfloat16.
#define CUDACOMPAT_HAS_FLOAT8_CONVERSIONS \
  (CUDACOMPAT_CUDA_ARCH >= (CUDACOMPAT_CUDA_AT_LEAST(12, 1) ? 890 : 900))
#define CUDACOMPAT_HAS_BFLOAT16_INTEGER_CONVERSIONS (CUDACOMPAT_CUDA_ARCH >= 900)

namespace cudacompat {
namespace detail {

template <class T>
struct as {};

// Step one of a conversion: a built-in type that holds the value exactly.
template <class T, when<!is_float8<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE const T &widen(const T &value) {
  return value;
}
CUDACOMPAT_HOST_DEVICE float widen(const half &value) { return __half2float(value); }
CUDACOMPAT_HOST_DEVICE float widen(const bfloat16 &value) {
  return from_bits<float>(std::uint32_t{to_bits(value)} << 16U);
}
CUDACOMPAT_HOST_DEVICE float2 widen(const half2 &pair) {
  const auto both = cudacompat::bit_cast<lanes<half>>(pair);
  return make_float2(widen(both.x), widen(both.y));
}
CUDACOMPAT_HOST_DEVICE float2 widen(const bfloat162 &pair) {
  const auto word = cudacompat::bit_cast<std::uint32_t>(pair);
  return make_float2(from_bits<float>(word << 16U), from_bits<float>(word & 0xffff0000U));
}

template <class T, when<is_float8<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE float widen(const T &value) {
  using layout = format<T>;
  using single = format<float>;
  const std::uint32_t magnitude = value.bits & layout::magnitude;
  const std::uint32_t normal = (magnitude << (23 - layout::fraction_bits)) + single::one -
                               std::uint32_t{layout::bias} * single::unit;
  const float subnormal =
      static_cast<float>(magnitude) / (1 << (layout::bias - 1 + layout::fraction_bits));
  std::uint32_t bits = magnitude < layout::unit ? to_bits(subnormal) : normal;
  if (magnitude > layout::highest) bits = single::infinity;
  if (cudacompat::is_nan(value)) bits = single::nan;
  return from_bits<float>(bits | std::uint32_t{value.bits} >> 7U << 31U);
}

// Where an 8-bit float becomes a half in one instruction, it goes that way.
template <class T>
CUDACOMPAT_HOST_DEVICE const T &unpack(const T &value) {
  return value;
}
CUDACOMPAT_HOST_DEVICE half unpack(const float8_e5m2 &value) {
  return from_bits<half>(static_cast<std::uint16_t>(value.bits << 8U));
}
#if CUDACOMPAT_HAS_FLOAT8_CONVERSIONS
CUDACOMPAT_HOST_DEVICE half unpack(const float8_e4m3 &value) {
  std::uint32_t pair;
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"(std::uint16_t{value.bits}));
  return from_bits<half>(static_cast<std::uint16_t>(pair));
}
#endif

// Step two: the one rounding.
template <class To, class From,
          when<std::is_same<To, From>::value ||
               (std::is_floating_point<To>::value && std::is_arithmetic<From>::value) ||
               (std::is_integral<To>::value && std::is_integral<From>::value)> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> /*to*/, const From &value) {
  return static_cast<To>(value);
}

#if CUDACOMPAT_CUDA_ARCH
// The instructions saturate. They make 0 of a NaN too, unless either side has 64 bits: then they
// set the top bit alone.
CUDACOMPAT_HOST_DEVICE std::uint32_t zero_if_nan(std::uint32_t word, float value) {
  asm("{.reg .pred p; setp.nan.f32 p, %1, %1; @p mov.b32 %0, 0;}" : "+r"(word) : "f"(value));
  return word;
}
CUDACOMPAT_HOST_DEVICE std::uint32_t zero_if_nan(std::uint32_t word, double value) {
  asm("{.reg .pred p; setp.nan.f64 p, %1, %1; @p mov.b32 %0, 0;}" : "+r"(word) : "d"(value));
  return word;
}
template <class From>
CUDACOMPAT_HOST_DEVICE std::uint64_t zero_if_nan(std::uint64_t bits, From value) {
  const std::uint64_t top = zero_if_nan(static_cast<std::uint32_t>(bits >> 32U), value);
  return top << 32U | (bits & ~0U);
}

template <class To>
CUDACOMPAT_HOST_DEVICE To nearest_integer(float value) {
  constexpr bool is_signed = std::is_signed<To>::value;
  if (sizeof(To) == 4) return is_signed ? To(__float2int_rn(value)) : To(__float2uint_rn(value));
  const std::uint64_t wide = is_signed ? __float2ll_rn(value) : __float2ull_rn(value);
  return static_cast<To>(zero_if_nan(wide, value));
}
template <class To>
CUDACOMPAT_HOST_DEVICE To nearest_integer(double value) {
  constexpr bool is_signed = std::is_signed<To>::value;
  const std::uint32_t narrow = is_signed ? __double2int_rn(value) : __double2uint_rn(value);
  const std::uint64_t wide = is_signed ? __double2ll_rn(value) : __double2ull_rn(value);
  return static_cast<To>(sizeof(To) == 4 ? zero_if_nan(narrow, value) : zero_if_nan(wide, value));
}
#else
template <class To, class From>
CUDACOMPAT_HOST_DEVICE To nearest_integer(From value) {
  if (cudacompat::is_nan(value)) return To{};
  if (value <= static_cast<From>(limits<To>::lowest())) return limits<To>::lowest();
  if (value >= static_cast<From>(limits<To>::highest())) return limits<To>::highest();
  return static_cast<To>(sizeof(From) == sizeof(float) ? rintf(static_cast<float>(value))
                                                       : rint(static_cast<double>(value)));
}
#endif

template <class To, class From,
          when<std::is_integral<To>::value && std::is_floating_point<From>::value> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> /*to*/, const From &value) {
  if (sizeof(To) >= sizeof(int)) return nearest_integer<To>(value);
  const auto lowest = static_cast<int>(limits<To>::lowest());
  const auto highest = static_cast<int>(limits<To>::highest());
  const int nearest = nearest_integer<int>(value);
  const int raised = nearest < lowest ? lowest : nearest;
  return static_cast<To>(raised > highest ? highest : raised);
}

// bits / 2^count, to nearest even.
CUDACOMPAT_HOST_DEVICE std::uint32_t round_off(std::uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1U)) >> count;
}

template <class To, when<is_float8<To>::value> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> /*to*/, float value) {
  using layout = format<To>;
  using single = format<float>;
  if (cudacompat::is_nan(value)) return To{layout::nan};
  const std::uint32_t magnitude = to_bits(value) & single::magnitude;
  const int exponent = static_cast<int>(magnitude >> 23U) - 127 + layout::bias;
  // A subnormal result has the exponent of the smallest normal one, and fewer digits.
  const int kept = exponent < 1 ? 1 : exponent;
  const int dropped = 23 - layout::fraction_bits + kept - exponent;
  const std::uint32_t digits =
      round_off((magnitude & single::fraction) | single::unit, dropped < 31 ? dropped : 31);
  std::uint32_t bits = (kept - 1) * layout::unit + digits;
  if (bits > layout::highest) bits = layout::highest;
  if (bits != 0 || layout::nan != layout::sign) bits |= to_bits(value) >> 24U & layout::sign;
  return To{static_cast<std::uint8_t>(bits)};
}
#if CUDACOMPAT_HAS_FLOAT8_CONVERSIONS
CUDACOMPAT_HOST_DEVICE float8_e4m3 round_to(as<float8_e4m3> /*to*/, float value) {
  std::uint16_t pair;
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(value));
  return {static_cast<std::uint8_t>(pair)};
}
CUDACOMPAT_HOST_DEVICE float8_e5m2 round_to(as<float8_e5m2> /*to*/, float value) {
  std::uint16_t pair;
  asm("cvt.rn.satfinite.e5m2x2.f32 %0, 0f00000000, %1;" : "=h"(pair) : "f"(value));
  return {static_cast<std::uint8_t>(pair)};
}
#endif
template <class To, when<is_float8<To>::value> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> to, double value) {
  // With its low word folded into one bit it is a float, and still rounds the same way.
  const std::uint64_t bits = to_bits(value);
  const std::uint64_t high = bits >> 32U | (static_cast<std::uint32_t>(bits) != 0);
  return round_to(to, static_cast<float>(from_bits<double>(high << 32U)));
}

CUDACOMPAT_HOST_DEVICE half round_to(as<half> /*to*/, float value) {
  return __float2half_rn(value);
}

#if CUDACOMPAT_HIP
CUDACOMPAT_HOST_DEVICE bfloat16 round_to(as<bfloat16> /*to*/, float value) {
  const std::uint32_t bits = to_bits(value);
  return from_bits<bfloat16>(static_cast<std::uint16_t>(
      cudacompat::is_nan(value) ? bits >> 16U | format<bfloat16>::nan : round_off(bits, 16)));
}

// Rounding to odd keeps what a second rounding, to a much shorter type, needs to know.
template <class To, when<is_float16<To>::value> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> to, double value) {
  const auto nearest = static_cast<float>(value);
  const double back = nearest;
  std::uint32_t bits = to_bits(nearest);
  if (to_bits(back) != to_bits(value) && !cudacompat::is_nan(value)) {
    bits = (to_bits(back) > to_bits(value) ? bits - 1 : bits) | 1U;
  }
  return round_to(to, from_bits<float>(bits));
}

template <class Pair, class T = element_t<Pair>>
CUDACOMPAT_HOST_DEVICE Pair round_to(as<Pair> /*to*/, const float2 &value) {
  return cudacompat::bit_cast<Pair>(lanes<T>{round_to(as<T>{}, static_cast<float>(value.x)),
                                             round_to(as<T>{}, static_cast<float>(value.y))});
}
#else
CUDACOMPAT_HOST_DEVICE bfloat16 round_to(as<bfloat16> /*to*/, float value) {
  return __float2bfloat16_rn(value);
}
CUDACOMPAT_HOST_DEVICE half round_to(as<half> /*to*/, double value) { return __double2half(value); }
CUDACOMPAT_HOST_DEVICE bfloat16 round_to(as<bfloat16> /*to*/, double value) {
  return __double2bfloat16(value);
}
CUDACOMPAT_HOST_DEVICE half2 round_to(as<half2> /*to*/, const float2 &value) {
  return __float22half2_rn(value);
}
CUDACOMPAT_HOST_DEVICE bfloat162 round_to(as<bfloat162> /*to*/, const float2 &value) {
  return __floats2bfloat162_rn(value.x, value.y);
}
#endif

template <
    class To, class From,
    when<(is_float16<To>::value || is_float8<To>::value) && std::is_integral<From>::value> = 0>
CUDACOMPAT_HOST_DEVICE To round_to(as<To> to, const From &value) {
  // A float holds every integer in the range of the other types.
  if (sizeof(From) <= 2 || !std::is_same<To, bfloat16>::value) {
    return round_to(to, static_cast<float>(value));
  }
  // Where a double cannot hold every bit, the low ones are folded into one, rounding to odd.
  using Wide =
      typename std::conditional<std::is_signed<From>::value, std::int64_t, std::uint64_t>::type;
  constexpr Wide low_bits = 0x7ff;
  auto wide = static_cast<Wide>(value);
  const Wide high = wide >> 53U;
  if (high != 0 && high != ~Wide{0} && (wide & low_bits) != 0) {
    wide = (wide & ~low_bits) | (low_bits + 1);
  }
  return round_to(to, static_cast<double>(wide));
}

template <class To, class From>
CUDACOMPAT_HOST_DEVICE To convert_to(as<To> to, const From &from) {
  return detail::round_to(to, detail::widen(from));
}
template <class T>
CUDACOMPAT_HOST_DEVICE T convert_to(as<T> /*to*/, const T &from) {
  return from;
}

// Both steps in one instruction.
#define CUDACOMPAT_CONVERSION(To, From, intrinsic) \
  CUDACOMPAT_HOST_DEVICE To convert_to(as<To> /*to*/, const From &from) { return intrinsic(from); }
#define CUDACOMPAT_INTEGER_CONVERSIONS(T)                 \
  CUDACOMPAT_CONVERSION(int, T, __##T##2int_rn)           \
  CUDACOMPAT_CONVERSION(unsigned, T, __##T##2uint_rn)     \
  CUDACOMPAT_CONVERSION(T, int, __int2##T##_rn)           \
  CUDACOMPAT_CONVERSION(T, unsigned, __uint2##T##_rn)     \
  CUDACOMPAT_CONVERSION(T, long, __ll2##T##_rn)           \
  CUDACOMPAT_CONVERSION(T, long long, __ll2##T##_rn)      \
  CUDACOMPAT_CONVERSION(T, unsigned long, __ull2##T##_rn) \
  CUDACOMPAT_CONVERSION(T, unsigned long long, __ull2##T##_rn)
#if CUDACOMPAT_CUDA_ARCH
CUDACOMPAT_INTEGER_CONVERSIONS(half)
#endif
#if CUDACOMPAT_HAS_BFLOAT16_INTEGER_CONVERSIONS
CUDACOMPAT_INTEGER_CONVERSIONS(bfloat16)
#endif
#undef CUDACOMPAT_INTEGER_CONVERSIONS
#undef CUDACOMPAT_CONVERSION

}  // namespace detail

/// `from` as a To, rounded once, to nearest even. Converts between any two of the integer and float
/// types, and any two of float2, half2 and bfloat162. A float saturates as an integer, NaN giving
/// 0; an integer wraps as a narrower one. Any number saturates as an 8-bit float, infinity too.
template <
    class To, class From,
    detail::when<!detail::std::is_same<detail::native_t<To>, detail::native_t<From>>::value> = 0>
CUDACOMPAT_HOST_DEVICE To convert(const From &from) {
  return detail::recast<To>(
      detail::convert_to(detail::as<detail::native_t<To>>{},
                         detail::unpack(detail::recast<detail::native_t<From>>(from))));
}
template <
    class To, class From,
    detail::when<detail::std::is_same<detail::native_t<To>, detail::native_t<From>>::value> = 0>
CUDACOMPAT_HOST_DEVICE To convert(const From &from) {
  return detail::recast<To>(from);
}

}  // namespace cudacompat

#endif
