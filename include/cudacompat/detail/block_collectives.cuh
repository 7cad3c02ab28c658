// How a block reduces and scans. warp.cuh is the header to include.
//
// A block of a few warps exchanges one value for each warp. A larger one rakes: its threads leave
// their values in shared memory, and the first warp works through them, which spares the others
// nearly all of their shuffles. A branch costs as much as a shuffle, so where the size is known
// only at run time, loads are unconditional and only the operator is predicated.
#ifndef CUDACOMPAT_DETAIL_BLOCK_COLLECTIVES_CUH
#define CUDACOMPAT_DETAIL_BLOCK_COLLECTIVES_CUH

#include "warp_collectives.cuh"

namespace cudacompat {
namespace detail {

constexpr unsigned max_threads = 1024;

CUDACOMPAT_HOST_DEVICE constexpr unsigned divide_up(unsigned a, unsigned b) {
  return (a + b - 1) / b;
}
CUDACOMPAT_HOST_DEVICE constexpr unsigned lesser(unsigned a, unsigned b) { return a < b ? a : b; }

// The least power of two by which `threads` must be divided to fit in `slots`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned group_size(unsigned threads, unsigned slots) {
  return threads <= slots ? 1 : 2 * group_size(threads, 2 * slots);
}

// The widest load, up to 16 bytes, that divides `bytes`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned vector_alignment(unsigned bytes) {
  return lesser(bytes & ~(bytes - 1), 16);
}

// Threads is 0 where the size is known only at run time.
template <int Threads>
struct this_block {
  static_assert(Threads >= 0 && Threads <= int{max_threads}, "a block has at most 1024 threads");
  static constexpr bool exact = Threads != 0;
  static constexpr unsigned most = Threads ? Threads : max_threads;
  static constexpr unsigned most_lanes = lesser(most, warp_size);
  static constexpr bool whole_warps = exact && Threads % warp_size == 0;

  const unsigned threads = Threads ? Threads : blockDim.x * blockDim.y * blockDim.z;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;

  CUDACOMPAT_DEVICE this_block() {}
  CUDACOMPAT_DEVICE unsigned warp() const { return thread / warp_size; }
  CUDACOMPAT_DEVICE unsigned warps() const { return divide_up(threads, warp_size); }
  CUDACOMPAT_DEVICE unsigned lane() const { return thread % warp_size; }
  // A vote shows the compiler that a branch on this does not split the warp.
  CUDACOMPAT_DEVICE bool in_first_warp() const { return any_lane(thread < warp_size); }
};

// Count values of T as plain words, which shared memory can hold and neighbours load as one vector.
template <class T, unsigned Count>
struct alignas(vector_alignment(sizeof(T) * Count)) slots {
  using Word = typename std::conditional<
      sizeof(T) % 4 == 0, std::uint32_t,
      typename std::conditional<sizeof(T) % 2 == 0, std::uint16_t, std::uint8_t>::type>::type;
  struct alignas(vector_alignment(sizeof(T))) slot {
    Word words[sizeof(T) / sizeof(Word)];
  };
  slot at[Count];

  CUDACOMPAT_DEVICE T get(unsigned index) const { return cudacompat::bit_cast<T>(at[index]); }
  CUDACOMPAT_DEVICE void set(unsigned index, const T &value) {
    at[index] = cudacompat::bit_cast<slot>(value);
  }
};

// Reduces, as a tree, the first of `values` and each other one for which present(index).
template <class T, unsigned Count, class Op, class Present>
CUDACOMPAT_DEVICE T fold(slots<T, Count> values, Op op, Present present) {
#pragma unroll
  for (unsigned half = 1; half < Count; half *= 2) {
#pragma unroll
    for (unsigned i = 0; i + half < Count; i += 2 * half) {
      if (present(i + half)) values.set(i, static_cast<T>(op(values.get(i), values.get(i + half))));
    }
  }
  return values.get(0);
}

// From sm_90 a shared variable's address comes from a slow special register, which the compiler
// would read again in each branch. An address that it cannot see through is worked out once.
template <class Storage>
CUDACOMPAT_DEVICE Storage &located(Storage &shared) {
#if CUDACOMPAT_CUDA_ARCH >= 900
  auto address = static_cast<unsigned>(__cvta_generic_to_shared(&shared));
  const unsigned zero = blockDim.x * blockDim.y * blockDim.z / (2 * max_threads) * 16;
  asm("add.u32 %0, %0, %1;" : "+r"(address) : "r"(zero));
  return *static_cast<Storage *>(__cvta_shared_to_generic(address));
#else
  return shared;
#endif
}

