// Sum and mean, and the sums of sizes and of squares.
#pragma once

#include "operation.cuh"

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

// Sums over a row. Derived::with_terms(values, f) calls f(term), where term(slot) is free of
// branches.
template <class T, cc_family Family, class Derived>
struct Summing : Operation<T, Family> {
  // Unsigned, since integer sums wrap.
  using State = std::conditional_t<std::is_integral_v<T>, uint64_t, Wide<T>>;
  using Add = cudacompat::Sum<State>;
  using Operation<T, Family>::Operation;

  template <class Fragment, class Values, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, const Values &values, Group group) const {
    auto sum = [&](auto term) {
      return fragment.fold([&](int slot) { return static_cast<State>(term(slot)); }, Add{},
                           State{0});
    };
    return group.all(static_cast<const Derived *>(this)->with_terms(values, sum), Add{});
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

template <class T, cc_family Family>
struct Total : Summing<T, Family, Total<T, Family>> {
  using State = typename Summing<T, Family, Total>::State;
  using Summing<T, Family, Total>::Summing;

  template <class Values, class F>
  CC_DEVICE State with_terms(const Values &values, F f) const {
    if constexpr (std::is_same_v<T, int32_t>) {
      // Widened as soon as it is loaded, it would take twice the registers.
      return f([&](int slot) { return pinned(values[slot]); });
    } else if constexpr (std::is_integral_v<T>) {
      return f([&](int slot) { return values[slot]; });
    } else {
      // Only in f32 is there time to spare for working each factor out.
      if (sizeof(T) != 4 && this->args.term.kept_bits == 0)
        return f([&](int slot) { return values[slot] * share(); });
      return f([&](int slot) { return values[slot] * factor_of(values[slot]); });
    }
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
  // Halves are too small to overflow the float that they are added in.
  CC_DEVICE State share() const { return std::is_same_v<T, half> ? 1 : this->args.term.share; }

  // One instruction gives each variant its factor, with no branch.
  CC_DEVICE State factor_of(State x) const {
    using Word = WordOf<State>;
    const uint32_t high = this->args.term.kept_bits;
    const auto kept =
        static_cast<Word>(sizeof(Word) == 4 ? high : uint64_t{high} << 32 | (0U - (high & 1)));
    return bit_cast<State>((bit_cast<Word>(x) & kept) |
                           bit_cast<Word>(State{this->args.term.share}));
  }

  CC_DEVICE State mean_of(State sum) const {
    constexpr State largest = cudacompat::limits<State>::max();
    const State mean = sum / (static_cast<State>(this->args.axis) * share());
    const bool was_rounded_over = fabs(mean) > largest && fabs(sum) <= largest;
    return was_rounded_over ? copysign(largest, sum) : mean;
  }
};

}  // namespace cc
