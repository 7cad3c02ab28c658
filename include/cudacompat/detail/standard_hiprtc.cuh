// The standard traits for hipRTC, from clang's builtins. hipRTC declares a few of its own in std,
// so no real standard header can be included there.
#ifndef CUDACOMPAT_DETAIL_STANDARD_HIPRTC_CUH
#define CUDACOMPAT_DETAIL_STANDARD_HIPRTC_CUH

namespace cudacompat {
namespace detail {
namespace hiprtc_std {

using size_t = __SIZE_TYPE__;
using ptrdiff_t = __PTRDIFF_TYPE__;
using uintptr_t = __UINTPTR_TYPE__;
using int32_t = __INT32_TYPE__;
using int64_t = __INT64_TYPE__;
using uint8_t = __UINT8_TYPE__;
using uint16_t = __UINT16_TYPE__;
using uint32_t = __UINT32_TYPE__;
using uint64_t = __UINT64_TYPE__;

struct random_access_iterator_tag {};

template <class T>
__host__ __device__ T &&declval();

template <class T, T Value>
struct integral_constant {
  static constexpr T value = Value;
};
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

#define CUDACOMPAT_TRAIT(name) \
  template <class T>           \
  struct name : integral_constant<bool, __##name(T)> {}
CUDACOMPAT_TRAIT(is_arithmetic);
CUDACOMPAT_TRAIT(is_enum);
CUDACOMPAT_TRAIT(is_floating_point);
CUDACOMPAT_TRAIT(is_integral);
CUDACOMPAT_TRAIT(is_signed);
CUDACOMPAT_TRAIT(is_trivially_destructible);
#undef CUDACOMPAT_TRAIT
template <class A, class B>
struct is_same : integral_constant<bool, __is_same(A, B)> {};
template <class From, class To>
struct is_convertible : integral_constant<bool, __is_convertible_to(From, To)> {};

template <bool Condition, class T>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool Condition, class A, class B>
struct conditional : enable_if<true, A> {};
template <class A, class B>
struct conditional<false, A, B> : enable_if<true, B> {};

template <class T>
struct remove_cv : enable_if<true, T> {};
template <class T>
struct remove_cv<const T> : enable_if<true, T> {};
template <class T>
struct remove_cv<volatile T> : enable_if<true, T> {};
template <class T>
struct remove_cv<const volatile T> : enable_if<true, T> {};

template <class T>
__host__ __device__ T by_value(T value);
template <class T>
struct decay : enable_if<true, decltype(by_value(declval<T>()))> {};
template <class A, class B>
struct common_type : decay<decltype(false ? declval<A>() : declval<B>())> {};

template <class T>
struct numeric_limits {
  static constexpr bool is_specialized = __is_integral(T), is_integer = true;
  static constexpr bool is_signed = __is_signed(T), has_infinity = false, has_quiet_NaN = false;
  static constexpr int digits = __is_same(T, bool) ? 1 : 8 * sizeof(T) - is_signed;
  static constexpr T max() { return static_cast<T>(~0ULL >> (64 - digits)); }
  static constexpr T lowest() { return static_cast<T>(is_signed ? ~0ULL << digits % 64 : 0); }
  static constexpr T min() { return lowest(); }
  static constexpr T epsilon() { return 0; }
  static constexpr T denorm_min() { return 0; }
  static constexpr T infinity() { return 0; }
  static constexpr T quiet_NaN() { return 0; }
};

#define CUDACOMPAT_FLOAT_LIMITS(T, prefix)                                             \
  template <>                                                                          \
  struct numeric_limits<T> {                                                           \
    static constexpr bool is_specialized = true, is_integer = false;                   \
    static constexpr bool is_signed = true, has_infinity = true, has_quiet_NaN = true; \
    static constexpr int digits = prefix##_MANT_DIG__;                                 \
    static constexpr T max() { return prefix##_MAX__; }                                \
    static constexpr T lowest() { return -max(); }                                     \
    static constexpr T min() { return prefix##_MIN__; }                                \
    static constexpr T epsilon() { return prefix##_EPSILON__; }                        \
    static constexpr T denorm_min() { return prefix##_DENORM_MIN__; }                  \
    static constexpr T infinity() { return __builtin_huge_valf(); }                    \
    static constexpr T quiet_NaN() { return __builtin_nanf(""); }                      \
  }
CUDACOMPAT_FLOAT_LIMITS(float, __FLT);
CUDACOMPAT_FLOAT_LIMITS(double, __DBL);
#undef CUDACOMPAT_FLOAT_LIMITS

}  // namespace hiprtc_std
}  // namespace detail
}  // namespace cudacompat

#endif
