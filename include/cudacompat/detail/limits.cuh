// NaN tests and the limits of each number type. numeric.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_LIMITS_CUH
#define CUDACOMPAT_DETAIL_LIMITS_CUH

#include "number_types.cuh"

namespace cudacompat {

/// Whether `value` is a NaN, under fast-math flags too. False for integers.
template <class T, detail::when<is_float<T>::value || detail::is_float8<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE bool is_nan(const T &value) {
  using layout = detail::format<detail::native_t<T>>;
  if (layout::nan == layout::sign) return detail::to_bits(value) == layout::nan;
  return (detail::to_bits(value) & layout::magnitude) > layout::highest + (layout::infinity != 0);
}
template <class T, detail::when<detail::std::is_integral<detail::native_t<T>>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr bool is_nan(const T & /*value*/) {
  return false;
}

namespace detail {

// std::numeric_limits for device code, which may read its constants but not call its functions.
#if CUDACOMPAT_RTC
template <class T>
using standard_limits = std::numeric_limits<T>;
#else
template <class T>
struct standard_limits : std::numeric_limits<T> {
#define CUDACOMPAT_LIMIT(name)                                   \
  static constexpr T name##_ = (std::numeric_limits<T>::name)(); \
  static CUDACOMPAT_HOST_DEVICE constexpr T(name)() { return name##_; }
  CUDACOMPAT_LIMIT(lowest)
  CUDACOMPAT_LIMIT(min)
  CUDACOMPAT_LIMIT(max)
  CUDACOMPAT_LIMIT(epsilon)
  CUDACOMPAT_LIMIT(denorm_min)
  CUDACOMPAT_LIMIT(infinity)
  CUDACOMPAT_LIMIT(quiet_NaN)
#undef CUDACOMPAT_LIMIT
};
#endif

// The limits of a T that stands for Native, or is Native.
template <class T, class Native = native_t<T>, bool = is_float16<T>::value || is_float8<T>::value>
struct limits_of {
 private:
  using standard = standard_limits<Native>;
  static_assert(standard::is_specialized, "cudacompat::limits needs a number type; see stands_for");
  static CUDACOMPAT_HOST_DEVICE constexpr T make(Native value) { return detail::recast<T>(value); }

 public:
  static constexpr bool is_integer = standard::is_integer;
  static constexpr bool is_signed = standard::is_signed;
  static constexpr bool has_infinity = standard::has_infinity;
  static constexpr bool has_quiet_NaN = standard::has_quiet_NaN;
  static constexpr int digits = standard::digits;
  static CUDACOMPAT_HOST_DEVICE constexpr T lowest() { return make(standard::lowest()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T highest() { return make((standard::max)()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T(min)() { return make((standard::min)()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T(max)() { return highest(); }
  static CUDACOMPAT_HOST_DEVICE constexpr T epsilon() { return make(standard::epsilon()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T denorm_min() { return make(standard::denorm_min()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T infinity() { return make(standard::infinity()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T quiet_NaN() { return make(standard::quiet_NaN()); }
  static CUDACOMPAT_HOST_DEVICE constexpr T bottom() {
    return has_infinity ? make(Native(Native{} - standard::infinity())) : lowest();
  }
  static CUDACOMPAT_HOST_DEVICE constexpr T top() { return has_infinity ? infinity() : highest(); }
};

template <class T, class Native>
struct limits_of<T, Native, true> {
 private:
  using layout = format<Native>;
  static CUDACOMPAT_HOST_DEVICE T make(int bits) {
    return detail::from_bits<T>(static_cast<bits_t<T>>(bits));
  }

 public:
  static constexpr bool is_integer = false;
  static constexpr bool is_signed = true;
  static constexpr bool has_infinity = layout::infinity != 0;
  static constexpr bool has_quiet_NaN = true;
  static constexpr int digits = layout::fraction_bits + 1;
  static CUDACOMPAT_HOST_DEVICE T lowest() { return make(layout::sign | layout::highest); }
  static CUDACOMPAT_HOST_DEVICE T highest() { return make(layout::highest); }
  static CUDACOMPAT_HOST_DEVICE T(min)() { return make(layout::unit); }
  static CUDACOMPAT_HOST_DEVICE T(max)() { return highest(); }
  static CUDACOMPAT_HOST_DEVICE T epsilon() {
    return make(layout::one - layout::fraction_bits * layout::unit);
  }
  static CUDACOMPAT_HOST_DEVICE T denorm_min() { return make(1); }
  static CUDACOMPAT_HOST_DEVICE T infinity() { return make(layout::infinity); }
  static CUDACOMPAT_HOST_DEVICE T quiet_NaN() { return make(layout::nan); }
  static CUDACOMPAT_HOST_DEVICE T bottom() {
    return has_infinity ? make(layout::sign | layout::infinity) : lowest();
  }
  static CUDACOMPAT_HOST_DEVICE T top() { return has_infinity ? infinity() : highest(); }
};

}  // namespace detail

/// std::numeric_limits for both sides, the short floats included. Those of built-in types are
/// constexpr. highest() is max() under a name that a `max` macro leaves alone. bottom() and top()
/// are the ends of the type's order: the infinities where it has them, else lowest() and highest().
template <class T>
struct limits : detail::limits_of<typename detail::std::remove_cv<T>::type> {};

}  // namespace cudacompat

#endif
