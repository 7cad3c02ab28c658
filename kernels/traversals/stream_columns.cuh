// The traversal of a long strided axis. A block takes some neighbouring columns, and `lanes` steps
// of the axis at a time, so that its threads read neighbouring elements even when `inner` is small.
#pragma once

#include "../parts/row_blocks.cuh"
#include "../parts/row_map.cuh"

namespace cc {

// Column `which` of K packs that are already in registers.
template <class T, int V, int K, int Sure, int Inputs>
struct ColumnFragment : Spaced<K, Sure> {
  struct Raw {
    const Pack<T, V> *packs;
    int which;
    CC_DEVICE Wide<T> operator[](int slot) const { return packs[slot][which]; }
  };

  static constexpr bool is_looped = true;

  const Pack<T, V> (*packs)[K];
  int which;

  template <int I>
  CC_DEVICE Raw input() const {
    return {packs[I], which};
  }
};

template <class T, int V, int K, int Sure, int Inputs>
inline constexpr bool may_be_masked<ColumnFragment<T, V, K, Sure, Inputs>> = false;

// One thread's part in a block's columns: V neighbouring elements of K steps at a time.
template <class Op, int V, int K>
struct ColumnWorker {
  using T = typename Op::Input;
  using State = typename Op::State;
  static_assert(V == 1 || !Op::has_targets, "a thread's columns share one operation");

  const cc_arguments &args;
  const cc_geometry &geometry;
  const Slabs slabs;
  const Op op;
  const int step;  // positions between this thread's elements
  int64_t offset;  // of its first element in the tensor
  int64_t count;   // of its steps

  explicit CC_DEVICE ColumnWorker(const cc_arguments &arguments)
      : args(arguments),
        geometry(args.geometry),
        slabs(args),
        op(args, slabs.first_row + (Op::has_targets ? smaller(column(0), slabs.columns - 1) : 0)),
        step(geometry.row_threads) {
    offset = slabs.first_element + position(0) * geometry.inner + column(0);
    const bool has_work = lane(0) < geometry.lanes && column(0) < slabs.columns;
    count = has_work ? divide(args.axis - position(0) + step - 1, geometry.by_row_threads) : 0;
  }

  CC_DEVICE int lane(int which) const {
    return divide(static_cast<int>(threadIdx.x) * V + which, geometry.by_width);
  }
  CC_DEVICE int column(int which) const {
    return static_cast<int>(threadIdx.x) * V + which - lane(which) * geometry.width;
  }
  CC_DEVICE int position(int which) const {
    return static_cast<int>(blockIdx.y) * geometry.lanes + lane(which);
  }

  // Shared memory holds the copy of the input, then for each column its total, its parts, the parts
  // of the cluster's blocks, and each lane's state.
  CC_DEVICE T *shared_copy(int input) const {
    const int before = input * geometry.input_bytes;
    return reinterpret_cast<T *>(dynamic_shared() + before) + threadIdx.x * V;
  }
  CC_DEVICE State *totals() const {
    return reinterpret_cast<State *>(dynamic_shared() + Op::inputs * geometry.input_bytes);
  }
  CC_DEVICE State *of_parts() const { return totals() + geometry.width; }
  CC_DEVICE State *of_blocks() const { return of_parts() + geometry.parts * geometry.width; }
  CC_DEVICE State *of_lanes() const {
    return of_blocks() + geometry.cluster * geometry.parts * geometry.width;
  }

  // In a reduction, a thread that has whole columns has nothing to merge.
  CC_DEVICE bool is_alone() const { return !Op::elementwise && step == 1 && args.axis > 0; }

  CC_DEVICE bool has_shared_copy() const { return Op::elementwise && geometry.input_bytes != 0; }

  CC_DEVICE void fill_shared_copy() const {
    CC_UNROLL
    for (int input = 0; input < Op::inputs; ++input) {
      const T *from = static_cast<const T *>(input_of(args, input)) + offset;
      T *to = shared_copy(input);
      for (int k = 0; k < static_cast<int>(count); ++k) {
        copy_pack_async<V>(to + k * args.block_x * V, from + k * (step * geometry.inner));
      }
    }
    await_copies();
  }

  // Loads the K steps from `base` on, and calls f(column_of), where column_of(which) is a column.
  template <class F>
  CC_DEVICE void with_batch(int64_t base, F f) const {
    if (count - base >= K) {
      with_steps<K>(base, K, f);
    } else {
      with_steps<0>(base, static_cast<int>(count - base), f);
    }
  }

  CC_DEVICE void reduce_input() const {
    typename Op::Running running[V];
    CC_NO_UNROLL
    for (int64_t base = 0; base < count; base += K) {
      with_batch(base, [&](auto column_of) {
        CC_UNROLL
        for (int which = 0; which < V; ++which) {
          const auto fragment = column_of(which);
          auto values = op.load(fragment);
          running[which].absorb(op, fragment, values);
        }
      });
    }
    if (is_alone()) {
      CC_UNROLL
      for (int which = 0; which < V; ++which) {
        if (count != 0) op.finish(running[which].state(op), slabs.first_row + column(0) + which);
      }
      return;
    }
    if (lane(0) >= geometry.lanes) return;
    CC_UNROLL
    for (int which = 0; which < V; ++which) {
      of_lanes()[lane(which) * geometry.pitch + column(which)] = running[which].state(op);
    }
  }

