// Cross-entropy, and its gradient: the softmax, less 1 at the target.
#pragma once

#include "softmax.cuh"

namespace cc {

template <class T, cc_family Family>
struct CrossEntropy : Softmax<T, Family> {
  using Base = Softmax<T, Family>;
  using Value = Wide<T>;
  using Base::args, Base::steepness;
  using typename Base::State;
  using Epilogue = State;

  // Loaded beside the row, and not looked at until that is reduced.
  int64_t own_row, target;
  Value gradient_scale = 1;

  CC_DEVICE CrossEntropy(const cc_arguments &arguments, int64_t row)
      : Base(arguments, row), own_row(row), target(args.loss.targets[row]) {
    if (args.loss.gradient_scale) gradient_scale = *args.loss.gradient_scale;
  }

  // Without a gradient nothing overwrites the input, so any thread can read the target's logit.
  CC_DEVICE void finish(State total, int64_t row) const {
    const cc_loss &loss = args.loss;
    const int64_t wanted = row == own_row ? target : loss.targets[row];
    Value picked = 0;
    if (is_in_row(wanted)) {
      const int64_t slab = divide(row, loss.by_inner);
      picked =
          widen(run_of<const T>(args.in, slab, args.in_pitch)[row + (wanted - slab) * loss.inner]);
      picked = Base::logit(this->is_capped() ? this->cap.tanh_of(picked) : picked, this->scale);
    }
    loss.losses[row] = loss_of(total, wanted, picked);
  }

  CC_DEVICE Epilogue epilogue(State total, State /*own*/ = {}) const { return total; }

  // Replaces the logits by the gradient. The thread that has the target writes the loss too: in
  // place, no other could read that logit safely.
  template <bool Again, class Fragment, class Loaded>
  CC_DEVICE Epilogue settle(const Fragment &fragment, Loaded &values, State total) const {
    const bool counts = is_in_row(target);
    const int hit = fragment.slot_at(counts ? static_cast<int>(target) : 0);
    Value picked = 0;
    if (hit >= 0) {
      // Pinned, or the compiler would index the registers, and so move them to memory.
      each_slot<Fragment>([&](int slot) {
        const Value logit = pinned(values[slot]);
        picked = slot == hit ? logit : picked;
      });
      args.loss.losses[own_row] = loss_of(total, target, picked);
    }
    if (!counts) {
      each_slot<Fragment>([&](int slot) { values.kept(slot) = result_outside(target); });
      return total;
    }

    Value weight = gradient_scale * value_of<Value>(args.fusion.scale);
    const Value factor = weight * reciprocal(total.sum);
    const auto gap_of = steepness.gaps_from(Base::origin(total.max));
    auto softmax = [&](int slot) { return steepness.power(gap_of(values[slot])) * factor; };
    if (this->is_capped()) {
      fragment.each([&](int slot) { values.kept(slot) = softmax(slot) * cap_slope(values[slot]); });
      weight *= cap_slope(picked);
    } else {
      fragment.each([&](int slot) { values.kept(slot) = softmax(slot); });
    }
    if (hit >= 0) {
      each_slot<Fragment>([&](int slot) { values.kept(slot) -= slot == hit ? weight : Value{0}; });
    }
    return total;
  }

  template <class Loaded>
  CC_DEVICE Value map(const Loaded &values, int slot, State) const {
    return values[slot];
  }

  template <class Loaded>
  CC_DEVICE Value map_again(const Loaded &values, int slot, State) const {
    return values[slot];
  }

 private:
  // The empty slots too, which costs less than to test for them.
  template <class Fragment, class F>
  static CC_DEVICE void each_slot(F f) {
    CC_UNROLL
    for (int slot = 0; slot < Fragment::size; ++slot) f(slot);
  }

  CC_DEVICE bool is_in_row(int64_t position) const {
    return static_cast<uint64_t>(position) < static_cast<uint64_t>(args.axis);
  }

  static CC_DEVICE Value result_outside(int64_t position) {
    return position < 0 ? Value{0} : cudacompat::limits<Value>::quiet_NaN();
  }

  CC_DEVICE Value loss_of(State total, int64_t position, Value logit) const {
    if (!is_in_row(position)) return result_outside(position);
    return steepness.logit(total.max - logit) + logarithm(total.sum);
  }

  // The derivative of tanh, from the logit that it gave.
  CC_DEVICE Value cap_slope(Value logit) const {
    const Value tangent = logit * (value_of<Value>(args.fusion.cap_rate) / 2);
    return fma(-tangent, tangent, Value{1});
  }
};

}  // namespace cc
