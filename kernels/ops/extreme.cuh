// Max and min, and the greatest size.
#pragma once

#include "operation.cuh"

namespace cc {

template <class T, cc_family Family>
struct Extreme : Operation<T, Family> {
  using State = Wide<T>;
  using Greater = cudacompat::Max<State>;
  using Operation<T, Family>::Operation;
  using Operation<T, Family>::args;

  template <class Fragment, class Values, class Group>
  CC_DEVICE State reduce(const Fragment &fragment, const Values &values, Group group) const {
    return group.all(
        fragment.greatest(values, Order{args.variant.minimum, args.variant.absolute, true}),
        Greater{});
  }

  template <class States, class Group>
  CC_DEVICE State merge(const States &states, Group group) const {
    return group.all(states.fold([](State x) { return x; }, Greater{}, least<State>()), Greater{});
  }

  struct Running {
    State best = least<State>();

    template <class Fragment, class Values>
    CC_DEVICE void absorb(const Extreme &op, const Fragment &fragment, const Values &values) {
      best = Greater{}(best, op.reduce(fragment, values, Solo{}));
    }

    CC_DEVICE State state(const Extreme &) const { return best; }
  };

  CC_DEVICE void finish(State best, int64_t row) const {
    if (args.variant.absolute && best < 0) best = 0;  // of an empty row
    this->write(oriented(best, Order{args.variant.minimum}), row);
  }
};

}  // namespace cc
