// What block_reduce and block_scan share. warp.cuh is the header to include.
//
// A block of a few warps exchanges one value for each warp. A larger one rakes: its threads leave
// their values in shared memory, and the first warp works through them, which spares the others
// nearly all of their shuffles. A branch costs as much as a shuffle, so where the size is known
// only at run time, loads are unconditional and only the operator is predicated.
//
// A barrier must come between one call's last read of shared memory and the next call's write to
// the same place. Raking has one anyway. A single exchange starts with it, where it costs least.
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

// The least power of two by which `threads` must be divided to fit in `slots`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned group_size(unsigned threads, unsigned slots) {
  return threads <= slots ? 1 : 2 * group_size(threads, 2 * slots);
}

// The widest load, up to 16 bytes, that divides `bytes`.
CUDACOMPAT_HOST_DEVICE constexpr unsigned vector_alignment(unsigned bytes) {
  return lesser(bytes & ~(bytes - 1), 16);
}

// The block as the calling thread sees it, with the function's shared memory. Threads is 0 where
// the size is known only at run time.
template <int Threads, class Storage>
struct block_view {
  unsigned threads, thread;
  Storage *shared;

  CUDACOMPAT_DEVICE explicit block_view(Storage *memory)
      : threads(Threads ? Threads : blockDim.x * blockDim.y * blockDim.z),
        thread((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x),
        shared(memory) {
#if CUDACOMPAT_CUDA_ARCH
    // From sm_90 the address comes from a slow special register. The compiler would read that again
    // in each branch, but keeps the result of an opaque statement.
    auto address = static_cast<unsigned>(__cvta_generic_to_shared(memory));
    asm("" : "+r"(address));
    shared = static_cast<Storage *>(__cvta_shared_to_generic(address));
#endif
  }
  CUDACOMPAT_DEVICE unsigned warp() const { return thread / warp_size; }
  CUDACOMPAT_DEVICE unsigned warps() const { return divide_up(threads, warp_size); }
  CUDACOMPAT_DEVICE unsigned lane() const { return thread % warp_size; }
  // A vote shows the compiler that a branch on this does not split the warp.
  CUDACOMPAT_DEVICE bool in_first_warp() const { return any_lane(thread < warp_size); }
};

template <int Threads>
struct block_size {
  static_assert(Threads >= 0 && Threads <= int{max_threads}, "a block has at most 1024 threads");
  static constexpr bool exact = Threads != 0;
  static constexpr unsigned most = exact ? Threads : max_threads;
  static constexpr unsigned most_lanes = lesser(most, warp_size);
  static constexpr bool whole_warps = exact && Threads % warp_size == 0;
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

}  // namespace detail
}  // namespace cudacompat

#endif
