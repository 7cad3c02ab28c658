// The soft cap of a row's logits: cap * tanh(x * scale / cap), within 2^-21 * cap. The GPU's own
// tanh is a thousand times less exact.
#pragma once

#include "../parts/math.cuh"

namespace cc {

template <class Value>
class SoftCap {
 public:
  // Infinity would make NaN of an x of 0. Two large factors take every other x to the limit too.
  CC_DEVICE SoftCap(const cc_fusion &fusion, Value row_scale) : cap(value_of<Value>(fusion.cap)) {
    constexpr Value largest = cudacompat::limits<Value>::max();
    const bool is_infinite = fabs(row_scale) > largest;
    scale = is_infinite ? copysign(largest, row_scale) : row_scale;
    rate = is_infinite ? Value{0x1p100} : value_of<Value>(fusion.cap_rate);
  }

  CC_DEVICE Value tanh_of(Value x) const { return fma(shortfall(x), Value{-2}, Value{1}); }

  // With addend * share added.
  CC_DEVICE Value logit(Value x, Value addend, Value share) const {
    return fma(shortfall(x), -2 * cap, fma(addend, share, cap));
  }

 private:
  // (1 - tanh) / 2
  CC_DEVICE Value shortfall(Value x) const { return reciprocal(1 + exponential(x * scale, rate)); }

  Value cap, scale, rate;
};

}  // namespace cc
