// One atomic add for all the lanes that name the same cell. Not for direct use.
#ifndef CUDACOMPAT_DETAIL_ATOMICS_AGGREGATION_CUH
#define CUDACOMPAT_DETAIL_ATOMICS_AGGREGATION_CUH

#include "../shuffles.cuh"
#include "methods.cuh"

namespace cudacompat {
namespace detail {

// The type in which the lanes' values are summed.
template <class T>
using total_t = typename std::conditional<
    is_pair<T>::value, float2,
    typename std::conditional<is_float16<T>::value, float, T>::type>::type;

template <class T, when<is_float<T>::value> = 0>
CUDACOMPAT_DEVICE bool is_finite(const T &value) {
  return (to_bits(value) & format<T>::magnitude) < format<T>::infinity;
}
template <class T, when<!is_float<T>::value> = 0>
CUDACOMPAT_DEVICE bool is_finite(const T & /*value*/) {
  return true;
}
CUDACOMPAT_DEVICE bool is_finite(const float2 &pair) {
  return is_finite(static_cast<float>(pair.x)) && is_finite(static_cast<float>(pair.y));
}

template <class T>
CUDACOMPAT_DEVICE T plus_total(const T &old, const total_t<T> &total) {
  return convert<T>(detail::wrap(add{}, convert<total_t<T>>(old), total));
}

template <class Options, class T, when<std::is_same<T, total_t<T>>::value> = 0>
CUDACOMPAT_DEVICE T add_total(T *cell, const T &total) {
  return perform<atomic_op::add, Options>(cell, total);
}
// The instruction would need the total in 16 bits, which may round it or overflow.
template <class Options, class T, when<!std::is_same<T, total_t<T>>::value> = 0>
CUDACOMPAT_DEVICE T add_total(T *cell, const total_t<T> &total) {
  const T narrow = convert<T>(total);
  using Raw = raw_t<total_t<T>>;
  if (cudacompat::bit_cast<Raw>(convert<total_t<T>>(narrow)) == cudacompat::bit_cast<Raw>(total)) {
    return perform<atomic_op::add, Options>(cell, narrow);
  }
  return update<Options>(cell, [&](const T &old) { return detail::plus_total(old, total); });
}

// Whether two of the `running` lanes may name the same cell. Finding a lane's peers is slowest
// where it has none, so this first compares a hash of the addresses, bit by bit. The hash is long
// enough that one warp in 30 has a false match.
CUDACOMPAT_DEVICE bool may_share(lane_mask running, const void *cell) {
  constexpr unsigned hash_bits = warp_size == 32 ? 14 : 16;
  constexpr std::uint32_t golden_ratio = 0x9e3779b1;
  const auto hash =
      static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(cell)) * golden_ratio;
  lane_mask alike = running & ~(lane_mask{1} << lane());
#pragma unroll
  for (unsigned bit = 32 - hash_bits; bit < 32; ++bit) {
    alike &= agreeing(running, hash, 1U << bit);
  }
  return vote(running, alike != 0) != 0;
}

template <class Options, class T, when<!has_parts<T>::value> = 0>
CUDACOMPAT_DEVICE T add_aggregated(T *cell, const T &value) {
  const lane_mask running = active();
  if (!may_share(running, cell)) return perform<atomic_op::add, Options>(cell, value);
  lane_mask peers = matching_lanes(running, reinterpret_cast<std::uintptr_t>(cell));

  // A running sum along the list of peers, whose links double in length at each step.
  int previous = last(peers & ((lane_mask{1} << lane()) - 1));
  auto sum = convert<total_t<T>>(value);
  for (int link = previous; vote(running, link >= 0);) {
    const int source = link >= 0 ? link : lane();
    const auto earlier = detail::shuffle_among(running, sum, source);
    if (link >= 0) sum = detail::wrap(add{}, earlier, sum);
    link = detail::shuffle_among(running, link, source);
  }
  const auto before = detail::shuffle_among(running, sum, previous >= 0 ? previous : lane());

  // The lanes' sum may overflow where the cell would not. Then each of them adds for itself.
  if (!std::is_integral<T>::value && (vote(running, !detail::is_finite(sum)) & peers) != 0) {
    peers = lane_mask{1} << lane();
    previous = -1;
    sum = convert<total_t<T>>(value);
  }

  const int leader = last(peers);
  T old = value;
  if (lane() == leader) old = detail::add_total<Options>(cell, sum);
  old = detail::shuffle_among(running, old, leader);
  return previous < 0 ? old : detail::plus_total(old, before);
}

template <class Options, class T, when<has_parts<T>::value> = 0>
CUDACOMPAT_DEVICE T add_aggregated(T *cell, const T &value) {
  using Part = typename parts<T>::element;
  return detail::each_part(cell, value, [](Part *part, const Part &addend) {
    return detail::add_aggregated<Options>(part, addend);
  });
}

}  // namespace detail
}  // namespace cudacompat

#endif
