// The operations that write whole rows. Beside what reducers.cuh lists, each has
//   writes_rows()                        false if this call wants finish() instead
//   epilogue(total, own)                 for values that reduce() left, when it returned `own`
//   epilogue(total)                      the same, when it returned the total
//   settle<again>(places, values, epilogue)  the last step before map(), or before map_again()
//   map(values, slot, epilogue)          one result, from values that reduce() has seen
//   map_again(values, slot, epilogue)    the same, from values that were loaded a second time

#pragma once

#include "reducers.cuh"
#include "steepness.cuh"

namespace cc {

// Softmax, log-softmax, logsumexp and the statistics of a shard.
template <class T, class Steepness = UnitSteepness<Wide<T>>>
struct Softmax : Operation<T> {
  using Value = Wide<T>;
  using Greater = cudacompat::Max<Value>;
  using Add = cudacompat::Sum<Value>;
  using Operation<T>::Operation;
  using Operation<T>::args;
  static constexpr bool elementwise = true;
  static constexpr cc_weight weight = CC_MEDIUM;

  Steepness steepness;

  struct alignas(2 * sizeof(Value)) State {
    Value max, sum;
  };

  template <class Raw, int N>
  struct Values {
    Raw raw;
    Value spare[N];

    // What reduce() leaves for map(), so that an element costs one exp().
    CC_DEVICE Value &kept(int slot) {
      if constexpr (std::is_same_v<Raw, Unpacked<Value, N>>) {
        return raw.at[slot];
      } else {
        return spare[slot];
      }
    }

    CC_DEVICE Value operator[](int slot) const { return raw[slot]; }

    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      return fragment.greatest(raw, false);
    }
  };

  // What is subtracted before exp(). It is never -inf, so that a part of a row that is all -inf
  // sums to 0 and not to NaN.
  static CC_DEVICE Value origin(Value max) {
    return fmax(max, cudacompat::limits<Value>::lowest());
  }

  CC_DEVICE Value ratio(Value value, Value from) const {
    return steepness.power(steepness.gaps_from(from)(value));
  }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    Values<decltype(fragment.template input<0>()), Fragment::size> values;
    values.raw = fragment.template input<0>();
    return values;
  }

  template <bool Keep, class Fragment, class Loaded>
  CC_DEVICE Value sum_of_powers(const Fragment &fragment, Loaded &values, Value from) const {
    const auto gap_of = steepness.gaps_from(from);
    auto power = [&](int slot) {
      const Value gap = gap_of(values[slot]);
      const Value result = steepness.power(gap);
      if (Keep) values.kept(slot) = args.variant.logarithm ? gap : result;
      return result;
    };
    return fragment.fold(power, Add{}, Value{0});
  }

  template <class Fragment, class Loaded, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, Loaded &values, Group group) const {
    const Value max = group.all(values.greatest(fragment), Greater{});
    return {max, group.all(sum_of_powers<true>(fragment, values, origin(max)), Add{})};
  }

  template <class States, class Group>
  CC_DEVICE State merge(const States &states, Group group) const {
    const Value max = group.all(
        states.fold([](State state) { return state.max; }, Greater{}, least<Value>()), Greater{});
    auto rescaled = [this, gap_of = steepness.gaps_from(origin(max))](State state) {
      return state.sum * steepness.power(gap_of(state.max));
    };
    return {max, group.all(states.fold(rescaled, Add{}, Value{0}), Add{})};
  }

  struct Running {
    Value max = least<Value>();
    Value from = cudacompat::limits<Value>::lowest();
    LongSum<Value> total;

    template <class Fragment, class Loaded>
    CC_DEVICE void absorb(const Softmax &op, const Fragment &fragment, Loaded &values) {
      max = Greater{}(max, values.greatest(fragment));
      // To follow every small rise of the maximum would pile up the rounding of each rescaling.
      if (op.steepness.gaps_from(from)(max) * op.steepness.slope() > 2) {
        total.scale(op.ratio(from, max));
        from = max;
      }
      total.add(op.template sum_of_powers<false>(fragment, values, from));
    }

    CC_DEVICE State state(const Softmax &op) const {
      return {max, total.sum * op.ratio(from, origin(max))};
    }
  };

  CC_DEVICE void finish(State total, int64_t row) const {
    if (args.variant.pairs) {
      static_cast<State *>(args.out)[row] = total;
    } else {
      // The sum is NaN beside +inf, and 0 in a row that is all -inf.
      const bool is_infinite = total.max == -least<Value>() || total.sum == 0;
      this->write(is_infinite ? total.max : steepness.logit(total.max) + logarithm(total.sum), row);
    }
  }

  CC_DEVICE bool writes_rows() const { return !args.variant.per_row; }

  struct Epilogue {
    typename Steepness::Gaps gap_of;
    Value factor, offset;
    bool is_undefined;  // the row gives NaN
  };

  CC_DEVICE Epilogue epilogue(State total) const {
    const bool is_undefined = !(total.sum > 0);
    const auto gap_of = steepness.gaps_from(origin(total.max));
    if (args.variant.logarithm)
      return {gap_of, steepness.slope(), -logarithm(total.sum), is_undefined};
    return {gap_of, reciprocal(total.sum), 0, is_undefined};
  }

  CC_DEVICE Epilogue epilogue(State total, State own) const {
    Epilogue result = epilogue(total);
    const Value gap = result.gap_of(origin(own.max));
    if (args.variant.logarithm) {
      result.offset += gap * steepness.slope();
    } else {
      result.factor *= steepness.power(gap);
    }
    return result;
  }

  template <bool Again, class Fragment, class Loaded>
  CC_DEVICE Epilogue settle(const Fragment &, Loaded &, Epilogue epilogue) const {
    return epilogue;
  }

  template <class Loaded>
  CC_DEVICE Value map(Loaded &values, int slot, Epilogue epilogue) const {
    return fma(values.kept(slot), epilogue.factor, epilogue.offset);
  }

  template <class Loaded>
  CC_DEVICE Value map_again(const Loaded &values, int slot, Epilogue epilogue) const {
    Value value = epilogue.gap_of(values[slot]);
    if (!args.variant.logarithm) value = steepness.power(value);
    return fma(value, epilogue.factor, epilogue.offset);
  }
};

}  // namespace cc
