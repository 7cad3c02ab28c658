// Cross-entropy, and its gradient: the softmax, less 1 at the target. The scale or the cap is all
// in the steepness, so that it costs an element nothing, and the input stays as it was loaded.
#pragma once

#include "softmax.cuh"

namespace cc {

template <class T, cc_family Family>
struct CrossEntropy : Softmax<T, Family> {
  using Base = Softmax<T, Family>;
  using Value = Wide<T>;
  using Base::args, Base::steepness;
  using typename Base::State;

  static CC_DEVICE Value tanh_of(const cc_arguments &args, Value x) {
    return SoftCap<Value>(args.fusion, args.loss.scale).tanh_of(x);
  }

  // A logit over the steepness: x, -x or a tanh.
  static CC_DEVICE Value logit(const cc_arguments &args, Value x) {
    return args.loss.is_capped ? tanh_of(args, x) : oriented(x, Order{args.loss.scale < 0});
  }

  // So that it takes the input itself.
  template <class Gaps>
  static CC_DEVICE Gaps signed_as_scale(const cc_arguments &args, Gaps gap_of) {
    return {gap_of.origin, copysign(gap_of.widening, args.loss.scale)};
  }

  template <class Raw>
  struct Values {
    const cc_arguments *args;
    Raw raw;

    template <class Gaps, class F>
    CC_DEVICE auto with_gaps(Gaps gap_of, F f) const {
      if (args->loss.is_capped)
        return f([&](int slot) { return tanh_of(*args, raw[slot]) - gap_of.origin; });
      return f([&](int slot) { return signed_as_scale(*args, gap_of)(raw[slot]); });
    }

    // Under a cap an empty fragment gives -1, which is the least of all logits too.
    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      const Order order{args->loss.scale < 0};
      const Value top = fragment.greatest(raw, order);
      if (!args->loss.is_capped) return top;
      return fmax(tanh_of(*args, oriented(top, order)), Value{-1});
    }
  };

  // Loaded beside the row, and not looked at until that is reduced.
  int64_t own_row, target;
  Value gradient_scale = 1;

  CC_DEVICE CrossEntropy(const cc_arguments &arguments, int64_t row)
      : Base(arguments, row), own_row(row), target(args.loss.targets[row]) {
    steepness.size = args.loss.steepness;
    if (args.loss.gradient_scale) gradient_scale = *args.loss.gradient_scale;
  }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    return Values<decltype(fragment.template input<0>())>{&args, fragment.template input<0>()};
  }

  // With no gradient nothing overwrites the input, so any thread can read the target's logit.
  CC_DEVICE void finish(State total, int64_t row) const {
    const cc_loss &loss = args.loss;
    const int64_t position = row == own_row ? target : loss.targets[row];
    Value picked = 0;
    if (is_in_row(position)) {
      const int64_t slab = divide(row, loss.by_inner);
      picked = widen(
          run_of<const T>(args.in, slab, args.in_pitch)[row + (position - slab) * loss.inner]);
    }
    loss.losses[row] = loss_of(total, position, picked);
  }

  struct Epilogue {
    State total;
    typename Steepness<Value, true>::Gaps gap_of;
    Value weight, factor;
    int target;  // -1 if it is negative; 0 if it is past the row
  };

  CC_DEVICE Epilogue epilogue(State total, State /*own*/ = {}) const {
    const bool is_past = target >= args.axis;
    const Value weight =
        is_past ? cudacompat::limits<Value>::quiet_NaN() : gradient_scale * args.loss.scale;
    return {total, signed_as_scale(args, steepness.gaps_from(Base::origin(total.max))), weight,
            weight * reciprocal(total.sum),
            target < 0 ? -1
            : is_past  ? 0
                       : static_cast<int>(target)};
  }

  // Calls store(gradient_of). The thread that has the target writes the loss too: in place, no
  // other could read that logit safely.
  template <class Fragment, class Loaded, class Store>
  CC_DEVICE void store_gradient(const Fragment &fragment, const Loaded &values,
                                const Epilogue &epilogue, Store store) const {
    const bool is_ignored = epilogue.target < 0;
    const int hit = fragment.slot_at(is_ignored ? 0 : epilogue.target);
    if (hit >= 0)
      args.loss.losses[own_row] =
          loss_of(epilogue.total, target, pick<Fragment::size>(values.raw, hit));

    auto power = [&](Value x) { return steepness.power(epilogue.gap_of(x)); };
    auto at_target = [&](int slot) { return slot == hit ? -epilogue.weight : Value{0}; };
    if (is_ignored) {
      store([](int) { return Value{0}; });
    } else if (args.loss.is_capped) {
      store([&](int slot) {
        const Value tangent = tanh_of(args, values.raw[slot]);
        const Value uncapped = fma(steepness.power(tangent - epilogue.gap_of.origin),
                                   epilogue.factor, at_target(slot));
        return uncapped * fma(-tangent, tangent, Value{1});
      });
    } else if (Fragment::size > long_fragment && hit < 0) {
      store([&](int slot) { return power(values.raw[slot]) * epilogue.factor; });
    } else {
      store(
          [&](int slot) { return fma(power(values.raw[slot]), epilogue.factor, at_target(slot)); });
    }
  }

 private:
  // Only where threads take more elements than this do most warps lack the target.
  static constexpr int long_fragment = 32;

  // Pinned, or the compiler would index the registers, and so move them to memory.
  template <int N, class Raw>
  static CC_DEVICE Value pick(const Raw &raw, int wanted) {
    Value picked = 0;
    CC_UNROLL
    for (int slot = 0; slot < N; ++slot) {
      const Value x = pinned(raw[slot]);
      picked = slot == wanted ? x : picked;
    }
    return picked;
  }

  CC_DEVICE bool is_in_row(int64_t position) const { return position >= 0 && position < args.axis; }

  CC_DEVICE Value loss_of(State total, int64_t position, Value x) const {
    if (!is_in_row(position))
      return position < 0 ? Value{0} : cudacompat::limits<Value>::quiet_NaN();
    return steepness.logit(total.max - logit(args, x)) + logarithm(total.sum);
  }
};

}  // namespace cc
