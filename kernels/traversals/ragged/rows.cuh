// What the kernels of ragged rows share. The offsets may be garbage, so each kernel clamps every
// position that it takes from them.
#pragma once

#include "../../abi/ragged.h"
#include "../../parts/fragment.cuh"

namespace cc {

template <class N>
CC_DEVICE N within(N value, N low, N high) {
  return smaller(value < low ? low : value, high);
}

CC_DEVICE int thread_index() { return static_cast<int>(threadIdx.x); }

// The low half of an offset.
CC_DEVICE const uint32_t *low_word(const cc_ragged &ragged, int64_t row) {
  return static_cast<const uint32_t *>(ragged.offsets) + row * ragged.offset_words;
}

CC_DEVICE int64_t first_column(const cc_ragged &ragged) {
  return (ragged.first_group + blockIdx.y) * ragged.width;
}

// A thread's place in its block.
struct Seat {
  int warp, lane_in_warp, lane;
  int column;     // its first, among the block's
  bool is_taken;  // false for the threads that are left over in a warp

  // Where each thread is a lane.
  CC_DEVICE Seat()
      : warp(static_cast<int>(threadIdx.x / warp_size)),
        lane_in_warp(static_cast<int>(threadIdx.x % warp_size)),
        lane(thread_index()),
        column(0),
        is_taken(true) {}

  CC_DEVICE Seat(const cc_lanes &lanes, int pack) {
    const int in_warp = static_cast<int>(threadIdx.x % warp_size);
    warp = static_cast<int>(threadIdx.x / warp_size);
    lane_in_warp = divide(in_warp, lanes.by_threads);
    lane = warp * lanes.per_warp + lane_in_warp;
    column = pinned((in_warp - lane_in_warp * lanes.threads) * pack);
    is_taken = lane_in_warp < lanes.per_warp;
  }
};

template <class Op>
CC_DEVICE bool writes_rows(const Op &op) {
  if constexpr (Op::elementwise) return op.writes_rows();
  return false;
}

// Calls f(op) with the operation of a row of length() steps. Only a mean needs its own.
template <class Op, class Length, class F>
CC_DEVICE void with_op_of_row(const Op &op, Length length, F f) {
  if constexpr (Op::family == CC_TOTAL && !std::is_integral_v<typename Op::Input>) {
    cc_arguments own = op.args;
    if (own.variant.mean) {
      const auto steps = length();
      own.axis = steps;
      // As the host does for rows of one length: half the reciprocal of a power of two.
      const auto bits = bit_cast<uint32_t>(static_cast<float>(steps + (steps >> 17)));
      own.term.share = bit_cast<float>(0x7e800000U - (bits & 0x7f800000U));
    }
    f(Op(own, 0));
  } else {
    f(op);
  }
}

// What a chunk records of the row that its start cuts, whose piece there ends at `piece_end`.
template <class Op>
CC_DEVICE cc_cut record_of(const Op &op, cc_cut row, int chunk, int64_t start, int64_t piece_end) {
  if (!writes_rows(op)) return row;
  return {row.row, chunk == row.first_chunk + 1 ? row.begin : start, piece_end, row.first_chunk,
          row.last_chunk};
}

// One state, and one or some more.
template <class State, class More>
struct Joined {
  State state;
  More more;

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value identity) const {
    const Value first = f(state);
    if constexpr (std::is_same_v<More, State>) {
      return op(first, f(more));
    } else {
      return op(first, more.fold(f, op, identity));
    }
  }
};

// States in shared memory, `pitch` apart.
template <class State>
struct FewStates {
  const State *states;
  int pitch, count;

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value result) const {
    CC_NO_UNROLL
    for (int i = 0; i < count; ++i) result = op(result, f(states[int{i * pitch}]));
    return result;
  }
};

}  // namespace cc
