// How a block reduces. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_BLOCK_REDUCE_CUH
#define CUDACOMPAT_DETAIL_BLOCK_REDUCE_CUH

#include "block.cuh"

namespace cudacompat {
namespace detail {

template <int Threads, class T, class Op>
struct block_reducer {
  using Size = block_size<Threads>;
  static constexpr bool redux = has_redux<T, Op>::value;
  static constexpr bool by_instruction = redux && !Size::exact;
  static constexpr unsigned few_warps = redux && !is_float<T>::value ? 6 : 4;

  // Raking takes about 2 KiB at most. Where the threads outnumber the slots, groups of neighbours
  // reduce first.
  static constexpr unsigned capacity = by_instruction    ? warp_size
                                       : sizeof(T) <= 8  ? 256
                                       : sizeof(T) <= 16 ? 128
                                                         : 2 * warp_size;
  static constexpr unsigned group = group_size(Size::most, capacity);
  static constexpr unsigned rows = divide_up(divide_up(Size::most, group), warp_size);
  // The last steps of the tree are left to every thread, as far as one load reaches.
  static constexpr unsigned finals = redux || sizeof(T) > 8 ? 1 : sizeof(T) > 4 ? 2 : 4;

  struct storage {
    union {
      slots<T, few_warps> of_few_warps;
      slots<T, rows * warp_size> of_groups;
    };
    slots<T, finals> results;
  };
  using Block = block_view<Threads, storage>;

  static CUDACOMPAT_DEVICE T run(const T &value, Op op) {
    __shared__ storage memory;
    const Block block(&memory);
    // Each test delays the cases after it, so large blocks, where most warps pay for it, come
    // first.
    bool rakes = false;
    if (block.threads > (by_instruction ? few_warps * warp_size : capacity)) {
      if (by_instruction) return by_warps(block, value, op);
      rakes = block.in_first_warp();
      store_groups(block, value, op);
    } else if (block.threads <= warp_size) {
      return Size::whole_warps
                 ? detail::reduce_group<warp_size>(value, op)
                 : detail::reduce_present<Size::most_lanes>(value, op, block.thread, block.threads);
    } else if (exchanges_once(block.threads)) {
      return in_one_exchange(block, value, op);
    } else {
      rakes = block.in_first_warp();
      block.shared->of_groups.set(block.thread, value);
    }
    return rake(block, rakes, op);
  }

  // Even for a few warps raking is the faster, unless it must be predicated or they have redux.
  static CUDACOMPAT_DEVICE bool exchanges_once(unsigned threads) {
    return threads <= few_warps * warp_size && (redux || threads % warp_size == 0) &&
           (!Size::exact || (redux && !is_float<T>::value));
  }

  static CUDACOMPAT_DEVICE T in_one_exchange(const Block &block, T value, Op op) {
    __syncthreads();
    value = detail::reduce_group<warp_size>(value, op);
    if (block.lane() == 0) block.shared->of_few_warps.set(block.warp(), value);
    __syncthreads();
    return detail::fold(block.shared->of_few_warps, op, [&](unsigned warp) {
      return warp < 2 || warp * warp_size < block.threads;
    });
  }

  // For operators that reduce a warp in one instruction.
  static CUDACOMPAT_DEVICE T by_warps(const Block &block, T value, Op op) {
    const bool rakes = block.in_first_warp();
    value = detail::reduce_group<warp_size>(value, op);
    if (block.lane() == 0) block.shared->of_groups.set(block.warp(), value);
    __syncthreads();
    if (rakes) {
      const auto warps = static_cast<int>(block.warps());
      value = detail::reduce_first(block.shared->of_groups.get(block.thread), op, warps);
      if (block.thread == 0) block.shared->results.set(0, value);
    }
    __syncthreads();
    return block.shared->results.get(0);
  }

  static CUDACOMPAT_DEVICE void store_groups(const Block &block, T value, Op op) {
#pragma unroll
    for (unsigned delta = 1; delta < group; delta *= 2) {
      const T other = cudacompat::shuffle_down(value, static_cast<int>(delta));
      if (Size::whole_warps || delta < block.threads - block.thread) {
        value = static_cast<T>(op(value, other));
      }
    }
    if (block.thread % group == 0) block.shared->of_groups.set(block.thread / group, value);
  }

  static CUDACOMPAT_DEVICE T rake(const Block &block, bool rakes, Op op) {
    __syncthreads();
    if (rakes) {
      const unsigned used =
          block.threads > capacity ? divide_up(block.threads, group) : block.threads;
      slots<T, rows> column;
#pragma unroll
      for (unsigned row = 0; row < rows; ++row) {
        column.set(row, block.shared->of_groups.get(row * warp_size + block.thread));
      }
      T value = detail::fold(column, op, [&](unsigned row) {
        return (Size::exact && (row + 1) * warp_size <= used) ||
               static_cast<int>(row * warp_size) < static_cast<int>(used - block.thread);
      });
      constexpr unsigned width = warp_size / finals;
      value = Size::exact || capacity / group >= warp_size
                  ? detail::reduce_group<width>(value, op)
                  : detail::reduce_first(value, op, static_cast<int>(used));
      if (block.thread % width == 0) block.shared->results.set(block.thread / width, value);
    }
    __syncthreads();
    return detail::fold(block.shared->results, op, [](unsigned /*index*/) { return true; });
  }
};

}  // namespace detail
}  // namespace cudacompat

#endif
