// The threads that reduce a row together. Each kind has all(value, op): the reduction over them,
// the same bits in each. Every thread of the warp calls it, or for WholeBlock of the block.
#pragma once

#include "math.cuh"

namespace cc {

// A thread that has a row to itself.
struct Solo {
  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op) const {
    return value;
  }
};

// So many neighbouring lanes of a warp.
template <int Width>
struct FixedLanes {
  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    return cudacompat::warp_reduce<Width>(value, op);
  }
};

// The same for any power of two.
struct Lanes {
  int width;

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    if (width == warp_size) return cudacompat::warp_reduce(value, op);
    while_below<warp_size == 64 ? 5 : 4>(
        [&](int step) { return 1 << step < width; },
        [&](int step) { value = op(value, cudacompat::shuffle_xor(value, 1 << step)); });
    return value;
  }
};

inline constexpr int most_warps = CC_MAX_THREADS / warp_size;

// An extreme of 32 bits takes a whole warp one instruction.
template <class Value, class Op>
inline constexpr bool is_quick_for_warp = sizeof(Value) == 4 &&
                                          !std::is_same_v<Op, cudacompat::Sum<Value>>;

// A warp in which each lane stands for a warp of the block, and each run of lanes repeats the
// first.
struct Warps {
  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    constexpr int width = is_quick_for_warp<Value, Op> ? warp_size : most_warps;
    return cudacompat::warp_reduce<width>(value, op);
  }
};

// The warps of a block that has one row. It serves two reductions, each with shared memory of its
// own, so that one barrier will do.
class WholeBlock {
 public:
  explicit CC_DEVICE WholeBlock(int threads) : warps(threads / warp_size) {}

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) {
    Value *const of_warp = reinterpret_cast<Value *>(memory);
    memory += CC_BLOCK_REDUCTION_BYTES;
    value = cudacompat::warp_reduce(value, op);
    if (threadIdx.x % warp_size == 0) of_warp[threadIdx.x / warp_size] = value;
    __syncthreads();
    // Loads go out together, where shuffles wait for one another.
    constexpr int each = is_quick_for_warp<Value, Op> ? 1 : 4;
    constexpr int readers = most_warps / each;
    auto read = [&](int k) {
      const unsigned warp = threadIdx.x % readers * each + k;
      return warp < warps ? of_warp[warp] : cudacompat::identity<Op, Value>();
    };
    constexpr int width = each == 1 ? warp_size : readers;
    return cudacompat::warp_reduce<width>(tree<each>(0, read, op), op);
  }

 private:
  unsigned warps;
  char *memory = dynamic_shared();
};

}  // namespace cc
