// The soft cap of a row's logits: cap * tanh(x * scale / cap).
#pragma once

#include "../parts/math.cuh"

namespace cc {

template <class Value>
struct SoftCap {
  Value scale = 0, rate = 0;

  SoftCap() = default;

  // Infinity would make NaN of an x of 0. Two large factors take every other x to the limit too.
  CC_DEVICE SoftCap(const cc_fusion &fusion, Value row_scale) {
    constexpr Value largest = cudacompat::limits<Value>::max();
    const bool is_infinite = fabs(row_scale) > largest;
    scale = is_infinite ? copysign(largest, row_scale) : row_scale;
    rate = is_infinite ? Value{0x1p100} : value_of<Value>(fusion.cap_rate);
  }

  // Within 2^-21. The GPU's own tanh is a thousand times less exact.
  CC_DEVICE Value tanh_of(Value x) const {
    return fma(Value{-2}, reciprocal(1 + exponential(x * scale, rate)), Value{1});
  }
};

}  // namespace cc
