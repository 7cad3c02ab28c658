// What block_reduce and block_scan share. warp.cuh is the header to include.
//
// A block rakes: its threads leave their values in shared memory, and the first warp works through
// them, which spares the others nearly all of their shuffles. Where the threads outnumber the
// slots, groups of neighbours combine their values first.
//
// Where the size is known only at run time, each test of it costs as much as a shuffle, and so do a
// few instructions that every warp runs. So the sizes with the least to spare are tested first, and
// what does not depend on the values is worked out before any test.
//
// A barrier must come between one call's last read of shared memory and the next call's write to
// the same place. Raking has one anyway. The other ways add one before they write.
#ifndef CUDACOMPAT_DETAIL_BLOCK_CUH
#define CUDACOMPAT_DETAIL_BLOCK_CUH

#include "warp_collectives.cuh"

namespace cudacompat {
namespace detail {

constexpr unsigned max_threads = 1024;

CUDACOMPAT_HOST_DEVICE constexpr unsigned divide_up(unsigned a, unsigned b) {
  return (a + b - 1) / b;
}
CUDACOMPAT_HOST_DEVICE constexpr unsigned lesser(unsigned a, unsigned b) { return a < b ? a : b; }

// How often `threads` must be halved to fit in `slots`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned halvings(unsigned threads, unsigned slots) {
  return threads <= slots ? 0 : 1 + halvings(threads, 2 * slots);
}

// The widest load, up to 16 bytes, that divides `bytes`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned vector_alignment(unsigned bytes) {
  return lesser(bytes & ~(bytes - 1), 16);
}

// hoisted(x) is x, worked out here or ahead of the caller's loop. Left to itself, nvcc works x out
// again in the branch that uses it, at each call, from special registers that are slow to read.
#if CUDACOMPAT_CUDA_ARCH
CUDACOMPAT_DEVICE unsigned hoisted(unsigned number) { return __usad(number, 0, 0); }
CUDACOMPAT_DEVICE bool hoisted(bool condition) {
  unsigned copy;
  asm("{.reg .pred p; setp.ne.u32 p, %1, 0; selp.u32 %0, 1, 0, p;}"
      : "=r"(copy)
      : "r"(unsigned{condition}));
  return copy != 0;
}
template <class T>
CUDACOMPAT_DEVICE T *hoisted(T *shared) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  return static_cast<T *>(__cvta_shared_to_generic(hoisted(address)));
}
#else
template <class T>
CUDACOMPAT_DEVICE T hoisted(T value) {
  return value;
}
#endif

// The block as the calling thread sees it. Threads is 0 where the size is known only at run time.
template <int Threads>
struct block_view {
  static_assert(Threads >= 0 && Threads <= int{max_threads}, "a block has at most 1024 threads");
  static constexpr bool exact = Threads != 0;
  static constexpr unsigned most = exact ? Threads : max_threads;
  static constexpr unsigned most_lanes = lesser(most, warp_size);
  static constexpr bool whole_warps = exact && Threads % warp_size == 0;

  // hoisted(), for what is a constant if the size is.
  template <class T>
  static CUDACOMPAT_DEVICE T of_size(T value) {
    return exact ? value : detail::hoisted(value);
  }

  unsigned threads, thread;

  CUDACOMPAT_DEVICE block_view()
      : threads(of_size<unsigned>(exact ? Threads : blockDim.x * blockDim.y * blockDim.z)),
        thread(hoisted((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x)) {}

  CUDACOMPAT_DEVICE unsigned warp() const { return thread / warp_size; }
  CUDACOMPAT_DEVICE unsigned lane() const { return thread % warp_size; }
  // A vote shows the compiler that a branch on this does not split the warp.
  CUDACOMPAT_DEVICE bool in_first_warp() const {
    return most <= warp_size || any_lane(thread < warp_size);
  }
};

// The caller's place in the smallest groups of neighbours, of which there are at most Slots. In a
// block of up to FewWarps, the groups are the warps.
template <int Threads, unsigned Slots, unsigned FewWarps = 0>
struct group_view {
  using Block = block_view<Threads>;
  static constexpr unsigned most_halvings = halvings(Block::most, Slots);
  static constexpr unsigned warp_halvings = halvings(warp_size, 1);
  static constexpr unsigned most_groups = divide_up(Block::most, 1U << most_halvings);
  unsigned threads, index, last_index;
  unsigned below, above;  // how many places in the group come before the caller's, and after

  CUDACOMPAT_DEVICE explicit group_view(const Block &block) : threads(block.threads) {
    unsigned shift = 0;
#pragma unroll
    for (unsigned i = 1; i <= most_halvings; ++i) {
      if (threads > Slots << (i - 1)) shift = i;
    }
    if (threads <= FewWarps * warp_size) shift = warp_halvings;
    const unsigned mask = (1U << shift) - 1;
    index = hoisted(block.thread >> shift);
    last_index = (threads - 1) >> shift;
    below = Block::of_size(block.thread & mask);
    above = Block::of_size(~block.thread & mask);
  }

  // step(1), step(2) and so on, up to half of the group's size. That size must be 2 or more.
  template <class Step>
  CUDACOMPAT_DEVICE void each_step(Step step) const {
#pragma unroll
    for (unsigned delta = 1; delta < 1U << most_halvings; delta *= 2) {
      step(delta);
      if (threads <= 2 * delta * Slots) break;
    }
  }
};

// A T as plain words, which shared memory can hold.
template <class T>
struct alignas(vector_alignment(sizeof(T))) slot {
  using Bits = typename std::conditional<
      sizeof(T) % 4 == 0, std::uint32_t,
      typename std::conditional<sizeof(T) % 2 == 0, std::uint16_t, std::uint8_t>::type>::type;
  using Word = typename std::conditional<std::is_arithmetic<T>::value, T, Bits>::type;
  Word words[sizeof(T) / sizeof(Word)];

  CUDACOMPAT_DEVICE T get() const { return cudacompat::bit_cast<T>(*this); }
  CUDACOMPAT_DEVICE void set(const T &value) { *this = cudacompat::bit_cast<slot>(value); }
};

// Neighbours, which load as vectors.
template <class T, unsigned Count>
struct alignas(vector_alignment(sizeof(T) * Count)) slots {
  slot<T> at[Count];

  CUDACOMPAT_DEVICE T get(unsigned index) const { return at[index].get(); }
  CUDACOMPAT_DEVICE void set(unsigned index, const T &value) { at[index].set(value); }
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

}  // namespace detail
}  // namespace cudacompat

#endif