// A barrier must come between one call's last read of shared memory and the next call's first
// write. With a single exchange it costs least at the start.

template <class Block, class T, class Op>
struct block_reducer {
  static constexpr bool redux = has_redux<T, Op>::value;
  static constexpr unsigned few_warps = redux && !is_float<T>::value ? 6 : 4;

  // Raking takes about 2 KiB at most. Where the threads outnumber the slots, groups of neighbours
  // reduce first.
  static constexpr unsigned capacity = sizeof(T) <= 8 ? 256 : sizeof(T) <= 16 ? 128 : 2 * warp_size;
  static constexpr unsigned group = group_size(Block::most, capacity);
  static constexpr unsigned rows = divide_up(divide_up(Block::most, group), warp_size);
  // The last steps of the tree are left to every thread, as far as one load reaches.
  static constexpr unsigned finals = redux || sizeof(T) > 8 ? 1 : sizeof(T) > 4 ? 2 : 4;

  struct storage {
    union {
      slots<T, few_warps> of_few_warps;
      slots<T, rows * warp_size> of_groups;
    };
    slots<T, finals> results;
  };

  static CUDACOMPAT_DEVICE T run(const T &value, Op op) {
    __shared__ storage memory;
    storage &shared = detail::located(memory);
    const Block block;
    const bool few = block.threads > warp_size && block.threads <= few_warps * warp_size;
    const bool whole = redux || block.threads % warp_size == 0;
    // Raking is the faster even there, unless its steps have to be predicated.
    if (few && whole && (!Block::exact || few_warps > 4))
      return in_one_exchange(block, shared, value, op);
    if (block.threads > warp_size) {
      return redux && !Block::exact ? by_warps(block, shared, value, op)
                                    : by_raking(block, shared, value, op);
    }
    return Block::whole_warps
               ? detail::reduce_group<warp_size>(value, op)
               : detail::reduce_present<Block::most_lanes>(value, op, block.thread, block.threads);
  }

  static CUDACOMPAT_DEVICE T in_one_exchange(const Block &block, storage &shared, T value, Op op) {
    __syncthreads();
    value = detail::reduce_group<warp_size>(value, op);
    if (block.lane() == 0) shared.of_few_warps.set(block.warp(), value);
    __syncthreads();
    return detail::fold(shared.of_few_warps, op, [&](unsigned warp) {
      return warp < 2 || warp * warp_size < block.threads;
    });
  }

  // For operators that reduce a warp in one instruction.
  static CUDACOMPAT_DEVICE T by_warps(const Block &block, storage &shared, T value, Op op) {
    const bool rakes = block.in_first_warp();
    value = detail::reduce_group<warp_size>(value, op);
    if (block.lane() == 0) shared.of_groups.set(block.warp(), value);
    __syncthreads();
    if (rakes) {
      const auto warps = static_cast<int>(block.warps());
      value = detail::reduce_first(shared.of_groups.get(block.thread), op, warps);
      if (block.thread == 0) shared.results.set(0, value);
    }
    __syncthreads();
    return shared.results.get(0);
  }

  static CUDACOMPAT_DEVICE T by_raking(const Block &block, storage &shared, T value, Op op) {
    const bool rakes = block.in_first_warp();
    const bool grouped = block.threads > capacity;
    const unsigned size = grouped ? group : 1;
    if (grouped) {
#pragma unroll
      for (unsigned delta = 1; delta < group; delta *= 2) {
        const T other = cudacompat::shuffle_down(value, static_cast<int>(delta));
        if (Block::whole_warps || delta < block.threads - block.thread) {
          value = static_cast<T>(op(value, other));
        }
      }
    }
    const unsigned slot = grouped ? block.thread / group : block.thread;
    if (slot * size == block.thread) shared.of_groups.set(slot, value);
    __syncthreads();

    if (rakes) {
      const unsigned used = grouped ? divide_up(block.threads, group) : block.threads;
      slots<T, rows> column;
#pragma unroll
      for (unsigned row = 0; row < rows; ++row) {
        column.set(row, shared.of_groups.get(row * warp_size + block.thread));
      }
      value = detail::fold(column, op, [&](unsigned row) {
        return (Block::exact && (row + 1) * warp_size <= used) ||
               static_cast<int>(row * warp_size) < static_cast<int>(used - block.thread);
      });
      constexpr unsigned width = warp_size / finals;
      value = Block::exact || capacity / group >= warp_size
                  ? detail::reduce_group<width>(value, op)
                  : detail::reduce_first(value, op, static_cast<int>(used));
      if (block.thread % width == 0) shared.results.set(block.thread / width, value);
    }
    __syncthreads();
    return detail::fold(shared.results, op, [](unsigned /*index*/) { return true; });
  }
};

