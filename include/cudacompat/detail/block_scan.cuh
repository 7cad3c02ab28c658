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
struct takes_any_bits<T, binary<Operation, Named>>
    : flag<is_float<T>::value || (CUDACOMPAT_CUDA && std::is_integral<T>::value)> {};

// Whether Op adds built-in numbers. Adding -0 to one changes nothing, which spares some tests.
template <class T, class Op>
struct adds_numbers : flag<std::is_arithmetic<T>::value && is_either<Op, Sum<T>, Sum<>>::value> {};
template <class T>
CUDACOMPAT_DEVICE T or_zero(bool wanted, const T &value, std::true_type /*adds*/) {
  return wanted ? value : static_cast<T>(-0.0F);
}
template <class T>
CUDACOMPAT_DEVICE T or_zero(bool /*wanted*/, const T &value, std::false_type /*adds*/) {
  return value;
}

template <int Threads, class T, class Op>
struct block_scanner {
  using Block = block_view<Threads>;
  static constexpr bool is_narrow = sizeof(T) <= 4;
  // Up to this many warps scan themselves and exchange their totals.
  static constexpr unsigned few_warps = is_narrow ? 3 : 2;
  // Otherwise each lane of the first warp takes a run of groups. A run of 32 bytes would have
  // bank conflicts.
  static constexpr unsigned longest_run = is_narrow ? 6 : sizeof(T) <= 16 ? 3 : 1;
  static constexpr unsigned capacity = longest_run * warp_size;
  using Group = group_view<Threads, capacity, few_warps>;
  static constexpr unsigned shortest_run = divide_up(Group::most_groups, warp_size);
  static constexpr int run_length =
      !Block::exact || shortest_run * sizeof(T) % 32 == 0 ? longest_run : shortest_run;
  // In one round of shuffles, the first warp joins this many spans of lanes.
  static constexpr unsigned radix = is_narrow ? 4 : 2;
  static constexpr bool adds = adds_numbers<T, Op>::value;
  // The results have runs of their own, after the totals', if both fit in 2 KiB.
  static constexpr unsigned results_from =
      sizeof(T) * run_length * warp_size <= 1024 ? warp_size : 0;

  union storage {
    slots<T, few_warps - 1> of_warps;
    slot<T> of_groups[run_length * (results_from + warp_size)];
    slots<T, run_length> runs[results_from + warp_size];
  };

  static CUDACOMPAT_DEVICE T run(T value, Op op) {
    __shared__ storage memory;
    storage *const shared = detail::hoisted(&memory);
    const Block block;
    const Group group(block);
    slot<T> *const own_slot = detail::hoisted(memory.of_groups + group.index);
    slots<T, run_length> *const own_run = detail::hoisted(memory.runs + block.lane());
    const unsigned last_group = Block::of_size(group.last_index);
    const bool has_groups = Block::of_size(block.threads > capacity);

    // The vote is quickest ahead of the tests, but one warp of a wide type has no time for it.
    const bool voted = is_narrow && block.in_first_warp();
    const auto in_first_warp = [&] { return is_narrow ? voted : block.in_first_warp(); };

    if (block.threads <= few_warps * warp_size) {
      // A narrow type takes the next branch while its last shuffle is under way.
      constexpr unsigned span = lesser(Block::most, is_narrow ? warp_size / 2 : warp_size);
      constexpr bool has_last_step = span < Block::most_lanes;
      value = detail::scan_lanes<span>(value, op, lane());
      const T other = has_last_step ? cudacompat::shuffle_up(value, span) : value;
      const auto finish = [&] {
        return has_last_step ? detail::prepend_if(lane() >= int{span}, other, value, op) : value;
      };
      if (block.threads <= warp_size) return finish();
      __syncthreads();
      value = finish();
      if (group.above == 0) own_slot->set(value);
      const bool is_first = in_first_warp();
      __syncthreads();
      const slots<T, few_warps - 1> totals = shared->of_warps;
      if (few_warps > 2 && Block::most > 2 * warp_size) {
        value =
            detail::prepend_if(block.thread >= 2 * warp_size, totals.get(few_warps - 2), value, op);
      }
      return detail::prepend_if(!is_first, totals.get(0), value, op);
    }
    if (has_groups) {
      group.each_step([&](unsigned delta) {
        const T other = cudacompat::shuffle_up(value, static_cast<int>(delta));
        value = detail::prepend_if(delta <= group.below, other, value, op);
      });
    }
    if (results_from == 0) sync();  // the group may still be reading its last result
    if (group.above == 0) own_slot->set(value);
    const bool rakes = in_first_warp();
    __syncthreads();
    if (rakes) rake(block.thread, own_run, last_group, op);
    __syncthreads();
    const T before = own_slot[results_from * run_length].get();
    return detail::prepend_if(adds || group.index > 0, before, value, op);
  }

  // A group's result is the total of all the groups before it.
  static CUDACOMPAT_DEVICE void rake(unsigned lane, slots<T, run_length> *own_run,
                                     unsigned last_group, Op op) {
    // How many totals there are from this run on. The last group's is never used.
    const int totals = takes_any_bits<T, Op>::value
                           ? run_length
                           : static_cast<int>(last_group - lane * run_length);
    slots<T, run_length> sums = *own_run;
#pragma unroll
    for (int i = 1; i < run_length; ++i) {
      if (i < totals) sums.set(i, static_cast<T>(op(sums.get(i - 1), sums.get(i))));
    }

    T before = sums.get(run_length - 1);
#pragma unroll
    for (unsigned span = 1; span < warp_size; span *= radix) {
      // The last round starts one lane down, which makes the scan exclusive.
      const unsigned nearest = span * radix >= warp_size;
      const bool wanted = totals >= (nearest ? 0 : run_length);
      before = join_spans(before, op, nearest, span, wanted ? lane : 0);
    }

    before = detail::or_zero(lane > 0, before, flag<adds>{});
#pragma unroll
    for (int i = run_length - 1; i > 0; --i) {
      const bool wanted = (adds || lane > 0) && i <= totals;
      sums.set(i, wanted ? static_cast<T>(op(before, sums.get(i - 1))) : sums.get(i - 1));
    }
    sums.set(0, before);
    own_run[results_from] = sums;
  }

  // Combines the values of up to `radix` lanes, `span` apart, from `nearest` lanes below.
  static CUDACOMPAT_DEVICE T join_spans(const T &value, Op op, unsigned nearest, unsigned span,
                                        unsigned below) {
    T joined = nearest ? cudacompat::shuffle_up(value, static_cast<int>(nearest)) : value;
#pragma unroll
    for (unsigned i = 1; i < radix; ++i) {
      const unsigned delta = nearest + i * span;
      if (delta >= warp_size) break;
      const T other = cudacompat::shuffle_up(value, static_cast<int>(delta));
      if (delta <= below) joined = static_cast<T>(op(other, joined));
    }
    return joined;
  }
};

}  // namespace detail
}  // namespace cudacompat

#endif
