// A fragment is the elements of one row that one thread handles at one time, numbered by slot. It
// lets an operation be written once for every traversal. Each kind has
//   size                     the number of slots, of which some may be empty
//   position(slot)           where along the axis that element is
//   input<i>()               loads them
//   each(f)                  calls f(slot) for those that are filled, in turn
//   fold(f, op, identity)    reduces f(slot) over them
//   greatest(raw, order)     the greatest of an input's oriented elements
//   first(test)              the lowest position at which test(slot) holds
//   slot_at(position)        which slot holds that element, or -1; for rows of under 2^31
// Every loop unrolls, so that arrays indexed by slot stay in registers.
#pragma once

#include "pack.cuh"
#include "row_group.cuh"

namespace cc {

inline constexpr int64_t nowhere = INT64_MAX;

template <class Fragment, class Raw>
CC_DEVICE auto greatest_by_slot(const Fragment &fragment, const Raw &raw, Order order) {
  using Value = decltype(raw[0]);
  return fragment.fold([&](int slot) { return oriented(raw[slot], order); },
                       cudacompat::Max<Value>{}, least<Value>());
}

template <class Fragment>
CC_DEVICE int slot_by_slot(const Fragment &fragment, int position) {
  int found = -1;
  fragment.each([&](int slot) {
    found = static_cast<int>(fragment.position(slot)) == position ? slot : found;
  });
  return found;
}

// Whether a thread has room for a result of 32 bits in each slot. If not, it keeps the input as it
// was loaded, and works each exponential out twice.
template <class Fragment>
inline constexpr bool has_room_to_keep = Fragment::size <= 34;

// Whether a fragment has gather(), which reads the same elements of a mask.
template <class Fragment>
inline constexpr bool may_be_masked = true;

// Up to N evenly spaced elements, of which the first `Sure` are known to exist.
template <int N, int Sure>
struct Spaced {
  static constexpr int size = N;

  int count;
  int64_t start;
  int step;

  CC_DEVICE int64_t position(int slot) const { return start + int{slot * step}; }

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
  CC_DEVICE auto greatest(const Raw &raw, Order order) const {
    return greatest_by_slot(*this, raw, order);
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    int found = -1;
    CC_UNROLL
    for (int slot = N - 1; slot >= 0; --slot) {
      if ((slot < Sure || slot < count) && test(slot)) found = slot;
    }
    return found < 0 ? nowhere : position(found);
  }

  CC_DEVICE int slot_at(int wanted) const { return slot_by_slot(*this, wanted); }
};

// Calls store(f), where f(slot) is that element's result. With Again, the values were loaded a
// second time; otherwise op.reduce() has seen them.
template <bool Again, class Op, class Fragment, class Values, class Epilogue, class Store>
CC_DEVICE void store_results(const Op &op, const Fragment &fragment, Values &values,
                             const Epilogue &epilogue, Store store) {
  if constexpr (Op::has_targets) {
    op.store_gradient(fragment, values, epilogue, store);
  } else {
    const auto settled = op.template settle<Again>(fragment, values, epilogue);
    store([&](int slot) {
      return Again ? op.map_again(values, slot, settled) : op.map(values, slot, settled);
    });
  }
}

// The last step for values that op.reduce() has seen: stores the row at output(), or calls
// finish(). `own` is what reduce() gave, which differs from the total if the row has other blocks.
template <class Op, class Fragment, class Values, class State, class Output, class Finish>
CC_DEVICE void store_or_finish(const Op &op, const Fragment &fragment, Values &values, State total,
                               bool has_peers, State own, Output output, Finish finish) {
  if constexpr (Op::elementwise) {
    if (op.writes_rows()) {
      constexpr bool again = !has_room_to_keep<Fragment>;
      return store_results<again>(
          op, fragment, values, has_peers && !again ? op.epilogue(total, own) : op.epilogue(total),
          [&](auto result) { fragment.store(output(), result); });
    }
  }
  finish();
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
