// Lanes, votes and shuffles, which need no operators. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_SHUFFLES_CUH
#define CUDACOMPAT_DETAIL_SHUFFLES_CUH

#include "lanes.cuh"

namespace cudacompat {

/// The lanes in a warp, for device code. One HIP program may hold code for both widths, so host
/// code must ask query_warp_size(), and no kernel's signature may depend on this.
constexpr int warp_size = CUDACOMPAT_WARP_SIZE;

/// One bit for each lane, for device code.
using lane_mask = detail::lane_mask;

#if !CUDACOMPAT_RTC
/// The lanes in a warp of `device`, for host code. 0 if there is no such device; the runtime's last
/// error then says why.
inline int query_warp_size(int device) { return detail::device_warp_size(device); }
#endif

/// The calling thread's place in its warp. Any thread may call it alone.
CUDACOMPAT_DEVICE int lane_id() { return detail::lane(); }

/// The lanes that are running this call together. Any thread may call it alone.
CUDACOMPAT_DEVICE lane_mask active_lanes() { return detail::active(); }

/// How many lanes `lanes` holds, and the lowest of them (-1 if none).
CUDACOMPAT_DEVICE int count_lanes(lane_mask lanes) {
  return static_cast<int>(warp_size == 32 ? __popc(static_cast<unsigned>(lanes)) : __popcll(lanes));
}
CUDACOMPAT_DEVICE int first_lane(lane_mask lanes) { return detail::first(lanes); }

/// A barrier for the warp, which also orders its lanes' accesses to memory.
CUDACOMPAT_DEVICE void sync_warp() { detail::sync(); }

/// The lanes whose `predicate` is true.
CUDACOMPAT_DEVICE lane_mask ballot(bool predicate) {
  return detail::vote(detail::all_lanes, predicate);
}

namespace detail {

template <int Width>
CUDACOMPAT_DEVICE void check_width() {
  static_assert(Width > 0 && Width <= warp_size && (Width & (Width - 1)) == 0,
                "Width must be a power of two, up to warp_size");
}

// The caller's group of Width lanes.
template <int Width>
CUDACOMPAT_DEVICE lane_mask group_lanes() {
  check_width<Width>();
  return all_lanes >> (warp_size - Width) << (lane() & -Width);
}

}  // namespace detail

/// Whether `predicate` is true in any lane, or in all lanes, of the caller's group of Width.
template <int Width = warp_size>
CUDACOMPAT_DEVICE bool any(bool predicate) {
  if (Width == warp_size) return detail::any_lane(predicate);
  return (cudacompat::ballot(predicate) & detail::group_lanes<Width>()) != 0;
}
template <int Width = warp_size>
CUDACOMPAT_DEVICE bool all(bool predicate) {
  return Width == warp_size ? detail::every_lane(predicate) : !cudacompat::any<Width>(!predicate);
}

namespace detail {

template <class Direction, class T>
CUDACOMPAT_DEVICE T shuffle_words(Direction direction, lane_mask members, const T &value,
                                  int operand, int width) {
  // Not is_trivially_copyable: CUDA's packed pairs have copy constructors, and copy as bytes.
  static_assert(std::is_trivially_destructible<T>::value, "a shuffle copies its value as bytes");
  constexpr int count = (sizeof(T) + sizeof(int) - 1) / sizeof(int);
  int words[count] = {};
  copy_bytes<sizeof(T)>(words, &value);
#pragma unroll
  for (int i = 0; i < count; ++i) words[i] = pass(direction, members, words[i], operand, width);
  T result = value;
  copy_bytes<sizeof(T)>(&result, words);
  return result;
}

template <class T>
CUDACOMPAT_DEVICE T shuffle_among(lane_mask members, const T &value, int lane) {
  return shuffle_words(indexed{}, members, value, lane, warp_size);
}

// Those of `members` that pass the caller's `key`.
CUDACOMPAT_DEVICE lane_mask matching_lanes(lane_mask members, unsigned long long key) {
#if CUDACOMPAT_HAS_WARP_MATCH
  return __match_any_sync(members, key);
#else
  lane_mask matching = 0;
  for (lane_mask left = members; left;) {
    const bool equal = key == shuffle_among(members, key, first(left));
    const lane_mask group = vote(members, equal);
    if (equal) matching = group;
    left &= ~group;
  }
  return matching;
#endif
}

}  // namespace detail

/// The `value` of another lane, for any trivially copyable type. `width`, a power of two up to
/// warp_size, splits the warp into groups that each count their lanes from 0.
/// shuffle reads lane `lane % width`; shuffle_xor, with `mask < width`, lane `lane_id() ^ mask`.
/// shuffle_up reads `delta` lanes below and shuffle_down as many above; where that leaves the
/// group, a lane keeps its own value.
template <class T>
CUDACOMPAT_DEVICE T shuffle(const T &value, int lane, int width = warp_size) {
  return detail::shuffle_words(detail::indexed{}, detail::all_lanes, value, lane, width);
}
template <class T>
CUDACOMPAT_DEVICE T shuffle_xor(const T &value, int mask, int width = warp_size) {
  return detail::shuffle_words(detail::butterfly{}, detail::all_lanes, value, mask, width);
}
template <class T>
CUDACOMPAT_DEVICE T shuffle_up(const T &value, int delta, int width = warp_size) {
  return detail::shuffle_words(detail::upward{}, detail::all_lanes, value, delta, width);
}
template <class T>
CUDACOMPAT_DEVICE T shuffle_down(const T &value, int delta, int width = warp_size) {
  return detail::shuffle_words(detail::downward{}, detail::all_lanes, value, delta, width);
}

}  // namespace cudacompat

#endif
