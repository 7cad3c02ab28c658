// What the operators compute, type by type. Not for direct use.
#ifndef CUDACOMPAT_DETAIL_ARITHMETIC_CUH
#define CUDACOMPAT_DETAIL_ARITHMETIC_CUH

#include "../numeric.cuh"

namespace cudacompat {
namespace detail {

// An operation is a tag, and apply(tag, a, b) is overloaded on the type of the operands.
struct add {};
struct multiply {};
template <bool Largest, bool NanWins>
struct extreme {};

template <class T>
struct is_builtin : flag<!is_float16<T>::value && !is_pair<T>::value> {};

// Narrow integers would be promoted to int, whose overflow is undefined.
template <class T>
using promoted_t = typename std::conditional<std::is_integral<T>::value && sizeof(T) < sizeof(int),
                                             unsigned, T>::type;

template <class T, when<is_builtin<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr T apply(add /*op*/, const T &a, const T &b) {
  return static_cast<T>(a + b);
}
template <class T, when<is_builtin<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr T apply(multiply /*op*/, const T &a, const T &b) {
  return static_cast<T>(static_cast<promoted_t<T>>(a) * static_cast<promoted_t<T>>(b));
}

CUDACOMPAT_HOST_DEVICE float2 apply(add /*op*/, const float2 &a, const float2 &b) {
  return make_float2(a.x + b.x, a.y + b.y);
}
CUDACOMPAT_HOST_DEVICE float4 apply(add /*op*/, const float4 &a, const float4 &b) {
  return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}
CUDACOMPAT_HOST_DEVICE double2 apply(add /*op*/, const double2 &a, const double2 &b) {
  return make_double2(a.x + b.x, a.y + b.y);
}

// A float is long enough that rounding through it gives the correctly rounded 16-bit result.
template <class T, when<is_float16<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE T apply(add /*op*/, const T &a, const T &b) {
  return convert<T>(widen(a) + widen(b));
}
template <class T, when<is_float16<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE T apply(multiply /*op*/, const T &a, const T &b) {
  return convert<T>(widen(a) * widen(b));
}

// A float's place in the order -inf < -0 < +0 < +inf. Flipping the bits leaves one sign's NaNs at
// each end; the last step wraps those at one end round to the other.
template <bool NanOnTop, class T>
CUDACOMPAT_HOST_DEVICE bits_t<T> rank(const T &value) {
  using layout = format<T>;
  const bits_t<T> bits = to_bits(value);
  const auto flipped = static_cast<bits_t<T>>(bits & layout::sign ? ~bits : bits | layout::sign);
  return static_cast<bits_t<T>>(NanOnTop ? flipped - layout::fraction : flipped + layout::fraction);
}

template <bool Largest, bool NanWins, class T, when<is_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE T apply(extreme<Largest, NanWins> /*op*/, const T &a, const T &b) {
  const bool ascending = rank<Largest == NanWins>(a) < rank<Largest == NanWins>(b);
  return from_bits<T>(ascending == Largest ? to_bits(b) : to_bits(a));
}
template <bool Largest, bool NanWins, class T, when<std::is_integral<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr T apply(extreme<Largest, NanWins> /*op*/, const T &a, const T &b) {
  return (Largest ? a < b : b < a) ? b : a;
}

// Any other type needs only `<`. Its NaN is a value that does not equal itself. If it converts to
// float, that float's bits also show a NaN under fast-math flags, and a zero's sign.
template <class T>
struct reads_as_float : flag<std::is_convertible<const T &, float>::value &&
                             !std::is_integral<T>::value && !std::is_enum<T>::value> {};
template <class T, when<reads_as_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE std::uint32_t float_bits(const T &value) {
  return to_bits(static_cast<float>(value));
}
template <class T, when<!reads_as_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr std::uint32_t float_bits(const T & /*value*/) {
  return 0;
}

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr auto compare_equal(const T &a, const T &b, int /*preferred*/)
    -> decltype(static_cast<bool>(a == b)) {
  return static_cast<bool>(a == b);
}
template <class T>
CUDACOMPAT_HOST_DEVICE constexpr bool compare_equal(const T & /*a*/, const T & /*b*/,
                                                    long /*else*/) {
  return true;
}

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr bool is_unordered(const T &value) {
  return !detail::compare_equal(value, value, 0) ||
         (detail::float_bits(value) & format<float>::magnitude) > format<float>::infinity;
}
template <class T>
CUDACOMPAT_HOST_DEVICE constexpr bool precedes(const T &a, const T &b) {
  return a < b ||
         (detail::float_bits(a) == format<float>::sign && detail::float_bits(b) == 0 && !(b < a));
}

template <bool Largest, bool NanWins, class T,
          when<!is_float<T>::value && !is_pair<T>::value && !std::is_integral<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr T apply(extreme<Largest, NanWins> /*op*/, const T &a, const T &b) {
  return (detail::is_unordered(a)   ? !NanWins
          : detail::is_unordered(b) ? NanWins
          : Largest                 ? detail::precedes(a, b)
                                    : detail::precedes(b, a))
             ? b
             : a;
}

// Overloads for single instructions. As assembly they keep subnormals under --use_fast_math, and
// are never fused with a neighbour.
#define CUDACOMPAT_INSTRUCTION(T, Register, constraint, text, ...)      \
  CUDACOMPAT_HOST_DEVICE T apply(__VA_ARGS__, const T &a, const T &b) { \
    Register result;                                                    \
    asm(text                                                            \
        : "=" constraint(result)                                        \
        : constraint(cudacompat::bit_cast<Register>(a)),                \
          constraint(cudacompat::bit_cast<Register>(b)));               \
    return cudacompat::bit_cast<T>(result);                             \
  }
#define CUDACOMPAT_EXTREMES(T, Register, constraint, suffix, nan_wins)         \
  CUDACOMPAT_INSTRUCTION(T, Register, constraint, "max" suffix " %0, %1, %2;", \
                         extreme<true, nan_wins>)                              \
  CUDACOMPAT_INSTRUCTION(T, Register, constraint, "min" suffix " %0, %1, %2;", \
                         extreme<false, nan_wins>)

#if CUDACOMPAT_CUDA_ARCH
CUDACOMPAT_EXTREMES(float, float, "f", ".f32", false)
CUDACOMPAT_EXTREMES(double, double, "d", ".f64", false)

// There is no max.NaN for doubles, and a comparison is quicker than max.f64. Only the high word
// tells zeros apart, or makes a NaN.
template <bool Largest>
CUDACOMPAT_HOST_DEVICE double apply(extreme<Largest, true> /*op*/, const double &a,
                                    const double &b) {
  const double picked = (Largest ? a > b : a < b) ? a : b;
  const int of_equals =
      Largest ? __double2hiint(a) & __double2hiint(b) : __double2hiint(a) | __double2hiint(b);
  int high = a == b ? of_equals : __double2hiint(picked);
  asm("{.reg .pred p; setp.nan.f64 p, %1, %2; selp.b32 %0, 0x7ff80000, %0, p;}"
      : "+r"(high)
      : "d"(a), "d"(b));
  return __hiloint2double(high, __double2loint(picked));
}
// Without max.NaN: the instruction that skips NaN, then a NaN where there was one.
template <bool Largest>
CUDACOMPAT_HOST_DEVICE float apply(extreme<Largest, true> /*op*/, const float &a, const float &b) {
  float result = apply(extreme<Largest, false>{}, a, b);
  asm("{.reg .pred p; setp.nan.f32 p, %1, %2; selp.f32 %0, 0f7FFFFFFF, %0, p;}"
      : "+f"(result)
      : "f"(a), "f"(b));
  return result;
}
#endif
#if CUDACOMPAT_HAS_NAN_MINMAX
CUDACOMPAT_EXTREMES(float, float, "f", ".NaN.f32", true)
CUDACOMPAT_EXTREMES(half, std::uint16_t, "h", ".NaN.f16", true)
CUDACOMPAT_EXTREMES(half, std::uint16_t, "h", ".f16", false)
CUDACOMPAT_EXTREMES(bfloat16, std::uint16_t, "h", ".NaN.bf16", true)
CUDACOMPAT_EXTREMES(bfloat16, std::uint16_t, "h", ".bf16", false)
CUDACOMPAT_EXTREMES(half2, std::uint32_t, "r", ".NaN.f16x2", true)
CUDACOMPAT_EXTREMES(half2, std::uint32_t, "r", ".f16x2", false)
CUDACOMPAT_EXTREMES(bfloat162, std::uint32_t, "r", ".NaN.bf16x2", true)
CUDACOMPAT_EXTREMES(bfloat162, std::uint32_t, "r", ".bf16x2", false)
#endif
#if CUDACOMPAT_HAS_HALF_ARITHMETIC
CUDACOMPAT_INSTRUCTION(half, std::uint16_t, "h", "add.rn.f16 %0, %1, %2;", add)
CUDACOMPAT_INSTRUCTION(half, std::uint16_t, "h", "mul.rn.f16 %0, %1, %2;", multiply)
CUDACOMPAT_INSTRUCTION(half2, std::uint32_t, "r", "add.rn.f16x2 %0, %1, %2;", add)
CUDACOMPAT_INSTRUCTION(half2, std::uint32_t, "r", "mul.rn.f16x2 %0, %1, %2;", multiply)
#endif
#if CUDACOMPAT_HAS_BFLOAT16_ARITHMETIC
// sm_80 has only the fused form: a * 1 + b, and a * b + -0.
CUDACOMPAT_INSTRUCTION(bfloat16, std::uint16_t, "h",
                       "{.reg .b16 c; mov.b16 c, 0x3f80; fma.rn.bf16 %0, %1, c, %2;}", add)
CUDACOMPAT_INSTRUCTION(bfloat16, std::uint16_t, "h",
                       "{.reg .b16 c; mov.b16 c, 0x8000; fma.rn.bf16 %0, %1, %2, c;}", multiply)
CUDACOMPAT_INSTRUCTION(bfloat162, std::uint32_t, "r",
                       "{.reg .b32 c; mov.b32 c, 0x3f803f80; fma.rn.bf16x2 %0, %1, c, %2;}", add)
CUDACOMPAT_INSTRUCTION(bfloat162, std::uint32_t, "r",
                       "{.reg .b32 c; mov.b32 c, 0x80008000; fma.rn.bf16x2 %0, %1, %2, c;}",
                       multiply)
#endif
#undef CUDACOMPAT_EXTREMES
#undef CUDACOMPAT_INSTRUCTION

template <class Operation, class Pair, class T = element_t<Pair>>
CUDACOMPAT_HOST_DEVICE Pair apply(Operation op, const Pair &a, const Pair &b) {
  const auto left = cudacompat::bit_cast<lanes<T>>(a);
  const auto right = cudacompat::bit_cast<lanes<T>>(b);
  return cudacompat::bit_cast<Pair>(
      lanes<T>{detail::apply(op, left.x, right.x), detail::apply(op, left.y, right.y)});
}

// A float that is no NaN as an integer in the same order, with both zeros at 0.
template <class T, class Signed = typename std::conditional<sizeof(T) == sizeof(double),
                                                            std::int64_t, std::int32_t>::type>
CUDACOMPAT_HOST_DEVICE Signed ordinal(const T &value) {
  const auto magnitude = static_cast<Signed>(to_bits(value) & format<T>::magnitude);
  return to_bits(value) & format<T>::sign ? -magnitude : magnitude;
}

template <class T, when<is_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE bool equal(const T &a, const T &b) {
  return ordinal(a) == ordinal(b) && !cudacompat::is_nan(a);
}
template <class T, when<!is_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr bool equal(const T &a, const T &b) {
  return a == b && !detail::is_unordered(a) && !detail::is_unordered(b);
}

// Whether `a` is strictly the better candidate for an arg op: a NaN beats every number.
template <bool Largest, class T, when<is_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE bool beats(extreme<Largest, true> /*op*/, const T &a, const T &b) {
  const bool better = Largest ? ordinal(b) < ordinal(a) : ordinal(a) < ordinal(b);
  return !cudacompat::is_nan(b) && (better || cudacompat::is_nan(a));
}
template <bool Largest, class T, when<!is_float<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr bool beats(extreme<Largest, true> /*op*/, const T &a, const T &b) {
  return !detail::is_unordered(b) && (detail::is_unordered(a) || (Largest ? b < a : a < b));
}
#if CUDACOMPAT_CUDA_ARCH
template <bool Largest>
CUDACOMPAT_HOST_DEVICE bool beats(extreme<Largest, true> /*op*/, const float &a, const float &b) {
  int result;
  asm("{.reg .pred p; setp.num.f32 p, %3, %3; setp.gtu.and.f32 p, %1, %2, p; selp.b32 %0, 1, 0, p;}"
      : "=r"(result)
      : "f"(Largest ? a : b), "f"(Largest ? b : a), "f"(b));
  return result != 0;
}
#endif

}  // namespace detail
}  // namespace cudacompat

#endif
