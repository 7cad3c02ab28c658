// Fragment that are evenly spaced elements.
#pragma once

#include "fragment.cuh"

namespace cc {

// Evenly spaced elements: up to G whole groups, then what is left of one. A group costs one test,
// so the same code is quick at any count.
template <int G>
struct Grouped {
  static constexpr int group = CC_ELEMENT_GROUP;
  static constexpr int rest_slot = G * group;
  static constexpr int size = rest_slot + group - 1;

  int count;
  int start;
  int step;

  template <class F>
  CC_DEVICE void each(F f) const {
    each_group([&](int g) {
      CC_UNROLL
      for (int i = 0; i < group; ++i) f(g * group + i);
    });
    each_of_rest(f);
  }

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value result) const {
    each_group([&](int g) { result = op(result, tree<group>(g * group, f, op)); });
    each_of_rest([&](int slot) { result = op(result, f(slot)); });
    return result;
  }

  template <class Raw>
  CC_DEVICE auto greatest(const Raw &raw, bool reversed) const {
    return greatest_by_slot(*this, raw, reversed);
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    int found = -1;
    CC_UNROLL
    for (int i = group - 2; i >= 0; --i) {
      if (i < (count & (group - 1)) && test(rest_slot + i)) found = (count & -group) + i;
    }
    CC_UNROLL
    for (int g = G - 1; g >= 0; --g) {
      if (count < (g + 1) * group) continue;
      CC_UNROLL
      for (int slot = g * group + group - 1; slot >= g * group; --slot) {
        found = test(slot) ? slot : found;
      }
    }
    return found < 0 ? nowhere : start + found * step;
  }

 private:
  template <class F>
  CC_DEVICE void each_group(F f) const {
    while_below<G>([&](int g) { return count >= (g + 1) * group; }, f);
  }

  template <class F>
  CC_DEVICE void each_of_rest(F f) const {
    CC_UNROLL
    for (int i = 0; i < group - 1; ++i) {
      if (i < (count & (group - 1))) f(rest_slot + i);
    }
  }
};

template <class Op>
using GroupedFor = Grouped<CC_ELEMENT_GROUPS(sizeof(typename Op::Input), Op::weight)>;

// The elements of Spacing, `stride` apart in memory.
template <class Op, class Spacing, bool InShared = true>
struct GuardedElements : Spacing {
  using T = typename Op::Input;

  template <class U>
  using Raw = Unpacked<Wide<U>, Spacing::size>;

  static constexpr bool is_looped = InShared;

  const T *inputs[Op::inputs] = {};  // the first of the fragment
  int stride = 0;

  template <int I>
  CC_DEVICE Raw<T> input() const {
    return fetch<InShared>(inputs[I], stride);
  }

  template <class U>
  CC_DEVICE Raw<U> gather(const U *row) const {
    return fetch<false>(row + this->start, this->step);
  }

  template <class U, class F>
  CC_DEVICE void store(U *next, F value) const {
    this->each([&](int slot) {
      *next = convert<U>(value(slot));
      next += stride;
    });
  }

 private:
  template <bool IsNear, class U>
  CC_DEVICE Raw<U> fetch(const U *next, int distance) const {
    auto load = [&] {
      const U element = *next;
      next += distance;
      return element;
    };
    Raw<U> raw;
    clear_if<InShared && is_masked<Op>>(raw);
    if constexpr (IsNear) {
      this->each([&](int slot) { raw.at[slot] = widen(load()); });
    } else {
      // No load waits for the one before it to be widened.
      Unpacked<U, Spacing::size> loaded;
      clear_if<InShared>(loaded);
      this->each([&](int slot) { loaded.at[slot] = load(); });
      this->each([&](int slot) { raw.at[slot] = widen(loaded.at[slot]); });
    }
    return raw;
  }
};

}  // namespace cc
