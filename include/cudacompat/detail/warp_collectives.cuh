// How a warp reduces and scans. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_WARP_COLLECTIVES_CUH
#define CUDACOMPAT_DETAIL_WARP_COLLECTIVES_CUH

#include "functors.cuh"
#include "shuffles.cuh"

namespace cudacompat {
namespace detail {

// Whether one instruction reduces a whole warp of T by Op; if so, reduce() is that instruction.
template <class T, class Op, class = int>
struct has_redux : std::false_type {};

#if CUDACOMPAT_HAS_WARP_REDUX
template <class T, class Op>
struct has_redux<T, Op,
                 when<is_either<T, int, unsigned>::value &&
                      (is_either<Op, Sum<T>, Sum<>>::value || is_either<Op, Max<T>, Max<>>::value ||
                       is_either<Op, Min<T>, Min<>>::value)>> : std::true_type {
  static CUDACOMPAT_DEVICE T reduce(T value) {
    if (is_either<Op, Sum<T>, Sum<>>::value) return __reduce_add_sync(all_lanes, value);
    if (is_either<Op, Max<T>, Max<>>::value) return __reduce_max_sync(all_lanes, value);
    return __reduce_min_sync(all_lanes, value);
  }
};

// A float goes through its rank, an integer in the operator's own order.
template <class T, bool Largest, bool NanWins, class Named>
struct has_redux<T, binary<extreme<Largest, NanWins>, Named>,
                 when<is_float<T>::value && sizeof(T) <= 4 && is_either<Named, T, void>::value>>
    : std::true_type {
  static CUDACOMPAT_DEVICE T reduce(T value) {
    using layout = format<native_t<T>>;
    constexpr bool nan_on_top = Largest == NanWins;
    const unsigned mine = rank<nan_on_top>(detail::recast<native_t<T>>(value));
    const unsigned best =
        Largest ? __reduce_max_sync(all_lanes, mine) : __reduce_min_sync(all_lanes, mine);
    const unsigned flipped = nan_on_top ? best + layout::fraction : best - layout::fraction;
    return from_bits<T>(
        static_cast<bits_t<T>>(flipped & layout::sign ? flipped ^ layout::sign : ~flipped));
  }
};
#endif

// Reduces each group of Width lanes.
template <int Width, class T, class Op, when<Width == warp_size && has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_group(T value, Op /*op*/) {
  return has_redux<T, Op>::reduce(value);
}
template <int Width, class T, class Op, when<Width != warp_size || !has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_group(T value, Op op) {
#pragma unroll
  for (int mask = 1; mask < Width; mask *= 2) {
    value = static_cast<T>(op(value, cudacompat::shuffle_xor(value, mask)));
  }
  return value;
}

// Reduces the first `count` lanes, and gives the result to every lane.
template <class T, class Op, when<has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_first(T value, Op /*op*/, int count) {
  return has_redux<T, Op>::reduce(lane() < count ? value : identity<Op, T>());
}
template <class T, class Op, when<!has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_first(T value, Op op, int count) {
  const int above = count - lane();
#pragma unroll
  for (int delta = 1; delta < warp_size; delta *= 2) {
    const T other = cudacompat::shuffle_down(value, delta);
    if (delta < above) value = static_cast<T>(op(value, other));
  }
  return cudacompat::shuffle(value, 0);
}

// Reduces each warp of a block, where the last may lack lanes. No warp has more than Most.
template <int Most, class T, class Op, when<has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_present(T value, Op /*op*/, unsigned /*thread*/, unsigned /*threads*/) {
  return has_redux<T, Op>::reduce(value);
}
template <int Most, class T, class Op, when<!has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_present(T value, Op op, unsigned thread, unsigned threads) {
#pragma unroll
  for (unsigned half = 1; half < Most; half *= 2) {
    // If the other half of the group has any lanes, it has its first.
    const unsigned source = (thread ^ half) & ~(half - 1);
    const T other = cudacompat::shuffle(value, static_cast<int>(source));
    if (source < threads) value = static_cast<T>(op(value, other));
  }
  return value;
}

template <class T, class Op>
CUDACOMPAT_DEVICE T prepend_if(bool wanted, const T &before, const T &value, Op op) {
  return wanted ? static_cast<T>(op(before, value)) : value;
}
#if CUDACOMPAT_CUDA_ARCH
// The compiler would select and then add, where one predicated add will do.
template <class T, when<is_either<T, int, unsigned>::value> = 0>
CUDACOMPAT_DEVICE T prepend_if(bool wanted, const T &before, const T &value, CubSumOp /*op*/) {
  T sum = value;
  asm("{.reg .pred p; setp.ne.s32 p, %2, 0; @p add.s32 %0, %0, %1;}"
      : "+r"(sum)
      : "r"(before), "r"(int{wanted}));
  return sum;
}
#endif

// An inclusive scan over at most Most lanes, of which `below` come before the caller.
template <int Most, class T, class Op>
CUDACOMPAT_DEVICE T scan_lanes(T value, Op op, unsigned below) {
#pragma unroll
  for (unsigned delta = 1; delta < Most; delta *= 2) {
    const T other = cudacompat::shuffle_up(value, static_cast<int>(delta));
    value = detail::prepend_if(delta <= below, other, value, op);
  }
  return value;
}

}  // namespace detail
}  // namespace cudacompat

#endif
