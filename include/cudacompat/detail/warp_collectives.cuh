// How a warp reduces and scans. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_WARP_COLLECTIVES_CUH
#define CUDACOMPAT_DETAIL_WARP_COLLECTIVES_CUH

#include "functors.cuh"
#include "shuffles.cuh"

namespace cudacompat {
namespace detail {

// Whether one instruction reduces a whole warp of T by Op. If so, a T is encoded as an integer, on
// which the instruction does an Operation.
template <class T, class Op, class = int>
struct has_redux : std::false_type {};

#if CUDACOMPAT_HAS_WARP_REDUX
template <class Word>
CUDACOMPAT_DEVICE Word redux(add /*op*/, Word word) {
  return __reduce_add_sync(all_lanes, word);
}
template <bool Largest, bool NanWins, class Word>
CUDACOMPAT_DEVICE Word redux(extreme<Largest, NanWins> /*op*/, Word word) {
  return Largest ? __reduce_max_sync(all_lanes, word) : __reduce_min_sync(all_lanes, word);
}

template <class T, class Op>
struct has_redux<T, Op,
                 when<is_either<T, int, unsigned>::value &&
                      (is_either<Op, Sum<T>, Sum<>>::value || is_either<Op, Max<T>, Max<>>::value ||
                       is_either<Op, Min<T>, Min<>>::value)>> : std::true_type {
  using Operation = typename operation_of<Op>::type;
  static CUDACOMPAT_DEVICE T encode(T value) { return value; }
  static CUDACOMPAT_DEVICE T decode(T word) { return word; }
};

// A float goes through its rank, an integer in the operator's own order.
template <class T, bool Largest, bool NanWins, class Named>
struct has_redux<T, binary<extreme<Largest, NanWins>, Named>,
                 when<is_float<T>::value && sizeof(T) <= 4 && is_either<Named, T, void>::value>>
    : std::true_type {
  using Operation = extreme<Largest, true>;
  static constexpr bool nan_on_top = Largest == NanWins;
  static CUDACOMPAT_DEVICE unsigned encode(T value) {
    return rank<nan_on_top>(detail::recast<native_t<T>>(value));
  }
  static CUDACOMPAT_DEVICE T decode(unsigned word) {
    using layout = format<native_t<T>>;
    const unsigned flipped = nan_on_top ? word + layout::fraction : word - layout::fraction;
    return from_bits<T>(
        static_cast<bits_t<T>>(flipped & layout::sign ? flipped ^ layout::sign : ~flipped));
  }
};
#endif

// Reduces each group of Width lanes.
template <int Width, class T, class Op, when<Width == warp_size && has_redux<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T reduce_group(T value, Op /*op*/) {
  using Redux = has_redux<T, Op>;
  return Redux::decode(redux(typename Redux::Operation{}, Redux::encode(value)));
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
CUDACOMPAT_DEVICE T reduce_first(T value, Op op, int count) {
  return detail::reduce_group<warp_size>(lane() < count ? value : identity<Op, T>(), op);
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

// Whether op(x, x) is x.
template <class T, class Op>
struct is_idempotent
    : flag<std::is_integral<T>::value && is_either<Op, CubMaxOp, CubMinOp>::value> {};
template <class T, bool Largest, bool NanWins, class Named>
struct is_idempotent<T, binary<extreme<Largest, NanWins>, Named>> : is_either<Named, T, void> {};

// Scans each group of Width lanes.
template <int Width, class T, class Op, when<!is_idempotent<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T scan_group(T value, Op op) {
  return detail::scan_lanes<Width>(value, op, lane() & (Width - 1));
}
template <int Width, class T, class Op, when<is_idempotent<T, Op>::value> = 0>
CUDACOMPAT_DEVICE T scan_group(T value, Op op) {
#pragma unroll
  for (int delta = 1; delta < Width; delta *= 2) {
    // A lane with none that far below gets its own value, which changes nothing.
    value = static_cast<T>(op(cudacompat::shuffle_up(value, delta, Width), value));
  }
  return value;
}

}  // namespace detail
}  // namespace cudacompat

#endif
