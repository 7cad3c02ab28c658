// The number types and their bits. numeric.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_NUMBER_TYPES_CUH
#define CUDACOMPAT_DETAIL_NUMBER_TYPES_CUH

#include "hide_macros.h"
#include "standard.cuh"

#if CUDACOMPAT_CUDA
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#elif !CUDACOMPAT_RTC
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>
#endif

#include "restore_macros.h"

namespace cudacompat {

/// The vendor's IEEE binary16 type, and its packed pair.
using half = __half;
using half2 = __half2;

/// The vendor's bfloat16 type, and a packed pair with members x and y.
#if CUDACOMPAT_CUDA
using bfloat16 = __nv_bfloat16;
using bfloat162 = __nv_bfloat162;
#else
#if CUDACOMPAT_RTC && !CUDACOMPAT_HIP_AT_LEAST(6, 0)
struct bfloat16 {  // this hipRTC has none
  unsigned short data;
};
#else
using bfloat16 = hip_bfloat16;
#endif
struct alignas(4) bfloat162 {
  bfloat16 x, y;
};
#endif

/// The 8-bit floats, for convert, limits and is_nan: OCP's two formats, and those of AMD's gfx942,
/// which have no infinity and no -0. The vendors' own types stand for these.
struct float8_e4m3 {
  unsigned char bits;
};
struct float8_e5m2 {
  unsigned char bits;
};
struct float8_e4m3_fnuz {
  unsigned char bits;
};
struct float8_e5m2_fnuz {
  unsigned char bits;
};

/// Specialise this, before its first use, for a type of yours that has another's bits. Yours then
/// works wherever that one does, and none of its own operators or conversions is called:
///   template <> struct cudacompat::stands_for<c10::Half> { using type = cudacompat::half; };
template <class T>
struct stands_for {
  using type = T;
};

namespace detail {

// Room for a T, which need have no default constructor.
template <class T>
union uninitialized {
  CUDACOMPAT_HOST_DEVICE uninitialized() {}
  T value;
};

}  // namespace detail

/// The bytes of `from` as a To of the same size.
template <class To, class From>
CUDACOMPAT_HOST_DEVICE To bit_cast(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs two types of the same size");
  const From copy = from;  // straight from memory, nvcc would copy byte by byte
  detail::uninitialized<To> to;
  detail::copy_bytes<sizeof(To)>(&to, &copy);
  return to.value;
}

namespace detail {

// The type at the end of T's chain of stands_for. Public functions recast to it and back, so that
// nothing beneath them meets a stand-in.
template <class T, class Next = typename stands_for<T>::type>
struct native : native<Next> {
  static_assert(sizeof(T) == sizeof(Next), "stands_for needs two types of the same size");
};
template <class T>
struct native<T, T> : same<T> {};
template <class T>
using native_t = typename native<typename std::remove_cv<T>::type>::type;

template <class To, class From, when<std::is_same<To, From>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr const To &recast(const From &from) {
  return from;
}
template <class To, class From, when<!std::is_same<To, From>::value> = 0>
CUDACOMPAT_HOST_DEVICE To recast(const From &from) {
  return cudacompat::bit_cast<To>(from);
}

template <class T, class A, class B>
struct is_either : flag<std::is_same<T, A>::value || std::is_same<T, B>::value> {};

template <class T>
struct is_float8 : flag<is_either<native_t<T>, float8_e4m3, float8_e5m2>::value ||
                        is_either<native_t<T>, float8_e4m3_fnuz, float8_e5m2_fnuz>::value> {};
template <class T>
struct is_pair : is_either<native_t<T>, half2, bfloat162> {};

}  // namespace detail

/// True for half and bfloat16, and what stands for them.
template <class T>
struct is_float16 : detail::is_either<detail::native_t<T>, half, bfloat16> {};

/// True for half, bfloat16, float and double, and what stands for them.
template <class T>
struct is_float : detail::flag<is_float16<T>::value ||
                               detail::is_either<detail::native_t<T>, float, double>::value> {};

namespace detail {

// Fast-math flags let a compiler drop tests for NaN and flush subnormals, so whatever must hold
// under them is worked out on the bits.
template <class Bits, int FractionBits>
struct ieee_format {
  using bits = Bits;
  static constexpr int fraction_bits = FractionBits;
  static constexpr Bits unit = Bits{1} << FractionBits;  // one step of the exponent
  static constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
  static constexpr Bits magnitude = sign - 1;
  static constexpr Bits fraction = unit - 1;
  static constexpr Bits infinity = sign - unit;
  static constexpr Bits one = sign / 2 - unit;
  static constexpr Bits highest = infinity - 1;
  static constexpr Bits nan = infinity | unit / 2;
};
// `Infinity` is 0 where there is none.
template <int FractionBits, int Bias, int Highest, int Infinity, int Nan>
struct float8_format : ieee_format<std::uint8_t, FractionBits> {
  static constexpr int bias = Bias;
  static constexpr std::uint8_t one = Bias << FractionBits;
  static constexpr std::uint8_t highest = Highest, infinity = Infinity, nan = Nan;
};

template <class T>
struct format;
template <>
struct format<half> : ieee_format<std::uint16_t, 10> {};
template <>
struct format<bfloat16> : ieee_format<std::uint16_t, 7> {};
template <>
struct format<float> : ieee_format<std::uint32_t, 23> {};
template <>
struct format<double> : ieee_format<std::uint64_t, 52> {};
template <>
struct format<float8_e4m3> : float8_format<3, 7, 0x7e, 0, 0x7f> {};
template <>
struct format<float8_e5m2> : float8_format<2, 15, 0x7b, 0x7c, 0x7f> {};
template <>
struct format<float8_e4m3_fnuz> : float8_format<3, 8, 0x7f, 0, 0x80> {};
template <>
struct format<float8_e5m2_fnuz> : float8_format<2, 16, 0x7f, 0, 0x80> {};

template <class T>
using bits_t = typename format<native_t<T>>::bits;

template <class T>
CUDACOMPAT_HOST_DEVICE bits_t<T> to_bits(const T &value) {
  return cudacompat::bit_cast<bits_t<T>>(value);
}

template <class T>
CUDACOMPAT_HOST_DEVICE T from_bits(bits_t<T> bits) {
  return cudacompat::bit_cast<T>(bits);
}

// The two elements of a packed pair, whatever the vendor calls its members.
template <class T>
struct alignas(4) lanes {
  T x, y;
};
template <class Pair>
struct pair_traits {};
template <>
struct pair_traits<half2> {
  using element = half;
};
template <>
struct pair_traits<bfloat162> {
  using element = bfloat16;
};
template <class Pair>
using element_t = typename pair_traits<Pair>::element;

}  // namespace detail
}  // namespace cudacompat

