// The Thrust names that CCCL 3 removed, and that need no other header. They reach thrust through a
// using-directive, so a project's own thrust::identity hides ours and does not clash with it.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_THRUST_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_THRUST_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../../platform.h"

namespace cudacompat {
namespace old_thrust {

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void>
struct identity : unary_function<T, T> {
  CUDACOMPAT_HOST_DEVICE constexpr const T &operator()(const T &value) const { return value; }
};
template <>
struct identity<void> {
  using is_transparent = void;
  template <class T>
  CUDACOMPAT_HOST_DEVICE constexpr T &&operator()(T &&value) const {
    return static_cast<T &&>(value);
  }
};

template <class Function>
struct unary_traits {
  using function_type = Function;
  using param_type = const Function &;
  using argument_type = typename Function::argument_type;
  using result_type = typename Function::result_type;
};
template <class Function>
struct binary_traits {
  using function_type = Function;
  using param_type = const Function &;
  using first_argument_type = typename Function::first_argument_type;
  using second_argument_type = typename Function::second_argument_type;
  using result_type = typename Function::result_type;
};

// These take any arguments, since thrust::less and its kin no longer name their types.
template <class Predicate>
struct unary_negate {
  Predicate pred;
  CUDACOMPAT_HOST_DEVICE explicit unary_negate(Predicate predicate) : pred(predicate) {}
  template <class... A>
  CUDACOMPAT_HOST_DEVICE bool operator()(const A &...arguments) const {
    return !const_cast<Predicate &>(pred)(arguments...);
  }
};
template <class Predicate>
struct binary_negate : unary_negate<Predicate> {
  using unary_negate<Predicate>::unary_negate;
};
template <class Predicate>
CUDACOMPAT_HOST_DEVICE unary_negate<Predicate> not1(const Predicate &predicate) {
  return unary_negate<Predicate>(predicate);
}
template <class Predicate>
CUDACOMPAT_HOST_DEVICE binary_negate<Predicate> not2(const Predicate &predicate) {
  return binary_negate<Predicate>(predicate);
}

struct null_type {
  friend CUDACOMPAT_HOST_DEVICE bool operator==(null_type, null_type) { return true; }
  friend CUDACOMPAT_HOST_DEVICE bool operator!=(null_type, null_type) { return false; }
  friend CUDACOMPAT_HOST_DEVICE bool operator<(null_type, null_type) { return false; }
  friend CUDACOMPAT_HOST_DEVICE bool operator>(null_type, null_type) { return false; }
  friend CUDACOMPAT_HOST_DEVICE bool operator<=(null_type, null_type) { return true; }
  friend CUDACOMPAT_HOST_DEVICE bool operator>=(null_type, null_type) { return true; }
};

template <class...>
using void_t = void;
template <class...>
struct voider {
  using type = void;
};

}  // namespace old_thrust
}  // namespace cudacompat

#endif
