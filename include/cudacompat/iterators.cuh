// The iterators that CCCL 3 removed, with CUB's names and parameters, for every release and both
// vendors. They work in CUB's and Thrust's algorithms. cudacompat.h does not include this header.
#ifndef CUDACOMPAT_ITERATORS_CUH
#define CUDACOMPAT_ITERATORS_CUH

#include "detail/hide_macros.h"
#include "detail/standard.cuh"
#include "platform.h"

#if CUDACOMPAT_HAS_CUB && !CUDACOMPAT_RTC
// Thrust's larger headers include CUB, and so through the polyfill this one. These two do not.
#include <thrust/iterator/detail/any_system_tag.h>
#include <thrust/iterator/detail/iterator_category_with_system_and_traversal.h>

THRUST_NAMESPACE_BEGIN
struct random_access_traversal_tag;
THRUST_NAMESPACE_END
#endif
#if CUDACOMPAT_HAS_SEPARATE_ITERATOR_TAGS || (CUDACOMPAT_CUDA && CUDACOMPAT_RTC)
#include <cuda/std/iterator>
#endif
#if !CUDACOMPAT_RTC
#include <iterator>
#endif

#include "detail/restore_macros.h"

namespace cudacompat {
namespace detail {

// A random-access iterator made from Self's operator*, advance(n) and distance_from(other).
template <class Self, class Value, class Reference, class Offset>
struct iterator_base {
  using self_type = Self;
  using value_type = Value;
  using reference = Reference;
  using pointer = Value *;
  using difference_type = Offset;
#if CUDACOMPAT_HAS_CUB && !CUDACOMPAT_RTC
  // Thrust reads the standard tag as "host only". This one says "any side".
  using iterator_category =
      THRUST_NS_QUALIFIER::detail::iterator_category_with_system_and_traversal<
          std::random_access_iterator_tag, THRUST_NS_QUALIFIER::any_system_tag,
          THRUST_NS_QUALIFIER::random_access_traversal_tag>;
#else
  using iterator_category = std::random_access_iterator_tag;
#endif

  CUDACOMPAT_HOST_DEVICE Reference operator[](Offset n) const { return *(*this + n); }

  CUDACOMPAT_HOST_DEVICE Self &operator+=(Offset n) {
    static_cast<Self &>(*this).advance(n);
    return static_cast<Self &>(*this);
  }
  CUDACOMPAT_HOST_DEVICE Self &operator-=(Offset n) { return *this += Offset{} - n; }
  CUDACOMPAT_HOST_DEVICE Self &operator++() { return *this += 1; }
  CUDACOMPAT_HOST_DEVICE Self &operator--() { return *this -= 1; }
  CUDACOMPAT_HOST_DEVICE Self operator++(int) { return ++*this - 1; }
  CUDACOMPAT_HOST_DEVICE Self operator--(int) { return --*this + 1; }

  CUDACOMPAT_HOST_DEVICE Self operator+(Offset n) const {
    Self moved = static_cast<const Self &>(*this);
    return moved += n;
  }
  CUDACOMPAT_HOST_DEVICE Self operator-(Offset n) const { return *this + (Offset{} - n); }
  friend CUDACOMPAT_HOST_DEVICE Self operator+(Offset n, const iterator_base &it) { return it + n; }

  CUDACOMPAT_HOST_DEVICE Offset operator-(const iterator_base &other) const {
    return static_cast<Offset>(gap(other));
  }
  CUDACOMPAT_HOST_DEVICE bool operator==(const iterator_base &other) const {
    return gap(other) == 0;
  }
  CUDACOMPAT_HOST_DEVICE bool operator!=(const iterator_base &other) const {
    return gap(other) != 0;
  }
  CUDACOMPAT_HOST_DEVICE bool operator<(const iterator_base &other) const { return gap(other) < 0; }
  CUDACOMPAT_HOST_DEVICE bool operator>(const iterator_base &other) const { return gap(other) > 0; }
  CUDACOMPAT_HOST_DEVICE bool operator<=(const iterator_base &other) const {
    return gap(other) <= 0;
  }
  CUDACOMPAT_HOST_DEVICE bool operator>=(const iterator_base &other) const {
    return gap(other) >= 0;
  }

