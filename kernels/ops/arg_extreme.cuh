// Argmax and argmin: the best value first, then its lowest position. That moves far fewer indices
// than a reduction of pairs.
#pragma once

#include "operation.cuh"

namespace cc {

template <class T, cc_family Family>
struct ArgExtreme : Operation<T, Family> {
  using Value = Wide<T>;
  using Greater = cudacompat::Max<Value>;
  using Earlier = cudacompat::Min<int64_t>;
  using Operation<T, Family>::Operation;
  using Operation<T, Family>::args;

  struct alignas(16) State {
    int64_t position;
    Value value;
  };

  CC_DEVICE Order order() const { return {args.variant.minimum}; }

  // One instruction, where the public is_nan() takes two to withstand fast-math flags.
  static CC_DEVICE bool is_nan(Value x) { return x != x; }  // NOLINT(misc-redundant-expression)

  // A warp reduces 32 bits with one instruction.
  template <class Group>
  CC_DEVICE int64_t earliest(int64_t position, Group group) const {
    if constexpr (std::is_same_v<Group, Solo>) return position;
    if (args.axis >= UINT32_MAX) return group.all(position, Earlier{});
    const uint32_t low = group.all(static_cast<uint32_t>(position), cudacompat::Min<uint32_t>{});
    return low == UINT32_MAX ? nowhere : low;
  }

  // Clamped fragments give a position in 32 bits.
  template <class Group>
  CC_DEVICE int64_t earliest(uint32_t position, Group &group) const {
    return group.all(position, cudacompat::Min<uint32_t>{});
  }

  template <class Fragment, class Values>
  CC_DEVICE auto find(const Fragment &fragment, const Values &values, Value best) const {
    const Value wanted = oriented(best, order());
    auto is_wanted = [&](int slot) { return values[slot] == wanted; };
    auto is_a_nan = [&](int slot) { return is_nan(values[slot]); };
    if constexpr (sizeof(fragment.first(is_wanted)) == 4) {
      // A branch would cost more than a second test. If any is a NaN, then so is `wanted`.
      return fragment.first(
          [&](int slot) { return (int{is_wanted(slot)} | int{is_a_nan(slot)}) != 0; });
    } else {
      return is_nan(best) ? fragment.first(is_a_nan) : fragment.first(is_wanted);
    }
  }

  template <class Fragment, class Values, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, const Values &values, Group group) const {
    const Value best = group.all(fragment.greatest(values, order()), Greater{});
    return {earliest(find(fragment, values, best), group), best};
  }

  template <class States, class Group>
  CC_DEVICE State merge(const States &states, Group group) const {
    const Value best = group.all(
        states.fold([](State state) { return state.value; }, Greater{}, least<Value>()), Greater{});
    auto position = [&](State state) {
      return state.value == best || is_nan(state.value) ? state.position : int64_t{nowhere};
    };
    return {earliest(states.fold(position, Earlier{}, int64_t{nowhere}), group), best};
  }

  struct Running {
    State best = {nowhere, least<Value>()};

    template <class Fragment, class Values>
    CC_DEVICE void absorb(const ArgExtreme &op, const Fragment &fragment, const Values &values) {
      const Value rival = fragment.greatest(values, op.order());
      if (!(rival >= best.value) && !is_nan(rival)) return;
      const int64_t position = op.find(fragment, values, rival);
      const bool is_tied = rival == best.value || is_nan(best.value);
      if (!is_tied || position < best.position) best = {position, rival};
    }

    CC_DEVICE State state(const ArgExtreme &) const { return best; }
  };

  CC_DEVICE void finish(State best, int64_t row) const {
    const int64_t index = best.position == nowhere ? -1 : best.position;
    if (args.variant.i32_indices) {
      static_cast<int32_t *>(args.out)[row] = static_cast<int32_t>(index);
    } else {
      static_cast<int64_t *>(args.out)[row] = index;
    }
  }
};

}  // namespace cc
