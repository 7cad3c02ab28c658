// Atomics for bool, every integer type of 8 to 64 bits, half, bfloat16, float, double and the
// packed pairs, in global or shared memory. Each returns the cell's old value, and orders no other
// access, like CUDA's own. The last argument may give a scope, `device_memory` and
// `flush_subnormals`.
#ifndef CUDACOMPAT_ATOMICS_CUH
#define CUDACOMPAT_ATOMICS_CUH

#include "detail/atomics/aggregation.cuh"
#include "detail/atomics/methods.cuh"

namespace cudacompat {

/// Whether Op on a T in global memory is done by instructions, not by a compare-and-swap loop, on
/// the GPU being compiled for. A constant, for device code.
template <atomic_op Op, class T, class Options = atomic_options<>>
CUDACOMPAT_HOST_DEVICE constexpr bool atomic_is_native(Options /*options*/ = {}) {
  return detail::is_native<detail::native_t<T>, Options>(detail::as_done<detail::native_t<T>>(Op));
}

/// Replaces the cell's value x by f(x). `f` may be called many times, so it must have no side
/// effects. T is any trivially copyable type of 1, 2, 4 or 8 bytes that is aligned to its size.
template <class T, class F, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_update(T *cell, F f, Options /*options*/ = {}) {
  return detail::update<Options>(cell, f);
}

/// cell + value, cell - value and cell * value. Integers wrap, and floats round to nearest even.
/// A complex number, float2, float4 or double2 is added part by part, each part atomically.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_add(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::add, Options>(cell, value);
}
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_sub(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::sub, Options>(cell, value);
}
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_mul(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::mul, Options>(cell, value);
}

/// As Min and Max: a NaN on either side leaves a NaN, and -0 < +0, under fast-math flags too.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_min(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::min, Options>(cell, value);
}
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_max(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::max, Options>(cell, value);
}

/// cell & value, cell | value and cell ^ value, for integers.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_and(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::bit_and, Options>(cell, value);
}
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_or(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::bit_or, Options>(cell, value);
}
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_xor(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::bit_xor, Options>(cell, value);
}

/// Stores `value`. T is any type that atomic_update takes.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_exchange(T *cell, detail::same_t<T> value, Options /*options*/ = {}) {
  return detail::perform<atomic_op::exchange, Options>(cell, value);
}

/// Stores `desired` if the cell has the same bits as `expected`: a NaN can match, and -0 does not
/// match +0. T is any type that atomic_update takes.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_compare_exchange(T *cell, detail::same_t<T> expected,
                                            detail::same_t<T> desired, Options /*options*/ = {}) {
  if (detail::is_native<T, Options>(atomic_op::compare_exchange)) {
    const auto place = detail::field<T>::of(cell);
    return place.get(detail::compare_and_swap<Options>(place.word, place.set(0, expected),
                                                       place.set(0, desired)));
  }
  return detail::update<Options>(cell, [&](const T &old) {
    using Raw = detail::raw_t<T>;
    return cudacompat::bit_cast<Raw>(old) == cudacompat::bit_cast<Raw>(expected) ? desired : old;
  });
}

/// atomic_add on `array[index]`, where `index < length` and all the elements are T. For half and
/// bfloat16 it is far faster under contention: it adds to an aligned pair at once, -0 going to the
/// neighbour, if that is in the array. Only a NaN's payload can change there.
template <class T, class Options = atomic_options<>, detail::when<is_float16<T>::value> = 0>
CUDACOMPAT_DEVICE T atomic_add_at(T *array, detail::std::size_t length, detail::std::size_t index,
                                  detail::same_t<T> value, Options options = {}) {
  using Pair =
      typename detail::std::conditional<detail::std::is_same<detail::native_t<T>, half>::value,
                                        half2, bfloat162>::type;
  const auto place = detail::field<T>::of(array + index);
  const bool paired = place.shift ? index > 0 : index + 1 < length;
  if (!detail::has_float_add<Pair, Options>() || !paired) {
    return cudacompat::atomic_add(array + index, value, options);
  }
  constexpr unsigned negative_zeros = 0x80008000;
  const auto both = cudacompat::bit_cast<Pair>(place.set(negative_zeros, value));
  return place.get(cudacompat::bit_cast<unsigned>(
      cudacompat::atomic_add(reinterpret_cast<Pair *>(place.word), both, options)));
}
template <class T, class Options = atomic_options<>, detail::when<!is_float16<T>::value> = 0>
CUDACOMPAT_DEVICE T atomic_add_at(T *array, detail::std::size_t /*length*/,
                                  detail::std::size_t index, detail::same_t<T> value,
                                  Options options = {}) {
  return cudacompat::atomic_add(array + index, value, options);
}

/// atomic_add with one access for all the lanes of a warp that name the same cell: faster where
/// many do, and about as fast where none do. Any of the lanes may call it. Each gets the cell's old
/// value plus the values of the lower lanes among them. 16-bit floats are summed, and added to the
/// cell, as floats.
template <class T, class Options = atomic_options<>>
CUDACOMPAT_DEVICE T atomic_add_aggregated(T *cell, detail::same_t<T> value,
                                          Options /*options*/ = {}) {
  return detail::recast<T>(detail::add_aggregated<Options>(
      detail::native_cell(cell), detail::recast<detail::native_t<T>>(value)));
}

}  // namespace cudacompat

#endif
