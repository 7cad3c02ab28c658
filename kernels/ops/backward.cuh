// The backward passes of softmax and log-softmax.
#pragma once

#include "logits.cuh"
#include "sum.cuh"

namespace cc {

template <class T, cc_family Family>
struct Backward : Summing<T, Family, Backward<T, Family>> {
  using Value = Wide<T>;
  using Epilogue = Value;  // the row's sum
  using Operation<T, Family>::args;
  static_assert(Operation<T, Family>::inputs == 2, "the catalog must name both inputs");

  template <class Raw>
  struct Values {
    Raw y, dy;
  };

  Value scale;

  CC_DEVICE Backward(const cc_arguments &arguments, int64_t row)
      : Summing<T, Family, Backward>(arguments, row), scale(scale_of<Value>(args.fusion, row)) {
    // Where one element has all the weight the gradient is 0, which infinity would make NaN.
    constexpr Value largest = cudacompat::limits<Value>::max();
    if (fabs(scale) > largest) scale = copysign(largest, scale);
  }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    return Values<decltype(fragment.template input<0>())>{fragment.template input<0>(),
                                                          fragment.template input<1>()};
  }

  template <class Loaded, class F>
  CC_DEVICE Value with_terms(const Loaded &values, F f) const {
    return f([&](int slot) {
      return args.variant.logarithm ? values.dy[slot] : values.y[slot] * values.dy[slot];
    });
  }

  CC_DEVICE void finish(Value, int64_t) const {}
  CC_DEVICE bool writes_rows() const { return true; }
  CC_DEVICE Epilogue epilogue(Value total, Value /*own*/ = 0) const { return total; }

  template <bool Again, class Fragment, class Loaded>
  CC_DEVICE Epilogue settle(const Fragment &, Loaded &, Epilogue total) const {
    return total;
  }

  template <class Loaded>
  CC_DEVICE Value map(const Loaded &values, int slot, Epilogue total) const {
    const Value y = values.y[slot];
    const Value dy = values.dy[slot];
    return scale * (args.variant.logarithm ? dy - exponential(y) * total : y * (dy - total));
  }

  template <class Loaded>
  CC_DEVICE Value map_again(const Loaded &values, int slot, Epilogue total) const {
    return map(values, slot, total);
  }
};

}  // namespace cc
