// The groups within a warp: tiles, and the lanes that run together.
#ifndef CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_PARTITIONS_H
#define CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_PARTITIONS_H

#include "blocks.h"

namespace cooperative_groups {

class coalesced_group : public thread_group {
 public:
  CUDACOMPAT_DEVICE explicit coalesced_group(unsigned lanes, unsigned place = 0,
                                             unsigned groups = 1)
      : thread_group(details::extent::lanes, lanes), place_(place), groups_(groups) {}

  CUDACOMPAT_DEVICE unsigned num_threads() const { return __popc(__lanes()); }
  CUDACOMPAT_DEVICE unsigned size() const { return num_threads(); }
  CUDACOMPAT_DEVICE unsigned thread_rank() const {
    return static_cast<unsigned>(thread_group::thread_rank());
  }
  CUDACOMPAT_DEVICE unsigned meta_group_rank() const { return place_; }
  CUDACOMPAT_DEVICE unsigned meta_group_size() const { return groups_; }

  template <class T>
  CUDACOMPAT_DEVICE T shfl(CUDACOMPAT_MAYBE_UNSET T value, unsigned rank) const {
    return cudacompat::overlay::read_lane(value, __fns(__lanes(), 0, rank % size() + 1));
  }
  template <class T>
  CUDACOMPAT_DEVICE T shfl_up(CUDACOMPAT_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  CUDACOMPAT_DEVICE T shfl_down(CUDACOMPAT_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  CUDACOMPAT_DEVICE int any(int predicate) const { return __any_sync(__lanes(), predicate); }
  CUDACOMPAT_DEVICE int all(int predicate) const { return __all_sync(__lanes(), predicate); }
  CUDACOMPAT_DEVICE unsigned ballot(int predicate) const {
    return ranks_of(__ballot_sync(__lanes(), predicate));
  }
  template <class T>
  CUDACOMPAT_DEVICE unsigned match_any(T value) const {
    return ranks_of(cudacompat::overlay::match_any(__lanes(), value));
  }
  template <class T>
  CUDACOMPAT_DEVICE unsigned match_all(T value, int &all_equal) const {
    return ranks_of(cudacompat::overlay::match_all(__lanes(), value, &all_equal));
  }

 private:
  CUDACOMPAT_DEVICE unsigned ranks_of(unsigned lanes) const {
    const unsigned first = __builtin_ctz(__lanes());
    const unsigned run = __lanes() >> first;
    if ((run & (run + 1)) == 0) return lanes >> first;
    unsigned ranks = 0;
    for (; lanes; lanes &= lanes - 1) ranks |= 1U << __popc(__lanes() & ((lanes & -lanes) - 1));
    return ranks;
  }

  unsigned place_, groups_;
};

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public coalesced_group {
  static_assert(Size && Size <= 32 && (Size & (Size - 1)) == 0,
                "on AMD a tile has 1, 2, 4, 8, 16 or 32 threads");

 public:
  CUDACOMPAT_DEVICE thread_block_tile(unsigned place, unsigned groups)
      : coalesced_group(~0U >> (32 - Size) << cudacompat::overlay::group_start(Size), place,
                        groups) {}

  static CUDACOMPAT_HOST_DEVICE constexpr unsigned num_threads() { return Size; }
  static CUDACOMPAT_HOST_DEVICE constexpr unsigned size() { return Size; }
  static CUDACOMPAT_DEVICE unsigned thread_rank() { return cudacompat::overlay::lane() % Size; }

  template <class T>
  CUDACOMPAT_DEVICE T shfl(CUDACOMPAT_MAYBE_UNSET T value, int rank) const {
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::lane_at(rank, Size));
  }
  template <class T>
  CUDACOMPAT_DEVICE T shfl_up(CUDACOMPAT_MAYBE_UNSET T value, unsigned delta) const {
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::lane_below(delta, Size));
  }
  template <class T>
  CUDACOMPAT_DEVICE T shfl_down(CUDACOMPAT_MAYBE_UNSET T value, unsigned delta) const {
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::lane_above(delta, Size));
  }
  template <class T>
  CUDACOMPAT_DEVICE T shfl_xor(CUDACOMPAT_MAYBE_UNSET T value, unsigned bits) const {
    return cudacompat::overlay::read_lane(value, cudacompat::overlay::lane_across(bits, Size));
  }
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size, class Parent>
CUDACOMPAT_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return {static_cast<unsigned>(parent.thread_rank() / Size),
          static_cast<unsigned>((parent.size() + Size - 1) / Size)};
}

CUDACOMPAT_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1))) __builtin_trap();
  const unsigned members = parent.__lanes();
  const unsigned rank = __popc(members & ((1U << cudacompat::overlay::lane()) - 1));
  const unsigned first = __fns(members, 0, rank / size * size + 1);
  const unsigned next = __fns(members, first, size + 1);
  return coalesced_group(members >> first << first & (next < 32 ? (1U << next) - 1 : ~0U),
                         static_cast<unsigned>(parent.thread_rank() / size),
                         static_cast<unsigned>((parent.size() + size - 1) / size));
}

CUDACOMPAT_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
CUDACOMPAT_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

template <class Label>
CUDACOMPAT_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  const unsigned lanes = cudacompat::overlay::match_any(parent.__lanes(), label);
  const unsigned first = __builtin_ctz(lanes);
  const unsigned leaders = __ballot_sync(parent.__lanes(), first == cudacompat::overlay::lane());
  return coalesced_group(lanes, __popc(leaders & ((1U << first) - 1)), __popc(leaders));
}

CUDACOMPAT_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  const unsigned ayes = __ballot_sync(parent.__lanes(), side);
  if (ayes == 0 || ayes == parent.__lanes()) return coalesced_group(parent.__lanes());
  return coalesced_group(side ? ayes : parent.__lanes() & ~ayes, side, 2);
}

}  // namespace cooperative_groups

#endif
