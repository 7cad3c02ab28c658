// Fragments of evenly spaced single elements, whose empty slots are skipped.
#pragma once

#include "row_map.cuh"

namespace cc {

// Up to N evenly spaced elements: whole groups, then what is left of one. A group costs one test,
// so the same code is quick at any count.
template <int N>
struct Grouped {
  static constexpr int group = CC_ELEMENT_GROUP;
  static constexpr int G = N / group, rest_slot = G * group, size = N;

  int count;
  int start;
  int step;

  CC_DEVICE int position(int slot) const {
    return start + (slot < rest_slot ? slot : (count & -group) + slot - rest_slot) * step;
  }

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
  CC_DEVICE auto greatest(const Raw &raw, Order order) const {
    return greatest_by_slot(*this, raw, order);
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    int found = -1;
    CC_UNROLL
    for (int i = group - 2; i >= 0; --i) {
      if (i < (count & (group - 1)) && test(rest_slot + i)) found = rest_slot + i;
    }
    CC_UNROLL
    for (int g = G - 1; g >= 0; --g) {
      if (count < (g + 1) * group) continue;
      CC_UNROLL
      for (int slot = g * group + group - 1; slot >= g * group; --slot) {
        found = test(slot) ? slot : found;
      }
    }
    return found < 0 ? nowhere : position(found);
  }

  CC_DEVICE int slot_at(int wanted) const { return slot_by_slot(*this, wanted); }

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
    clear_if<InShared && Op::masks>(raw);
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

// Straight from the tensor, at any stride. Where a thread has a column to itself, its accesses are
// coalesced.
template <class Op, int N>
struct ElementLoader {
  static constexpr bool is_clamped = false;
  static constexpr int registers = sizeof(typename Op::Input) == 8 ? Op::registers
                                   : Op::masks                     ? 64
                                   : Op::weight == CC_MEDIUM       ? 56
                                                                   : Op::registers;

  const RowMap<Op, int> &row;
  const int threads = row.args.geometry.row_threads, inner = row.args.numbering.inner;

  explicit CC_DEVICE ElementLoader(const RowMap<Op, int> &map) : row(map) {}

  CC_DEVICE auto fragment(const Op &op) const {
    const int left = static_cast<int>(row.length(op)) - row.member;
    const int count = divide(left + threads - 1, row.args.geometry.by_row_threads);
    GuardedElements<Op, Grouped<N>, false> result{{count, row.member, threads}};
    result.stride = threads * inner;
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i)
      result.inputs[i] = row.template input<true>(i) + int{row.member * inner};
    return result;
  }

  CC_DEVICE auto output() const { return row.template output<true>() + int{row.member * inner}; }

  template <class Fragment>
  CC_DEVICE void fill_rest(const Op &op, const Fragment &fragment) const {
    for (int i = fragment.count * threads; i < row.args.axis - row.member; i += threads) {
      output()[int{i * inner}] = convert<typename Op::Output>(op.filler());
    }
  }
};

}  // namespace cc