// Whether Op may be given whatever bits an unused slot holds.
template <class T, class Op>
struct takes_any_bits
    : flag<CUDACOMPAT_CUDA &&
           (is_either<Op, CubMaxOp, CubMinOp>::value || std::is_same<Op, CubSumOp>::value) &&
           std::is_arithmetic<T>::value> {};
template <class T, class Operation, class Named>
struct takes_any_bits<T, binary<Operation, Named>> : is_float<T> {};

template <class Block, class T, class Op>
struct block_scanner {
  static constexpr unsigned few_warps = 4;
  // Each lane of the first warp takes a run of this many groups.
  static constexpr unsigned run_length = sizeof(T) <= 16 ? 4 : 1;
  static constexpr unsigned capacity = run_length * warp_size;

  union storage {
    slots<T, few_warps> of_few_warps;
    slots<T, capacity> of_groups;
    slots<T, run_length> runs[warp_size];
  };

  static CUDACOMPAT_DEVICE T run(const T &value, Op op) {
    __shared__ storage memory;
    storage &shared = detail::located(memory);
    const Block block;
    if (block.threads > few_warps * warp_size) return by_raking(block, shared, value, op);
    if (block.threads > warp_size) return in_one_exchange(block, shared, value, op);
    return detail::scan_lanes<Block::most_lanes>(value, op, block.thread);
  }

  static CUDACOMPAT_DEVICE T in_one_exchange(const Block &block, storage &shared, T value, Op op) {
    __syncthreads();
    value = detail::scan_lanes<warp_size>(value, op, block.lane());
    if (block.lane() == warp_size - 1) shared.of_few_warps.set(block.warp(), value);
    __syncthreads();
    constexpr unsigned warps = lesser(divide_up(Block::most, warp_size), few_warps);
    const T before = detail::fold(shared.of_few_warps, op, [&](unsigned warp) {
      return warp + 1 < warps && (warp + 1) * warp_size <= block.thread;
    });
    return detail::prepend_if(block.thread >= warp_size, before, value, op);
  }

  // Groups of neighbours scan themselves. The first warp then replaces each group's total by that
  // of all the groups before it.
  static CUDACOMPAT_DEVICE T by_raking(const Block &block, storage &shared, T value, Op op) {
    const bool rakes = block.in_first_warp();
    constexpr unsigned least_group = group_size(few_warps * warp_size + 1, capacity);
    constexpr unsigned largest_group = group_size(Block::most, capacity);
    unsigned shift = 1;
#pragma unroll
    for (unsigned size = 2; size < largest_group; size *= 2)
      shift += block.threads > size * capacity;
    const unsigned last_in_group = (1U << shift) - 1;
    const unsigned place = block.thread & last_in_group;
    const unsigned group = block.thread >> shift;
#pragma unroll
    for (unsigned delta = 1; delta < largest_group; delta *= 2) {
      if (delta >= least_group && block.threads <= delta * capacity) break;
      const T other = cudacompat::shuffle_up(value, static_cast<int>(delta));
      value = detail::prepend_if(delta <= place, other, value, op);
    }
    sync();  // the group may still be reading its slot from the last call
    if (place == last_in_group) shared.of_groups.set(group, value);
    __syncthreads();

    if (rakes) {
      // How many totals there are from this run on. The last group's is never used.
      constexpr int length = run_length;
      const int totals =
          takes_any_bits<T, Op>::value
              ? length
              : static_cast<int>(((block.threads - 1) >> shift) - block.thread * length);
      slots<T, run_length> sums = shared.runs[block.thread];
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
      shared.runs[block.thread] = sums;
    }
    __syncthreads();
    return detail::prepend_if(group > 0, shared.of_groups.get(group), value, op);
  }
};

}  // namespace detail
}  // namespace cudacompat

#endif