 private:
  CUDACOMPAT_HOST_DEVICE std::ptrdiff_t gap(const iterator_base &other) const {
    return static_cast<const Self &>(*this).distance_from(static_cast<const Self &>(other));
  }
};

// a - b, which may be negative although T is unsigned.
template <class T>
CUDACOMPAT_HOST_DEVICE std::ptrdiff_t signed_difference(const T &a, const T &b) {
  using Wide = typename std::conditional<std::is_integral<T>::value, std::size_t, T>::type;
  return static_cast<std::ptrdiff_t>(static_cast<Wide>(a) - static_cast<Wide>(b));
}

struct sink {
  template <class T>
  CUDACOMPAT_HOST_DEVICE const sink &operator=(const T & /*ignored*/) const {
    return *this;
  }
};

}  // namespace detail

/// Reads first, first + 1, first + 2, ...
template <class Value, class Offset = detail::std::ptrdiff_t>
class CountingInputIterator
    : public detail::iterator_base<CountingInputIterator<Value, Offset>, Value, Value, Offset> {
 public:
  CountingInputIterator() = default;
  CUDACOMPAT_HOST_DEVICE CountingInputIterator(const Value &first) : value_(first) {}
  CUDACOMPAT_HOST_DEVICE Value operator*() const { return value_; }
  CUDACOMPAT_HOST_DEVICE const Value *operator->() const { return &value_; }

 private:
  friend detail::iterator_base<CountingInputIterator, Value, Value, Offset>;
  CUDACOMPAT_HOST_DEVICE void advance(Offset n) {
    value_ = static_cast<Value>(value_ + static_cast<Value>(n));
  }
  CUDACOMPAT_HOST_DEVICE detail::std::ptrdiff_t distance_from(
      const CountingInputIterator &other) const {
    return detail::signed_difference(value_, other.value_);
  }
  Value value_{};
};

/// Reads `value` everywhere.
template <class Value, class Offset = detail::std::ptrdiff_t>
class ConstantInputIterator
    : public detail::iterator_base<ConstantInputIterator<Value, Offset>, Value, Value, Offset> {
 public:
  ConstantInputIterator() = default;
  CUDACOMPAT_HOST_DEVICE ConstantInputIterator(Value value, Offset position = 0)
      : value_(value), position_(position) {}
  CUDACOMPAT_HOST_DEVICE Value operator*() const { return value_; }
  CUDACOMPAT_HOST_DEVICE const Value *operator->() const { return &value_; }

 private:
  friend detail::iterator_base<ConstantInputIterator, Value, Value, Offset>;
  CUDACOMPAT_HOST_DEVICE void advance(Offset n) { position_ += n; }
  CUDACOMPAT_HOST_DEVICE detail::std::ptrdiff_t distance_from(
      const ConstantInputIterator &other) const {
    return detail::signed_difference(position_, other.position_);
  }
  Value value_{};
  Offset position_{};
};

/// Reads function(input[i]), as a Value.
template <class Value, class Function, class Input, class Offset = detail::std::ptrdiff_t>
class TransformInputIterator
    : public detail::iterator_base<TransformInputIterator<Value, Function, Input, Offset>, Value,
                                   Value, Offset> {
 public:
  TransformInputIterator() = default;
  CUDACOMPAT_HOST_DEVICE TransformInputIterator(Input input, Function function)
      : input_(input), function_(function) {}
  CUDACOMPAT_HOST_DEVICE Value operator*() const { return function_(*input_); }

 private:
  friend detail::iterator_base<TransformInputIterator, Value, Value, Offset>;
  CUDACOMPAT_HOST_DEVICE void advance(Offset n) { input_ += n; }
  CUDACOMPAT_HOST_DEVICE detail::std::ptrdiff_t distance_from(
      const TransformInputIterator &other) const {
    return input_ - other.input_;
  }
  Input input_;
  Function function_;
};

/// Takes values of any type, and stores none.
template <class Offset = detail::std::ptrdiff_t>
class DiscardOutputIterator
    : public detail::iterator_base<DiscardOutputIterator<Offset>, void, detail::sink, Offset> {
 public:
  CUDACOMPAT_HOST_DEVICE DiscardOutputIterator(Offset position = 0) : position_(position) {}
  CUDACOMPAT_HOST_DEVICE detail::sink operator*() const { return {}; }

 private:
  friend detail::iterator_base<DiscardOutputIterator, void, detail::sink, Offset>;
  CUDACOMPAT_HOST_DEVICE void advance(Offset n) { position_ += n; }
  CUDACOMPAT_HOST_DEVICE detail::std::ptrdiff_t distance_from(
      const DiscardOutputIterator &other) const {
    return detail::signed_difference(position_, other.position_);
  }
  Offset position_;
};

/// A TransformInputIterator whose Value is what `function` returns. nvcc hides that type for a
/// `__device__` lambda: make the lambda `__host__ __device__`, or name the iterator's type.
template <class Input, class Function,
          class Value = typename detail::std::decay<
              decltype(detail::std::declval<Function>()(*detail::std::declval<Input>()))>::type>
CUDACOMPAT_HOST_DEVICE TransformInputIterator<Value, Function, Input> make_transform_input_iterator(
    Input input, Function function) {
  return {input, function};
}

}  // namespace cudacompat

#if CUDACOMPAT_HAS_SEPARATE_ITERATOR_TAGS && !CUDACOMPAT_RTC
#define CUDACOMPAT_ITERATOR_TRAITS(Iterator)                      \
  template <class... T>                                           \
  struct cuda::std::iterator_traits<::cudacompat::Iterator<T...>> \
      : ::std::iterator_traits<::cudacompat::Iterator<T...>> {};
CUDACOMPAT_ITERATOR_TRAITS(CountingInputIterator)
CUDACOMPAT_ITERATOR_TRAITS(ConstantInputIterator)
CUDACOMPAT_ITERATOR_TRAITS(TransformInputIterator)
#undef CUDACOMPAT_ITERATOR_TRAITS
#endif

#endif
