// How a difference of stored logits becomes an exponent. Each kind has
//   gaps_from(origin)  a function that gives value - origin, in the units of the next two
//   power(gap)         e to the true difference
//   slope()            the true difference for each unit of gap
//   logit(value)       the true logit
#pragma once

#include "../parts/math.cuh"

namespace cc {

// The logits are stored as they are.
template <class Value>
struct UnitSteepness {
  struct Gaps {
    Value origin;
    CC_DEVICE Value operator()(Value value) const { return value - origin; }
  };

  CC_DEVICE Gaps gaps_from(Value origin) const { return {origin}; }
  CC_DEVICE Value power(Value gap) const { return exponential(gap); }
  CC_DEVICE Value slope() const { return 1; }
  CC_DEVICE Value logit(Value value) const { return value; }
};

// A huge scale would overflow the logits, though softmax needs only their differences. So such a
// row stores them divided by the scale's size, and multiplies the differences by it.
template <class Value>
struct Steepness {
  static constexpr bool is_float = std::is_same_v<Value, float>;
  static constexpr Value endless = is_float ? 0x1p127 : 0x1p1023;  // stands for infinity
  static constexpr Value boost = is_float ? 0x1p64 : 0x1p512;

  struct Gaps {
    Value origin, widening = 1;
    CC_DEVICE Value operator()(Value value) const { return fma(value, widening, -origin); }
  };

  Value size = 1;  // that the logits are divided by

  // Returns what is left to multiply the input by.
  CC_DEVICE Value take_from(Value scale) {
    const bool is_steep = fabs(scale) > Value{CC_STEEP_SCALE};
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

  // What to multiply a term by that is added to a logit.
  CC_DEVICE Value share() const { return size == endless ? 0 : reciprocal(size); }

  CC_DEVICE Value power(Value gap) const { return exponential(gap, size); }
  CC_DEVICE Value slope() const { return size; }

  CC_DEVICE Value logit(Value value) const {
    return size == endless && value != 0 ? value * -least<Value>() : value * size;
  }
};

}  // namespace cc
