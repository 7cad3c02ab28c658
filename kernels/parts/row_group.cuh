// The threads of a block that reduce a row together. Each kind has all(value, op): the reduction
// over them, with the same bits in each. Every thread of the warp calls it, or for Block of the
// block.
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
    if (width >= warp_size) return cudacompat::warp_reduce(value, op);
    while_below<warp_size == 64 ? 5 : 4>(
        [&](int step) { return 1 << step < width; },
        [&](int step) { value = op(value, cudacompat::shuffle_xor(value, 1 << step)); });
    return value;
  }
};

// Calls f(group) in a copy for each number of lanes, whose shuffles have no branch between them.
template <int Width = warp_size, class F>
CC_DEVICE void with_fixed_lanes(int lanes, F f) {
  if constexpr (Width == 1) {
    f(Solo{});
  } else if ((lanes & Width) != 0) {  // `==` would become a table of jumps, which is slow
    f(FixedLanes<Width>{});
  } else {
    with_fixed_lanes<Width / 2>(lanes, f);
  }
}

inline constexpr int most_warps = CC_MAX_THREADS / warp_size;

// An extreme of 32 bits takes a whole warp one instruction.
template <class Value, class Op>
inline constexpr bool is_quick_for_warp = sizeof(Value) == 4 && tolerates_repeats<Op, Value>;

// A warp in which each run of `most_warps` lanes has the same values.
struct RepeatedLanes {
  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    return cudacompat::warp_reduce<(is_quick_for_warp<Value, Op> ? warp_size : most_warps)>(value,
                                                                                            op);
  }
};

// The threads of equal threadIdx.y: a few lanes, or whole warps. With IsWhole they are a block of
// several warps. It serves two reductions, each with shared memory of its own and so one barrier.
template <bool IsWhole>
class Block {
 public:
  explicit CC_DEVICE Block(int count) : threads(count) {}

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) {
    value = Lanes{IsWhole ? warp_size : threads}.all(value, op);
    const int turn = turns++;
    if (!IsWhole && threads <= warp_size) return value;
    const unsigned warps = threads / warp_size;
    Value *const of_warp =
        reinterpret_cast<Value *>(memory(turn)) + (IsWhole ? 0 : threadIdx.y * warps);
    if (threadIdx.x % warp_size == 0) of_warp[threadIdx.x / warp_size] = value;
    __syncthreads();
    // Loads go out together, where shuffles wait for one another.
    constexpr int each = is_quick_for_warp<Value, Op> ? 1 : 4;
    constexpr int readers = most_warps / each;
    auto read = [&](int k) {
      const unsigned warp = threadIdx.x % readers * each + k;
      return warp < warps ? of_warp[warp] : cudacompat::identity<Op, Value>();
    };
    return cudacompat::warp_reduce < each == 1 ? warp_size
                                               : readers > (tree<each>(0, read, op), op);
  }

 private:
  static CC_DEVICE uint4 *memory(int turn) {
    __shared__ uint4 values[2][most_warps / 2];
    return values[turn];
  }

  int threads;
  int turns = 0;
};

}  // namespace cc
