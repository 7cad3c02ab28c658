// Arithmetic. See functions.h. A float has over twice the digits of either type, so rounding its
// sum, product or quotient again gives the right one; the compiler turns that into one instruction.

#ifndef CUDACOMPAT_OVERLAY_FLOAT16_ARITHMETIC_H
#define CUDACOMPAT_OVERLAY_FLOAT16_ARITHMETIC_H
namespace cudacompat {
namespace overlay {

template <class Float16>
CUDACOMPAT_HOST_DEVICE Float16 fused(Float16 a, Float16 b, Float16 c) {
  return Float16(odd_sum(double{float(a)} * float(b), float(c)));
}
#ifdef __AMDGCN__
CUDACOMPAT_HOST_DEVICE __half fused(__half a, __half b, __half c) {
  return __builtin_bit_cast(
      __half, __builtin_fmaf16(__builtin_bit_cast(_Float16, a), __builtin_bit_cast(_Float16, b),
                               __builtin_bit_cast(_Float16, c)));
}
#endif

// The larger or smaller, where -0 is below +0. A NaN gives way to a number.
template <class Float16>
CUDACOMPAT_HOST_DEVICE Float16 extreme_of(Float16 a, Float16 b, bool larger) {
  if (__builtin_isnan(float(a))) return b;
  if (__builtin_isnan(float(b))) return a;
  const bool below = float(a) == float(b) ? a.__x > b.__x : float(a) < float(b);
  return below == larger ? b : a;
}

template <class Float16>
CUDACOMPAT_HOST_DEVICE Float16 extreme_or_nan(Float16 a, Float16 b, bool larger) {
  return __builtin_isunordered(float(a), float(b)) ? Float16(__builtin_nanf(""))
                                                   : extreme_of(a, b, larger);
}

template <class Float16>
CUDACOMPAT_HOST_DEVICE Float16 with_bits(int bits) {
  return __builtin_bit_cast(Float16, static_cast<unsigned short>(bits));
}

}  // namespace overlay
}  // namespace cudacompat
#endif

// Each defines name##suffix for one, and name##2##suffix for a pair.
#define CUDACOMPAT_OF_1(name, result)                                                             \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_ONE name(CUDACOMPAT_ONE a) { return CUDACOMPAT_ONE(result); } \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO name##2(CUDACOMPAT_TWO a) { return {name(a.x), name(a.y)}; }
#define CUDACOMPAT_OF_2(name, suffix, result)                                                 \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_ONE name##suffix(CUDACOMPAT_ONE a, CUDACOMPAT_ONE b) {    \
    return CUDACOMPAT_ONE(result);                                                            \
  }                                                                                           \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO name##2##suffix(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b) { \
    return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)};                                  \
  }
#define CUDACOMPAT_FMA(suffix, result)                                                      \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_ONE __hfma##suffix(CUDACOMPAT_ONE a, CUDACOMPAT_ONE b,  \
                                                       CUDACOMPAT_ONE c) {                  \
    return CUDACOMPAT_ONE(result);                                                          \
  }                                                                                         \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __hfma2##suffix(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b, \
                                                        CUDACOMPAT_TWO c) {                 \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                  \
  }
#define CUDACOMPAT_ROUNDINGS(name, op)                                                         \
  CUDACOMPAT_OF_2(name, , float(a) op float(b))                                                \
  CUDACOMPAT_OF_2(name, _rn,                                                                   \
                  cudacompat::overlay::settled(cudacompat::overlay::settled(float(a))          \
                                                   op cudacompat::overlay::settled(float(b)))) \
  CUDACOMPAT_OF_2(name, _sat, cudacompat::overlay::within_unit(float(a) op float(b)))

// clang-format off
CUDACOMPAT_OF_1(__hneg, cudacompat::overlay::with_bits<CUDACOMPAT_ONE>(a.__x ^ 0x8000))
CUDACOMPAT_OF_1(__habs, cudacompat::overlay::with_bits<CUDACOMPAT_ONE>(a.__x & 0x7fff))
CUDACOMPAT_ROUNDINGS(__hadd, +)
CUDACOMPAT_ROUNDINGS(__hsub, -)
CUDACOMPAT_ROUNDINGS(__hmul, *)
CUDACOMPAT_OF_2(__hmax, , cudacompat::overlay::extreme_of(a, b, true))
CUDACOMPAT_OF_2(__hmin, , cudacompat::overlay::extreme_of(a, b, false))
CUDACOMPAT_OF_2(__hmax, _nan, cudacompat::overlay::extreme_or_nan(a, b, true))
CUDACOMPAT_OF_2(__hmin, _nan, cudacompat::overlay::extreme_or_nan(a, b, false))
CUDACOMPAT_FMA(, cudacompat::overlay::fused(a, b, c))
CUDACOMPAT_FMA(_sat, cudacompat::overlay::within_unit(float(__hfma(a, b, c))))
CUDACOMPAT_FMA(_relu, __hmax_nan(__hfma(a, b, c), CUDACOMPAT_ONE(0.0F)))
// clang-format on

CUDACOMPAT_HOST_DEVICE CUDACOMPAT_ONE __hdiv(CUDACOMPAT_ONE a, CUDACOMPAT_ONE b) {
  return CUDACOMPAT_ONE(float(a) / float(b));
}
CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __h2div(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b) {
  return {__hdiv(a.x, b.x), __hdiv(a.y, b.y)};
}

// a * b + c, of complex numbers.
CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __hcmadd(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b,
                                               CUDACOMPAT_TWO c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define CUDACOMPAT_OPERATOR(T, op, function)                                         \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T operator op(const T &a, const T &b) { \
    return function(a, b);                                                           \
  }                                                                                  \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T &operator op##=(T &a, const T &b) {   \
    return a = function(a, b);                                                       \
  }
#define CUDACOMPAT_STEP(T, op, function, ...)                           \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T &operator op(T &a) {     \
    return a = function(a, T(__VA_ARGS__));                             \
  }                                                                     \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T operator op(T &a, int) { \
    const T old = a;                                                    \
    op a;                                                               \
    return old;                                                         \
  }
#define CUDACOMPAT_OPERATORS(T, two, ...)                                          \
  CUDACOMPAT_OPERATOR(T, +, __hadd##two)                                           \
  CUDACOMPAT_OPERATOR(T, -, __hsub##two)                                           \
  CUDACOMPAT_OPERATOR(T, *, __hmul##two)                                           \
  CUDACOMPAT_OPERATOR(T, /, __h##two##div)                                         \
  CUDACOMPAT_STEP(T, ++, __hadd##two, __VA_ARGS__)                                 \
  CUDACOMPAT_STEP(T, --, __hsub##two, __VA_ARGS__)                                 \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T operator+(const T &a) { return a; } \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE T operator-(const T &a) { return __hneg##two(a); }
#ifndef CUDACOMPAT_NO_OPERATORS_OF_ONE
CUDACOMPAT_OPERATORS(CUDACOMPAT_ONE, , 1.0F)
#endif
#ifndef CUDACOMPAT_NO_OPERATORS_OF_TWO
CUDACOMPAT_OPERATORS(CUDACOMPAT_TWO, 2, CUDACOMPAT_ONE(1.0F), CUDACOMPAT_ONE(1.0F))
#endif

#undef CUDACOMPAT_OPERATORS
#undef CUDACOMPAT_STEP
#undef CUDACOMPAT_OPERATOR
#undef CUDACOMPAT_ROUNDINGS
#undef CUDACOMPAT_FMA
#undef CUDACOMPAT_OF_2
#undef CUDACOMPAT_OF_1
