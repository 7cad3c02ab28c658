// A thread's V columns of 1 to K evenly spaced steps, in global memory. The slots past its end
// repeat the last step, so that no load needs a test.
#pragma once

#include "../stream_columns.cuh"
#include "rows.cuh"

namespace cc {

template <class Op, int V, int K, class Distance>
class Batch {
  using T = typename Op::Input;

  struct Column : ColumnFragment<T, V, K, K, Op::inputs> {
    template <class F, class Combine, class Value>
    CC_DEVICE Value fold(F f, Combine combine, Value /*identity*/) const {
      Value result = f(0);
      CC_UNROLL
      for (int slot = 1; slot < K; ++slot) {
        const Value term = f(slot);
        if (slot < this->count) result = combine(result, term);
      }
      return result;
    }
  };

 public:
  // Starts the loads. `first` and `distance` count the tensor's elements.
  CC_DEVICE Batch(const cc_arguments &args, int64_t first_, Distance distance_, int count_)
      : first(first_), distance(distance_), count(count_) {
    CC_UNROLL
    for (int input = 0; input < Op::inputs; ++input) {
      const T *const start = static_cast<const T *>(input_of(args, input)) + first;
      CC_UNROLL
      for (int k = 0; k < K; ++k) {
        const auto step = static_cast<unsigned>(k == 0 ? 0 : min(k, count - 1));
        packs[input][k] = Pack<T, V>::load(
            run_of<const T>(start, step, static_cast<Distance>(distance * int{sizeof(T)})));
      }
    }
    asm volatile("" ::: "memory");  // or the last loads would wait until the first are used
  }

  // The steps are neighbours, from `position` of their row.
  CC_DEVICE void absorb_into(typename Op::Running (&running)[V], const Op &op,
                             int64_t position) const {
    CC_UNROLL
    for (int v = 0; v < V; ++v) {
      auto values = op.load(column(v, position));
      running[v].absorb(op, column(v, position), values);
    }
  }

  template <class State>
  CC_DEVICE void write(const Op &op, const State *totals) const {
    using Output = typename Op::Output;
    typename Op::Epilogue epilogues[V];
    decltype(op.load(column(0, 0))) values[V];
    CC_UNROLL
    for (int v = 0; v < V; ++v) {
      epilogues[v] = op.epilogue(totals[v]);
      values[v] = op.load(column(v, 0));
    }
    Output *const to = static_cast<Output *>(op.args.out) + first;
    CC_UNROLL
    for (int k = 0; k < K; ++k) {
      const auto results =
          Pack<Output, V>::of([&](int v) { return op.map_again(values[v], k, epilogues[v]); });
      if (k < count) results.store(to + k * distance);
    }
  }

 private:
  CC_DEVICE Column column(int which, int64_t position) const {
    return {{{count, position, 1}, packs, which}};
  }

  int64_t first;
  Distance distance;
  int count;
  Pack<T, V> packs[Op::inputs][K];
};

}  // namespace cc
