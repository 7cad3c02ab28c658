// The operations that give one result for each row. An operation is made for one row, and has
//   load(places)                    the values at those places
//   reduce(places, values, group)   their State, over the lanes
//   merge(states, group)            the State of several States, over the lanes
//   Running                         absorb(op, places, values) any number of times, then state(op)
//   finish(state, row)              writes the row's result
// One that is `elementwise` has the epilogue of softmax.cuh too.
#pragma once

#include "../parts/fragment.cuh"

namespace cc {

// A sum whose error does not grow with the number of terms (Kahan).
template <class Value>
struct LongSum {
  Value sum = 0;
  Value excess = 0;

  CC_DEVICE void add(Value term) {
    if constexpr (std::is_integral_v<Value>) {
      sum += term;
    } else {
      const Value corrected = term - excess;
      const Value next = sum + corrected;
      const Value lost = (next - sum) - corrected;
      // An infinite sum must not turn into NaN.
      excess = fabs(lost) <= cudacompat::limits<Value>::max() ? lost : Value{0};
      sum = next;
    }
  }

  CC_DEVICE void scale(Value factor) {
    sum *= factor;
    excess *= factor;
  }
};

// What operations have unless they say otherwise.
template <class T>
struct Operation {
  using Input = T;
  using Output = T;  // of whole rows
  static constexpr int inputs = 1;
  static constexpr bool elementwise = false;
  static constexpr cc_weight weight = CC_LIGHT;

  static constexpr bool shortens = false;  // length() may be less than the axis

  const cc_arguments &args;

  CC_DEVICE Operation(const cc_arguments &arguments, int64_t /*row*/) : args(arguments) {}

  // Which row to take at each turn.
  static CC_DEVICE int64_t row_at(const cc_arguments &, int64_t turn) { return turn; }

  CC_DEVICE int64_t length() const { return args.axis; }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    return fragment.template input<0>();
  }

  CC_DEVICE void write(Wide<T> result, int64_t row) const {
    if (is_16_bit<T> && args.variant.f32_output) {
      static_cast<Wide<T> *>(args.out)[row] = result;
    } else {
      static_cast<T *>(args.out)[row] = convert<T>(result);
    }
  }
};

// Sums Derived::term(values, slot) over a row.
template <class T, class Derived>
struct Summing : Operation<T> {
  // Unsigned, since integer sums wrap.
  using State = std::conditional_t<std::is_integral_v<T>, uint64_t, Wide<T>>;
  using Add = cudacompat::Sum<State>;
  using Operation<T>::Operation;

  template <class Fragment, class Values, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, const Values &values, Group group) const {
    auto term = [&](int slot) {
      return static_cast<State>(static_cast<const Derived *>(this)->term(values, slot));
    };
    return group.all(fragment.fold(term, Add{}, State{0}), Add{});
  }

  template <class States, class Group>
  CC_DEVICE State merge(const States &states, Group group) const {
    return group.all(states.fold([](State sum) { return sum; }, Add{}, State{0}), Add{});
  }

  struct Running {
    LongSum<State> total;

    template <class Fragment, class Values>
    CC_DEVICE void absorb(const Derived &op, const Fragment &fragment, const Values &values) {
      total.add(op.reduce(fragment, values, Solo{}));
    }

    CC_DEVICE State state(const Derived &) const { return total.sum; }
  };
};

// Sum and mean.
template <class T>
struct Total : Summing<T, Total<T>> {
  using State = typename Summing<T, Total>::State;
  using Summing<T, Total>::Summing;

  // Halves are too small to overflow the float that they are added in.
  static constexpr bool may_overflow = !std::is_integral_v<T> && !std::is_same_v<T, half>;

  CC_DEVICE Wide<T> share() const { return may_overflow ? this->args.share : 1; }

  template <class Values>
  CC_DEVICE Wide<T> term(const Values &values, int slot) const {
    // Widened as soon as it is loaded, it would take twice the registers.
    if constexpr (std::is_same_v<T, int32_t>) return pinned(values[slot]);
    if constexpr (may_overflow) return values[slot] * share();
    return values[slot];
  }

  CC_DEVICE void finish(State sum, int64_t row) const {
    if constexpr (std::is_integral_v<T>) {
      static_cast<State *>(this->args.out)[row] = sum;
    } else {
      if (this->args.variant.mean) sum = mean_of(sum);
      this->write(sum, row);
    }
  }

 private:
  CC_DEVICE State mean_of(State sum) const {
    constexpr State largest = cudacompat::limits<State>::max();
    const State mean = sum / (static_cast<State>(this->args.axis) * share());
    const bool was_rounded_over = fabs(mean) > largest && fabs(sum) <= largest;
    return was_rounded_over ? copysign(largest, sum) : mean;
  }
};

// Max and min.
template <class T>
struct Extreme : Operation<T> {
  using State = Wide<T>;
  using Greater = cudacompat::Max<State>;
  using Operation<T>::Operation;
  using Operation<T>::args;

  template <class Fragment, class Values, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, const Values &values, Group group) const {
    return group.all(fragment.greatest(values, args.variant.minimum), Greater{});
  }

  template <class States, class Group>
  CC_DEVICE State merge(const States &states, Group group) const {
    return group.all(states.fold([](State x) { return x; }, Greater{}, least<State>()), Greater{});
  }

  struct Running {
    State best = least<State>();

    template <class Fragment, class Values>
    CC_DEVICE void absorb(const Extreme &op, const Fragment &fragment, const Values &values) {
      best = Greater{}(best, op.reduce(fragment, values, Solo{}));
    }

    CC_DEVICE State state(const Extreme &) const { return best; }
  };

  CC_DEVICE void finish(State best, int64_t row) const {
    this->write(oriented(best, args.variant.minimum), row);
  }
};

// Argmax and argmin: the best value first, then its lowest position. That moves far fewer indices
// than a reduction of pairs.
template <class T>
struct ExtremePosition : Operation<T> {
  using Value = Wide<T>;
  using Greater = cudacompat::Max<Value>;
  using Earlier = cudacompat::Min<int64_t>;
  using Operation<T>::Operation;
  using Operation<T>::args;

  struct alignas(16) State {
    int64_t position;
    Value value;
  };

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

  // Fragment that give a position in 32 bits are the lean ones.
  template <class Group>
  CC_DEVICE int64_t earliest(uint32_t position, Group &group) const {
    return group.all(position, cudacompat::Min<uint32_t>{});
  }

  template <class Fragment, class Values>
  CC_DEVICE auto find(const Fragment &fragment, const Values &values, Value best) const {
    const Value wanted = oriented(best, args.variant.minimum);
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
    const Value best = group.all(fragment.greatest(values, args.variant.minimum), Greater{});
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
    CC_DEVICE void absorb(const ExtremePosition &op, const Fragment &fragment,
                          const Values &values) {
      const Value rival = fragment.greatest(values, op.args.variant.minimum);
      if (!(rival >= best.value) && !is_nan(rival)) return;
      const int64_t position = op.find(fragment, values, rival);
      const bool is_tied = rival == best.value || is_nan(best.value);
      if (!is_tied || position < best.position) best = {position, rival};
    }

    CC_DEVICE State state(const ExtremePosition &) const { return best; }
  };

  CC_DEVICE void finish(State best, int64_t row) const {
    static_cast<int64_t *>(this->args.out)[row] = best.position;
  }
};

}  // namespace cc
