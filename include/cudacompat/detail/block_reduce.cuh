// How a block reduces, by raking. warp.cuh is the header to include.
#ifndef CUDACOMPAT_DETAIL_BLOCK_REDUCE_CUH
#define CUDACOMPAT_DETAIL_BLOCK_REDUCE_CUH

#include "block.cuh"

namespace cudacompat {
namespace detail {

// block_redux.cuh has the case in which ByRedux is true.
template <int Threads, class T, class Op, bool ByRedux = has_redux<T, Op>::value>
struct block_reducer {
  using Block = block_view<Threads>;
  // The slots take 2 KiB at most. An unknown size has fewer, since each row needs a test.
  static constexpr unsigned capacity = sizeof(T) > 16                   ? 2 * warp_size
                                       : sizeof(T) <= 8 && Block::exact ? 256
                                                                        : 128;
  using Group = group_view<Threads, capacity>;
  static constexpr unsigned rows = divide_up(Group::most_groups, warp_size);
  static constexpr bool has_cheap_operator = std::is_arithmetic<T>::value || sizeof(T) <= 4;

  // The last steps of the tree are left to every thread, as far as one load reaches. A small block
  // of unknown size takes two loads, to make up for its tests.
  static constexpr unsigned usual_finals = sizeof(T) > 8 ? 1 : sizeof(T) > 4 ? 2 : 4;
  static constexpr unsigned most_finals = has_cheap_operator && !Block::exact ? 4 : usual_finals;

  struct storage {
    slot<T> of_groups[rows * warp_size];
    slots<T, most_finals> results;
  };

  static CUDACOMPAT_DEVICE T run(T value, Op op) {
    __shared__ storage memory;
    storage *const shared = detail::hoisted(&memory);
    const Block block;
    const Group group(block);
    slot<T> *const own_slot = detail::hoisted(memory.of_groups + group.index);
    const bool has_groups = Block::of_size(block.threads > capacity);

    if (block.threads > warp_size && block.threads <= capacity) {
      own_slot->set(value);
      return rake<most_finals>(block, shared, op,
                               [&] { return fold_threads(block, own_slot, value, op); });
    }
    // With a costly operator, one warp has less to spare than a large block.
    if (!has_cheap_operator && block.threads == warp_size) return in_one_warp(block, value, op);
    if (!has_groups) return in_one_warp(block, value, op);

    group.each_step([&](unsigned delta) {
      const T other = cudacompat::shuffle_down(value, static_cast<int>(delta));
      if (Block::whole_warps || delta < block.threads - block.thread) {
        value = static_cast<T>(op(value, other));
      }
    });
    if (group.below == 0) own_slot->set(value);
    return rake<usual_finals>(block, shared, op, [&] {
      const slot<T> *const column = shared->of_groups + block.thread;
      return fold_column<rows, capacity / 2>(column->get(), column,
                                             group.last_index + 1 - block.thread, op);
    });
  }

  static CUDACOMPAT_DEVICE T in_one_warp(const Block &block, T value, Op op) {
    if (block.threads == warp_size) return detail::reduce_group<warp_size>(value, op);
#pragma unroll
    for (unsigned half = 1; half < Block::most_lanes; half *= 2) {
      // If the other half of the group has any lanes, it has its first.
      const unsigned source = (block.thread ^ half) & ~(half - 1);
      const T other = cudacompat::shuffle(value, static_cast<int>(source));
      if (source < block.threads) value = static_cast<T>(op(value, other));
    }
    return value;
  }

  // Each lane of the first warp reduces a column of the slots, and then they reduce those.
  template <unsigned Finals, class FoldColumn>
  static CUDACOMPAT_DEVICE T rake(const Block &block, storage *shared, Op op, FoldColumn fold_own) {
    const bool rakes = block.in_first_warp();
    __syncthreads();
    if (rakes) {
      constexpr unsigned width = warp_size / Finals;
      const T total = detail::reduce_group<width>(fold_own(), op);
      if (block.thread % width == 0) shared->results.set(block.thread / width, total);
    }
    __syncthreads();
    return detail::fold(shared->results, op, [](unsigned index) { return index < Finals; });
  }

  // Where each thread has a slot, a column starts with the lane's own value.
  static CUDACOMPAT_DEVICE T fold_threads(const Block &block, const slot<T> *column, const T &value,
                                          Op op) {
    const unsigned used = block.threads - block.thread;
    if (!has_cheap_operator && block.threads <= 2 * warp_size) {
      return fold_column<2, warp_size>(value, column, used, op);
    }
    return fold_column < rows,
           has_cheap_operator ? warp_size : 2 * warp_size > (value, column, used, op);
  }

  // Of the slots from `column` on, `used` hold values. So do the first Filled of all the slots.
  template <unsigned Rows, unsigned Filled>
  static CUDACOMPAT_DEVICE T fold_column(const T &first, const slot<T> *column, unsigned used,
                                         Op op) {
    constexpr unsigned filled = Block::exact ? Group::most_groups : Filled;
    slots<T, Rows> values;
    values.set(0, first);
#pragma unroll
    for (unsigned row = 1; row < Rows; ++row) values.at[row] = column[row * warp_size];
    return detail::fold(values, op, [&](unsigned row) {
      return (row + 1) * warp_size <= filled ||
             static_cast<int>(row * warp_size) < static_cast<int>(used);
    });
  }
};

}  // namespace detail
}  // namespace cudacompat

#endif
