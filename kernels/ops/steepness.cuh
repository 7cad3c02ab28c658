// A huge scale would overflow the logits, though softmax needs only their differences. So such a
// row stores them divided by the scale's size, and multiplies the differences by it.
#pragma once

#include "../parts/math.cuh"

namespace cc {

// Without MayBeSteep the size is 1, and all of this comes to a subtraction and an exponential.
template <class Value, bool MayBeSteep>
struct Steepness {
  static constexpr bool is_float = std::is_same_v<Value, float>;
  static constexpr Value endless = is_float ? 0x1p127 : 0x1p1023;  // stands for infinity
  static constexpr Value boost = is_float ? 0x1p64 : 0x1p512;

  // Gives a stored logit's difference from an origin.
  struct Gaps {
    Value origin, widening = 1;
    CC_DEVICE Value operator()(Value value) const {
      return MayBeSteep ? fma(value, widening, -origin) : value - origin;
    }
  };

  Value size = 1;

  // Takes a scale whose size is over the limit. Returns what is left to multiply the input by.
  CC_DEVICE Value take_from(Value scale, Value limit) {
    const bool is_steep = fabs(scale) > limit;
    size = is_steep ? fmin(fabs(scale), endless) : Value{1};
    return is_steep ? copysign(Value{1}, scale) : scale;
  }

  // An infinite slope would make NaN of the maximum's gap of 0. A finite one is as good, once the
  // gaps between small values are widened.
  CC_DEVICE Gaps gaps_from(Value origin) const {
    const bool widens = (int{size == endless} & int{fabs(origin) < boost / 2}) != 0;
    const Value widening = widens ? boost : Value{1};
    return {origin * widening, widening};
  }

  // What to multiply a term by that is added to a logit. It may be subnormal, which reciprocal()
  // would flush.
  CC_DEVICE Value share() const { return size == endless ? 0 : reciprocal(size / 4) / 4; }

  // The exponential of the true difference, and the true logit.
  CC_DEVICE Value power(Value gap) const { return exponential(gap, size); }
  CC_DEVICE Value logit(Value value) const {
    return size == endless && value != 0 ? value * -least<Value>() : value * size;
  }
};

}  // namespace cc
