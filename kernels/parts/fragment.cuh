// Fragment are the elements of one row that one thread handles at one time, numbered by slot. They
// let an operation be written once for every traversal. Each kind has
//   size                     the number of slots, of which some may be empty
//   each(f)                  calls f(slot) for those that are filled, in turn
//   fold(f, op, identity)    reduces f(slot) over them
//   greatest(raw, reversed)  the greatest of an input's oriented elements
//   first(test)              the lowest position along the axis at which test(slot) holds
// and a traversal adds input<i>(), which loads them. Every loop unrolls, so that arrays indexed by
// slot stay in registers.
#pragma once

#include "pack.cuh"
#include "row_group.cuh"

namespace cc {

inline constexpr int64_t nowhere = INT64_MAX;

template <class Fragment, class Raw>
CC_DEVICE auto greatest_by_slot(const Fragment &fragment, const Raw &raw, bool reversed) {
  using Value = decltype(raw[0]);
  return fragment.fold([&](int slot) { return oriented(raw[slot], reversed); },
                       cudacompat::Max<Value>{}, least<Value>());
}

// Up to N evenly spaced elements, of which the first `Sure` are known to exist.
template <int N, int Sure>
struct Spaced {
  static constexpr int size = N;

  int count;
  int64_t start;
  int step;

  template <class F>
  CC_DEVICE void each(F f) const {
    CC_UNROLL
    for (int slot = 0; slot < N; ++slot) {
      if (slot < Sure || slot < count) f(slot);
    }
  }

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value identity) const {
    Value result = identity;
    if constexpr (Sure > 0) result = tree<Sure>(0, f, op);
    CC_UNROLL
    for (int slot = Sure; slot < N; ++slot) {
      if (slot < count) result = op(result, f(slot));
    }
    return result;
  }

  template <class Raw>
  CC_DEVICE auto greatest(const Raw &raw, bool reversed) const {
    return greatest_by_slot(*this, raw, reversed);
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    int found = -1;
    CC_UNROLL
    for (int slot = N - 1; slot >= 0; --slot) {
      if ((slot < Sure || slot < count) && test(slot)) found = slot;
    }
    const int past_start = found * step;
    return found < 0 ? nowhere : start + past_start;
  }
};

// Stores the results for values that op.reduce() has seen.
template <class Op, class Fragment, class Values, class Epilogue, class Output>
CC_DEVICE void store_results(const Op &op, const Fragment &fragment, Values &values,
                             Epilogue epilogue, Output *to) {
  epilogue = op.template settle<false>(fragment, values, epilogue);
  fragment.store(to, [&](int slot) { return op.map(values, slot, epilogue); });
}

// One state, or none.
template <class State>
struct OneState {
  State state;
  bool exists;

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op, Value identity) const {
    return exists ? f(state) : identity;
  }
};

// For Warps: a lane's share of up to `most_warps` states.
template <class State>
CC_DEVICE OneState<State> one_of(const State *states, int count) {
  const int which = static_cast<int>(threadIdx.x % most_warps);
  return {states[which < count ? which : 0], which < count};
}

// The states in memory at index first, first + step, ... below count, each `pitch` from the last.
template <class State>
struct ManyStates {
  const State *states;
  int64_t pitch;
  int first, step, count;

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value identity) const {
    constexpr int at_once = 4;
    Value result = identity;
    CC_NO_UNROLL
    // Unsigned, so that no count makes it overflow.
    for (unsigned i = first; i < static_cast<unsigned>(count); i += at_once * step) {
      // Reading a state twice, and dropping it, keeps the loads free of branches.
      auto next = [&](int k) -> Value {
        const bool exists = i + k * step < static_cast<unsigned>(count);
        const Value value = f(states[(exists ? i + k * step : i) * pitch]);
        return exists ? value : identity;
      };
      result = op(result, tree<at_once>(0, next, op));
    }
    return result;
  }
};

}  // namespace cc
