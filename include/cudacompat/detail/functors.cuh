// The operators, with as little of CUB as they need. operators.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_FUNCTORS_CUH
#define CUDACOMPAT_DETAIL_FUNCTORS_CUH

#include "../platform.h"
#include "arithmetic.cuh"
#include "hide_macros.h"

/// The operators are CUB's own types, unless the program asks for quicker compiles instead.
#if CUDACOMPAT_HAS_CUB && !defined(CUDACOMPAT_NO_CUB_OPERATORS)
#define CUDACOMPAT_HAS_CUB_OPERATORS 1
#else
#define CUDACOMPAT_HAS_CUB_OPERATORS 0
#endif

#if CUDACOMPAT_HAS_CUB_OPERATORS && CUDACOMPAT_HAS_CUDA_MAXIMUM
// The public headers that hold these three take seconds to compile.
#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/std/__functional/operations.h>

#include <cub/util_namespace.cuh>

CUB_NAMESPACE_BEGIN
template <class Key, class Value>
struct KeyValuePair;
CUB_NAMESPACE_END
#elif CUDACOMPAT_HAS_CUB_OPERATORS
#include <cub/thread/thread_operators.cuh>
#endif

#include "restore_macros.h"

namespace cudacompat {
namespace detail {

using maximum = extreme<true, true>;
using minimum = extreme<false, true>;

// Applies Operation to two T.
template <class Operation, class T = void>
struct binary {
  using Result = typename std::remove_cv<T>::type;
  CUDACOMPAT_HOST_DEVICE constexpr Result operator()(const T &a, const T &b) const {
    return detail::recast<Result>(
        detail::apply(Operation{}, detail::recast<native_t<T>>(a), detail::recast<native_t<T>>(b)));
  }
};

// Operands of two types meet in their common type, a 16-bit float counting as a float.
template <class T>
using widened_t = typename std::conditional<is_float16<T>::value, float, native_t<T>>::type;
template <class A, class B>
struct common : std::common_type<widened_t<A>, widened_t<B>> {};
template <class T>
struct common<T, T> {
  using type = T;
};

template <class To, class From, when<is_float16<From>::value> = 0>
CUDACOMPAT_HOST_DEVICE native_t<To> promote(const From &value) {
  return convert<native_t<To>>(value);
}
template <class To, class From, when<!is_float16<From>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr native_t<To> promote(const From &value) {
  return static_cast<native_t<To>>(detail::recast<native_t<From>>(value));
}

template <class Operation>
struct binary<Operation, void> {
  template <class A, class B, class T = typename common<A, B>::type>
  CUDACOMPAT_HOST_DEVICE constexpr T operator()(const A &a, const B &b) const {
    return detail::recast<T>(detail::apply(Operation{}, promote<T>(a), promote<T>(b)));
  }
};

template <bool Equal>
struct comparison {
  template <class A, class B, class T = typename common<A, B>::type>
  CUDACOMPAT_HOST_DEVICE constexpr bool operator()(const A &a, const B &b) const {
    return detail::equal(promote<T>(a), promote<T>(b)) == Equal;
  }
};

template <class Extreme>
struct arg_extreme {
  template <class Pair>
  CUDACOMPAT_HOST_DEVICE Pair operator()(const Pair &a, const Pair &b) const {
    using Value = native_t<decltype(a.value)>;
    const Value left = detail::recast<Value>(a.value), right = detail::recast<Value>(b.value);
    const bool a_beats_b = detail::beats(Extreme{}, left, right);
    const bool b_beats_a = detail::beats(Extreme{}, right, left);
    const bool take_b = b_beats_a || (!a_beats_b && b.key < a.key);
    Pair winner = a;
    if (take_b) winner = b;
    return winner;
  }
};

}  // namespace detail

/// The installed CUB's own operators. What they do with NaN, zeros and half varies by release.
/// Under HIP or CUDACOMPAT_NO_CUB_OPERATORS they are Sum<>, Max<> and Min<>.
#if CUDACOMPAT_HAS_CUB_OPERATORS && CUDACOMPAT_HAS_CUDA_MAXIMUM
using CubSumOp = ::cuda::std::plus<>;
using CubMaxOp = ::cuda::maximum<>;
using CubMinOp = ::cuda::minimum<>;
#elif CUDACOMPAT_HAS_CUB_OPERATORS
using CubSumOp = CUB_NS_QUALIFIER::Sum;
using CubMaxOp = CUB_NS_QUALIFIER::Max;
using CubMinOp = CUB_NS_QUALIFIER::Min;
#else
using CubSumOp = detail::binary<detail::add>;
using CubMaxOp = detail::binary<detail::maximum>;
using CubMinOp = detail::binary<detail::minimum>;
#endif

/// An index (`key`) and a `value`: CUB's own pair where there is a CUB.
#if CUDACOMPAT_HAS_CUB_OPERATORS
using CUB_NS_QUALIFIER::KeyValuePair;
#else
template <class K, class V>
struct KeyValuePair {
  using Key = K;
  using Value = V;
  Key key;
  Value value;
  KeyValuePair() = default;
  CUDACOMPAT_HOST_DEVICE KeyValuePair(const Key &index, const Value &item)
      : key(index), value(item) {}
};
#endif

namespace detail {

// CUB takes its fast paths only for its own operator types, so they are used wherever they agree.
template <bool Agrees, class CubOp, class Operation, class T>
using prefer_cub = typename std::conditional<Agrees, CubOp, binary<Operation, T>>::type;

// CUB 1 wraps the sum of two narrow integers, and later releases promote it.
template <class T, bool = std::is_arithmetic<T>::value>
struct cub_sum_agrees : std::false_type {};
template <class T>
struct cub_sum_agrees<T, true> : std::integral_constant<bool, sizeof(T) >= sizeof(int)> {};

}  // namespace detail

/// a + b and a * b, as a T. Here and below, T may be a packed pair, or be left out to be deduced;
/// naming it keeps CUB's fast paths. Sum also takes float2, float4 and double2.
template <class T = void>
using Sum = detail::prefer_cub<detail::cub_sum_agrees<T>::value, CubSumOp, detail::add, T>;
template <class T = void>
using Product = detail::binary<detail::multiply, T>;

/// IEEE 754-2019 maximum and minimum: NaN if either operand is one, and -0 < +0.
template <class T = void>
using Max = detail::prefer_cub<detail::std::is_integral<T>::value, CubMaxOp, detail::maximum, T>;
template <class T = void>
using Min = detail::prefer_cub<detail::std::is_integral<T>::value, CubMinOp, detail::minimum, T>;

/// IEEE 754-2019 maximumNumber and minimumNumber: NaN only if both operands are, and -0 < +0.
template <class T = void>
using MaxSkipNan = detail::prefer_cub<detail::std::is_integral<T>::value, CubMaxOp,
                                      detail::extreme<true, false>, T>;
template <class T = void>
using MinSkipNan = detail::prefer_cub<detail::std::is_integral<T>::value, CubMinOp,
                                      detail::extreme<false, false>, T>;

/// a == b and a != b: a NaN equals nothing, and -0 equals +0.
using Equality = detail::comparison<true>;
using Inequality = detail::comparison<false>;

/// Of two KeyValuePair, or any two structs with `key` and `value`, the one with the larger or the
/// smaller value. A NaN beats every number. Among equals (NaNs; -0 and +0) the lower key wins.
using ArgMax = detail::arg_extreme<detail::maximum>;
using ArgMin = detail::arg_extreme<detail::minimum>;

namespace detail {

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr T neutral(add /*op*/, as<T> /*type*/) {
  return T{};
}
template <class T, when<is_builtin<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE constexpr T neutral(multiply /*op*/, as<T> /*type*/) {
  return T(1);
}
template <class T, when<is_float16<T>::value> = 0>
CUDACOMPAT_HOST_DEVICE T neutral(multiply /*op*/, as<T> /*type*/) {
  return from_bits<T>(format<T>::one);
}
template <bool Largest, bool NanWins, class T>
CUDACOMPAT_HOST_DEVICE constexpr T neutral(extreme<Largest, NanWins> /*op*/, as<T> /*type*/) {
  return !NanWins && limits<T>::has_quiet_NaN ? limits<T>::quiet_NaN()
         : Largest                            ? limits<T>::bottom()
                                              : limits<T>::top();
}

template <class Op>
struct operation_of {
  static_assert(sizeof(Op) == 0, "cudacompat::identity knows no neutral element of this operator");
};
template <class Operation, class T>
struct operation_of<binary<Operation, T>> {
  using type = Operation;
};
#if CUDACOMPAT_HAS_CUB_OPERATORS
template <>
struct operation_of<CubSumOp> : operation_of<binary<add>> {};
template <>
struct operation_of<CubMaxOp> : operation_of<binary<maximum>> {};
template <>
struct operation_of<CubMinOp> : operation_of<binary<minimum>> {};
#endif

template <class Op, class T, bool = is_pair<T>::value>
struct identity_of {
  static CUDACOMPAT_HOST_DEVICE constexpr T get() {
    return neutral(typename operation_of<Op>::type{}, as<T>{});
  }
};
template <class Op, class Pair>
struct identity_of<Op, Pair, true> {
  static CUDACOMPAT_HOST_DEVICE Pair get() {
    const auto each = identity_of<Op, element_t<Pair>>::get();
    return cudacompat::bit_cast<Pair>(lanes<element_t<Pair>>{each, each});
  }
};
template <class Extreme, class Pair>
struct identity_of<arg_extreme<Extreme>, Pair, false> {
  static CUDACOMPAT_HOST_DEVICE Pair get() {
    Pair pair{};
    pair.key = limits<decltype(pair.key)>::highest();
    pair.value = neutral(Extreme{}, as<decltype(pair.value)>{});
    return pair;
  }
};

}  // namespace detail

/// The T with which to start a reduction by Op: 0 for sums, 1 for products, the far end of T's
/// order (an infinity for floats) for Max and Min, and NaN for the float operators that skip it.
/// For ArgMax and ArgMin, T is the pair, and its key is the highest there is.
template <class Op, class T>
CUDACOMPAT_HOST_DEVICE constexpr T identity() {
  return detail::recast<typename detail::std::remove_cv<T>::type>(
      detail::identity_of<typename detail::std::remove_cv<Op>::type, detail::native_t<T>>::get());
}

}  // namespace cudacompat

#endif
