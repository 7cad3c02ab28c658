// Softmax, log-softmax, logsumexp and the statistics of a shard. An operation that writes rows has
//   writes_rows()                        false if this call wants finish() instead
//   epilogue(total, own)                 for values that reduce() left, when it returned `own`
//   epilogue(total)                      the same, when it returned the total
//   settle<again>(fragment, values, epilogue)  the last step before map(), or before map_again()
//   map(values, slot, epilogue)          one result, from values that reduce() has seen
//   map_again(values, slot, epilogue)    the same, from values that were loaded a second time

#pragma once

#include "logits.cuh"
#include "sum.cuh"

namespace cc {

template <class T, cc_family Family>
struct Softmax : Logits<T, Family> {
  using Base = Logits<T, Family>;
  using Value = Wide<T>;
  using Greater = cudacompat::Max<Value>;
  using Add = cudacompat::Sum<Value>;
  using Base::args;
  using Base::Base;
  using Base::steepness;

  struct alignas(2 * sizeof(Value)) State {
    Value max, sum;
  };

  // What is subtracted before exp(). It is never -inf, so that a part of a row that is all -inf
  // sums to 0 and not to NaN.
  static CC_DEVICE Value origin(Value max) {
    return fmax(max, cudacompat::limits<Value>::lowest());
  }

  CC_DEVICE Value ratio(Value value, Value from) const {
    return steepness.power(steepness.gaps_from(from)(value));
  }

  // Inside a generic lambda, nvcc 12.0 would compile it whatever Keep is.
  template <bool Keep, class Loaded>
  CC_DEVICE void keep(Loaded &values, int slot, Value gap, Value power) const {
    if constexpr (Keep) values.kept(slot) = args.variant.logarithm ? gap : power;
  }

  // With Keep it leaves what map() needs, so that an element costs one exp().
  template <bool Keep, class Fragment, class Loaded>
  CC_DEVICE Value sum_of_powers(const Fragment &fragment, Loaded &values, Value from) const {
    return values.with_gaps(steepness.gaps_from(from), [&](auto gap_at) {
      auto power = [&](int slot) {
        const Value gap = gap_at(slot);
        const Value result = steepness.power(gap);
        keep<Keep>(values, slot, gap, result);
        return result;
      };
      return fragment.fold(power, Add{}, Value{0});
    });
  }

  template <class Fragment, class Loaded, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, Loaded &values, Group group) const {
    const Value max = group.all(values.greatest(fragment), Greater{});
    constexpr bool keeps =
        has_room_to_keep<Fragment> && !Base::has_targets;  // a loss needs the logits themselves
    return {max, group.all(sum_of_powers<keeps>(fragment, values, origin(max)), Add{})};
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
      if (op.steepness.gaps_from(from)(max) * op.steepness.size > 2) {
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
      Value result = is_infinite ? total.max : steepness.logit(total.max) + logarithm(total.sum);
      if (this->has_sink()) {
        const Value gap = result == this->sink ? Value{0} : -fabs(result - this->sink);
        result = Greater{}(result, this->sink) + logarithm(1 + exponential(gap));
      }
      this->write(result, row);
    }
  }

  CC_DEVICE bool writes_rows() const { return !args.variant.per_row; }

  struct Epilogue {
    typename Steepness<Value, Base::scales>::Gaps gap_of;
    Value factor, offset;
    bool is_undefined;  // the row gives NaN
  };

  CC_DEVICE Epilogue epilogue(State total) const {
    if (!this->has_sink()) return normalised(total);
    // A sink may be far above the maximum, so the sum is taken from the higher of the two.
    const Value gap = this->sink - steepness.logit(origin(total.max));
    const Value lift = fmax(gap, Value{0}), small = exponential(-fabs(gap));
    const Value shrink = gap > 0 ? small : Value{1}, of_sink = gap > 0 ? Value{1} : small;
    // A sink that is not finite makes the row NaN.
    Epilogue result =
        normalised({total.max, fma(total.sum, shrink, fma(this->sink, Value{0}, of_sink))});
    if (args.variant.logarithm) {
      result.offset -= lift;
    } else {
      result.factor *= shrink;
    }
    return result;
  }

  CC_DEVICE Epilogue normalised(State total) const {
    const bool is_undefined = !(total.sum > 0);
    const auto gap_of = steepness.gaps_from(origin(total.max));
    if (args.variant.logarithm)
      return {gap_of, steepness.size, -logarithm(total.sum), is_undefined};
    return {gap_of, reciprocal(total.sum), 0, is_undefined};
  }

  CC_DEVICE Epilogue epilogue(State total, State own) const {
    Epilogue result = epilogue(total);
    const Value gap = result.gap_of(origin(own.max));
    if (args.variant.logarithm) {
      result.offset += gap * steepness.size;
    } else {
      result.factor *= steepness.power(gap);
    }
    return result;
  }

  // What an excluded element is written as.
  CC_DEVICE Value filler() const { return args.variant.logarithm ? least<Value>() : Value{0}; }

  // A masked element is -inf, which maps to the filler in all rows but the undefined ones.
  template <bool Again, class Fragment, class Loaded>
  CC_DEVICE Epilogue settle(const Fragment &fragment, Loaded &values, Epilogue epilogue) const {
    if (!Base::masks || !epilogue.is_undefined) return epilogue;
    fragment.each([&](int slot) {
      const bool is_excluded = (values.excluded >> slot & 1) != 0;
      values.kept(slot) = !is_excluded ? cudacompat::limits<Value>::quiet_NaN()
                          : Again      ? least<Value>()
                                       : filler();
    });
    return {{0}, 1, 0, true};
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