  // Merges each column of `count` x columns states into `parts` states, which go to `merged`. Few
  // columns take several parts, to give every warp work.
  CC_DEVICE void merge_columns(const State *states, int64_t pitch, int count, int parts,
                               State *merged) const {
    const int lanes = geometry.merge_lanes;
    const int thread = static_cast<int>(threadIdx.x);
    const int groups = divide(args.block_x, geometry.by_merge_lanes);
    const int group = divide(thread, geometry.by_merge_lanes);
    const int member = thread & (lanes - 1);
    CC_NO_UNROLL
    for (int task = group; task - group < parts * geometry.width; task += groups) {
      const int part = divide(task, geometry.by_width);
      const int c = task - part * geometry.width;
      const bool is_real = part < parts && c < slabs.columns;
      const State total = op.merge(ManyStates<State>{states + c, pitch, part * lanes + member,
                                                     parts * lanes, is_real ? count : 0},
                                   Lanes{lanes});
      if (is_real && member == 0) merged[task] = total;
    }
    __syncthreads();
  }

  // Hands this block's parts to the cluster. False if this block has no more to do.
  CC_DEVICE bool exchange_parts() const {
    const int count = geometry.parts * geometry.width;
    return exchange<Op>(geometry, count * int{sizeof(State)}, true, [&](int receivers) {
      for (int i = static_cast<int>(threadIdx.x); i < count; i += args.block_x) {
        for (int peer = 0; peer < receivers; ++peer)
          Cluster::send(peer, of_blocks() + Cluster::rank() * count + i, of_parts()[i]);
      }
    });
  }

  CC_DEVICE void write_rows() const {
    if (count == 0) return;

    typename Op::Epilogue epilogues[V];
    CC_UNROLL
    for (int which = 0; which < V; ++which) {
      epilogues[which] = op.epilogue(totals()[column(which)]);
    }
    // Backwards, since the cache still holds what the first pass read last.
    CC_NO_UNROLL
    for (int64_t base = (count - 1) / K * K; base >= 0; base -= K) {
      with_batch(base, [&](auto column_of) {
        decltype(op.load(column_of(0))) values[V];
        CC_UNROLL
        for (int which = 0; which < V; ++which) values[which] = op.load(column_of(which));
        using Output = typename Op::Output;
        const int64_t distance = step * geometry.inner;
        Output *out = static_cast<Output *>(args.out) + offset + base * distance;
        auto store = [&](auto result) {
          column_of(0).each([&](int k) {
            Pack<Output, V>::of([&](int which) { return result(which, k); }).store(out);
            out += distance;
          });
        };
        store_columns(column_of(0), values, epilogues, store);
      });
    }
  }

 private:
  // Inside a generic lambda, nvcc 12.0 would compile both branches.
  template <class Column, class Values, class Epilogue, class Store>
  CC_DEVICE void store_columns(const Column &first, Values (&values)[V],
                               const Epilogue (&epilogues)[V], Store store) const {
    if constexpr (Op::has_targets) {
      op.store_gradient(first, values[0], epilogues[0],
                        [&](auto result) { store([&](int, int k) { return result(k); }); });
    } else {
      store([&](int which, int k) { return op.map_again(values[which], k, epilogues[which]); });
    }
  }

  template <int Sure, class F>
  CC_DEVICE void with_steps(int64_t base, int steps, F &f) const {
    const int64_t distance = has_shared_copy() ? int64_t{args.block_x} * V : step * geometry.inner;
    Pack<T, V> packs[Op::inputs][K];
    CC_UNROLL
    for (int input = 0; input < Op::inputs; ++input) {
      const T *from = has_shared_copy() ? shared_copy(input)
                                        : static_cast<const T *>(input_of(args, input)) + offset;
      from += base * distance;
      CC_UNROLL
      for (int k = 0; k < K; ++k, from += distance) {
        if (k < Sure || k < steps) packs[input][k] = Pack<T, V>::load(from);
      }
    }
    f([&](int which) {
      return ColumnFragment<T, V, K, Sure, Op::inputs>{
          {steps, position(which) + base * step, step}, packs, which};
    });
  }
};

template <class Op, int V, int K>
CC_KERNEL(Op::block_limit, Op::registers)
stream_columns(const cc_arguments args) {
  using State = typename Op::State;
  const cc_geometry &geometry = args.geometry;
  prepare_to_meet(geometry);
  const ColumnWorker<Op, V, K> worker(args);
  State *const partials = static_cast<State *>(args.partials);

  const bool is_resuming = geometry.phase == CC_FINISH;
  if (is_resuming) {
    await_partials();
  } else {
    if (worker.has_shared_copy()) worker.fill_shared_copy();
    worker.reduce_input();
    if (worker.is_alone()) return;
    __syncthreads();
  }
  const int parts = geometry.cluster * geometry.parts;
  worker.merge_columns(is_resuming ? partials + worker.slabs.first_row : worker.of_lanes(),
                       is_resuming ? args.rows : geometry.pitch,
                       is_resuming ? geometry.splits : geometry.lanes, geometry.parts,
                       parts > 1 ? worker.of_parts() : worker.totals());
  if (is_clustered(geometry) && !worker.exchange_parts()) return;
  if (parts > 1)
    worker.merge_columns(is_clustered(geometry) ? worker.of_blocks() : worker.of_parts(),
                         geometry.width, parts, 1, worker.totals());

  if constexpr (Op::elementwise) {
    if (geometry.phase != CC_PARTIAL && worker.op.writes_rows()) return worker.write_rows();
  }
  for (int c = static_cast<int>(threadIdx.x); c < worker.slabs.columns; c += args.block_x) {
    finish_part(worker.op, worker.totals()[c], worker.slabs.first_row + c);
  }
}

}  // namespace cc
