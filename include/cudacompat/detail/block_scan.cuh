// How a block scans. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_BLOCK_SCAN_CUH
#define CUDACOMPAT_DETAIL_BLOCK_SCAN_CUH

#include "block.cuh"

namespace cudacompat {
namespace detail {

// Whether Op may be given whatever bits an unused slot holds.
template <class T, class Op>
struct takes_any_bits
    : flag<CUDACOMPAT_CUDA &&
           (is_either<Op, CubMaxOp, CubMinOp>::value || std::is_same<Op, CubSumOp>::value) &&
           std::is_arithmetic<T>::value> {};
template <class T, class Operation, class Named>
struct takes_any_bits<T, binary<Operation, Named>> : is_float<T> {};

template <int Threads, class T, class Op>
struct block_scanner {
  using Size = block_size<Threads>;
  static constexpr unsigned few_warps = 4;
  // Each lane of the first warp takes a run of this many groups.
  static constexpr unsigned run_length = sizeof(T) <= 16 ? 4 : 1;
  static constexpr unsigned capacity = run_length * warp_size;

  union storage {
    slots<T, few_warps> of_few_warps;
    slots<T, capacity> of_groups;
    slots<T, run_length> runs[warp_size];
  };
  using Block = block_view<Threads, storage>;

  static CUDACOMPAT_DEVICE T run(const T &value, Op op) {
    __shared__ storage memory;
    const Block block(&memory);
    if (block.threads > few_warps * warp_size) return by_raking(block, value, op);
    if (block.threads > warp_size) return in_one_exchange(block, value, op);
    return detail::scan_lanes<Size::most_lanes>(value, op, block.thread);
  }

  static CUDACOMPAT_DEVICE T in_one_exchange(const Block &block, T value, Op op) {
    __syncthreads();
    value = detail::scan_lanes<warp_size>(value, op, block.lane());
    if (block.lane() == warp_size - 1) block.shared->of_few_warps.set(block.warp(), value);
    __syncthreads();
    constexpr unsigned warps = lesser(divide_up(Size::most, warp_size), few_warps);
    const T before = detail::fold(block.shared->of_few_warps, op, [&](unsigned warp) {
      return warp + 1 < warps && (warp + 1) * warp_size <= block.thread;
    });
    return detail::prepend_if(block.thread >= warp_size, before, value, op);
  }

  struct membership {
    unsigned group;
    unsigned last_group;
    bool is_last;
  };

  // Scans the smallest groups, of Group neighbours or more, whose totals fit in the slots.
  template <unsigned Group>
  static CUDACOMPAT_DEVICE membership scan_groups(const Block &block, T &value, Op op) {
    constexpr bool largest = Group * capacity >= Size::most;
    if (!largest && block.threads > Group * capacity) {
      return scan_groups < largest ? Group : 2 * Group > (block, value, op);
    }
    value = detail::scan_lanes<Group>(value, op, block.thread % Group);
    return {block.thread / Group, (block.threads - 1) / Group, block.thread % Group == Group - 1};
  }

  // Groups of neighbours scan themselves. The first warp then replaces each group's total by that
  // of all the groups before it.
  static CUDACOMPAT_DEVICE T by_raking(const Block &block, T value, Op op) {
    const bool rakes = block.in_first_warp();
    const membership mine = scan_groups<2>(block, value, op);
    sync();  // the group may still be reading its slot from the last call
    if (mine.is_last) block.shared->of_groups.set(mine.group, value);
    __syncthreads();

    if (rakes) {
      // How many totals there are from this run on. The last group's is never used.
      constexpr int length = run_length;
      const int totals = takes_any_bits<T, Op>::value
                             ? length
                             : static_cast<int>(mine.last_group - block.thread * length);
      slots<T, run_length> sums = block.shared->runs[block.thread];
#pragma unroll
      for (int i = 1; i < length; ++i) {
        if (i < totals) sums.set(i, static_cast<T>(op(sums.get(i - 1), sums.get(i))));
      }
      const unsigned below = totals >= length ? block.thread : 0;
      const T before =
          cudacompat::shuffle_up(detail::scan_lanes<warp_size>(sums.get(length - 1), op, below), 1);
#pragma unroll
      for (int i = length - 1; i > 0; --i) {
        sums.set(i,
                 detail::prepend_if(block.thread > 0 && i <= totals, before, sums.get(i - 1), op));
      }
      sums.set(0, before);
      block.shared->runs[block.thread] = sums;
    }
    __syncthreads();
    return detail::prepend_if(mine.group > 0, block.shared->of_groups.get(mine.group), value, op);
  }
};

}  // namespace detail
}  // namespace cudacompat

#endif