// The vendors' other types are only declared, since their headers are slow to compile.
#define CUDACOMPAT_STANDS_FOR(Vendors, Ours) \
  struct Vendors;                            \
  template <>                                \
  struct cudacompat::stands_for<Vendors> : cudacompat::detail::same<cudacompat::Ours> {}
// NOLINTBEGIN(bugprone-reserved-identifier)
#if CUDACOMPAT_CUDA
CUDACOMPAT_STANDS_FOR(__nv_fp8_e4m3, float8_e4m3);
CUDACOMPAT_STANDS_FOR(__nv_fp8_e5m2, float8_e5m2);
#else
CUDACOMPAT_STANDS_FOR(__hip_bfloat16, bfloat16);
CUDACOMPAT_STANDS_FOR(__hip_bfloat162, bfloat162);
#endif
// Before these releases, projects use the names for aliases of their own.
#if CUDACOMPAT_HIP_AT_LEAST(6, 2)
CUDACOMPAT_STANDS_FOR(__hip_fp8_e4m3_fnuz, float8_e4m3_fnuz);
CUDACOMPAT_STANDS_FOR(__hip_fp8_e5m2_fnuz, float8_e5m2_fnuz);
#endif
#if CUDACOMPAT_HIP_AT_LEAST(6, 3)
CUDACOMPAT_STANDS_FOR(__hip_fp8_e4m3, float8_e4m3);
CUDACOMPAT_STANDS_FOR(__hip_fp8_e5m2, float8_e5m2);
#endif
// NOLINTEND(bugprone-reserved-identifier)
#undef CUDACOMPAT_STANDS_FOR

#endif
