// The soft cap of a row's logits: cap * tanh(x * scale / cap), within 2^-21 * cap. The GPU's own
// tanh is a thousand times less exact.
#pragma once

#include "steepness.cuh"

namespace cc {

template <class Value>
class SoftCap {
 public:
  // An infinite rate would make NaN of an x of 0.
  CC_DEVICE SoftCap(const cc_fusion &fusion, Value scale)
      : cap(value_of<Value>(fusion.cap)), rate(scale * value_of<Value>(fusion.cap_rate)) {
    constexpr Value endless = Steepness<Value, true>::endless;
    if (fabs(rate) > endless) rate = copysign(endless, rate);
  }

  CC_DEVICE Value tanh_of(Value x) const { return fma(shortfall(x), Value{-2}, Value{1}); }

  // With addend * share added.
  CC_DEVICE Value logit(Value x, Value addend, Value share) const {
    return fma(shortfall(x), -2 * cap, fma(addend, share, cap));
  }

 private:
  // (1 - tanh) / 2
  CC_DEVICE Value shortfall(Value x) const { return logistic_tail(x, rate); }

  Value cap, rate;
};

}  // namespace cc
