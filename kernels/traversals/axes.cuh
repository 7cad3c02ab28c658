// The traversal of a view with any strides. A block takes some rows, with some cells for each, and
// a cell reduces every so many of its row's batches. The cells are dealt to the threads in the
// order of the memory that they read, whichever rows they belong to.
//
// The blocks of a large view all start and end together, while memory is idle. So each instruction
// outside the loop counts, and the warps that have nothing to merge leave at once.
#pragma once

#include "../parts/batches.cuh"
#include "../parts/row_blocks.cuh"

namespace cc {

struct Cell {
  int row, lane;  // within the block
};

// One thread's part: one cell, or with column packs V of them.
template <class Op, cc_axes_kernel Kernel>
struct CellWorker {
  using T = typename Op::Input;
  using State = typename Op::State;
  static constexpr int V = cc_axes_pack(Kernel, sizeof(T)), K = cc_axes_steps(Kernel, sizeof(T));
  static constexpr int count = Kernel == CC_COLUMN_PACKS ? V : 1;

  const cc_axes_arguments &view;
  const cc_geometry &geometry = view.common.geometry;
  const Op op{view.common, 0};
  const int64_t first_row = (geometry.first_group + blockIdx.x) * geometry.width;
  const int rows = static_cast<int>(smaller<int64_t>(geometry.width, geometry.inner - first_row));
  Cell own;
  int unbroken;  // cells from that one to the end of its run, or with runs of 1, to the last row
  typename Op::Running running[count];

  explicit CC_DEVICE CellWorker(const cc_axes_arguments &arguments) : view(arguments) {
    const cc_cells &cells = view.cells;
    const int number = static_cast<int>(threadIdx.x) * count;
    const int runs = divide(number, cells.by_run), layer = divide(runs, cells.by_width);
    own = {runs - layer * geometry.width, number - (runs - layer) * cells.run};
    unbroken = cells.run > 1 ? (runs + 1) * cells.run - number : geometry.width - own.row;
  }

  CC_DEVICE bool has_cells() const { return own.lane < geometry.lanes && own.row < rows; }

  CC_DEVICE Place place_of_row(int row) const { return place_of(view, view.kept, first_row + row); }

  // A pack goes on to the next row, or to the next lane, at most once.
  CC_DEVICE Cell cell(int which) const {
    const int breaks = which > 0 && which >= unbroken;
    if (view.cells.run > 1) return {own.row + breaks, own.lane + which - breaks * view.cells.run};
    return {own.row + which - breaks * geometry.width, own.lane + breaks};
  }

  CC_DEVICE void reduce(const T *row) {
    CC_NO_UNROLL
    for (int64_t batch = static_cast<int>(blockIdx.y) * geometry.lanes + own.lane;
         batch < view.batches.count; batch += geometry.row_threads) {
      const Place place = place_of(view, view.reduced, batch);
      // Unless it sees that there is a first step, nvcc holds that load back behind a branch.
      reduce_batch(row + place.offset, max(view.batches.steps - place.is_short, 1), place.number);
    }
  }

  // For rows that one thread, or one group of lanes, has all of. Neighbours in a pack are then
  // neighbours in the fastest kept dimension.
  CC_DEVICE void finish_own(State first, int64_t row) const {
    const int64_t weight =
        view.kept.wide_count != 0 ? view.wide[0].weight : view.kept.narrow[0].weight;
    CC_UNROLL
    for (int which = 0; which < count; ++which)
      finish_part(op, which == 0 ? first : running[which].state(op), row + which * weight);
  }

  // Merges each row's `groups` states, and then those of the cluster, whose blocks have one row.
  CC_DEVICE void finish_shared(const State *states, int groups) const {
    const int lanes = 1 << view.cells.merge_shift;
    const int thread = static_cast<int>(threadIdx.x), member = thread & (lanes - 1);
    const int end = is_clustered(geometry) ? view.common.block_x : rows * lanes;
    CC_NO_UNROLL
    for (int task = thread; (task & -warp_size) < end; task += view.common.block_x) {
      const int row = task >> view.cells.merge_shift;
      State total = op.merge(
          ManyStates<State>{states + row, view.cells.pitch, member, lanes, row < rows ? groups : 0},
          Lanes{lanes});
      if (count == 1 && is_clustered(geometry)) total = cluster_state(op, total);
      if (member == 0 && row < rows) finish_part(op, total, place_of_row(row).number);
    }
  }

 private:
  CC_DEVICE void reduce_batch(const T *from, int steps, int64_t origin) {
    const cc_batches &batches = view.batches;
    if constexpr (Kernel == CC_SINGLES) {
      absorb(0,
             Stepped<Singles<T, K>>{{{steps, 0, 1}, from, batches.bytes}, origin, batches.weight});
    } else if constexpr (Kernel == CC_ROW_PACKS) {
      absorb(0, RowBatch<Op, V, K>(view, from, steps, origin));
    } else {
      Pack<T, V> packs[1][K];
      load_batch<K>(from, batches.bytes, steps, packs[0]);
      CC_UNROLL
      for (int which = 0; which < V; ++which) {
        const int64_t ahead = (cell(which).lane - own.lane) * batches.first_weight;
        absorb(which, Stepped<ColumnFragment<T, V, K, 1, 1>>{
                          {{steps, 0, 1}, packs, which}, origin + ahead, batches.weight});
      }
    }
  }

  template <class Fragment>
  CC_DEVICE void absorb(int which, const Fragment &fragment) {
    auto values = op.load(fragment);
    running[which].absorb(op, fragment, values);
  }
};

template <class Op, cc_axes_kernel Kernel>
CC_KERNEL(Op::block_limit, Op::registers)
axes(const cc_axes_arguments view) {
  using State = typename Op::State;
  using Worker = CellWorker<Op, Kernel>;
  const cc_geometry &geometry = view.common.geometry;
  prepare_to_meet(geometry);
  Worker worker(view);
  int64_t row_number = 0;
  if (worker.has_cells()) {
    const Place place = worker.place_of_row(worker.own.row);
    const auto *const row = static_cast<const typename Op::Input *>(view.common.in) + place.offset;
    row_number = place.number;
    worker.reduce(row);
  }

  const int shift = Worker::count == 1 ? view.cells.group_shift : 0;
  const bool leads_group = worker.has_cells() && (worker.own.lane & ((1 << shift) - 1)) == 0;
  State first = worker.running[0].state(worker.op);
  if (shift > 0) first = worker.op.merge(OneState<State>{first, true}, Lanes{1 << shift});
  if (view.cells.pitch == 0) {
    if (leads_group) worker.finish_own(first, row_number);
    return;
  }

  State *const states = reinterpret_cast<State *>(dynamic_shared());
  CC_UNROLL
  for (int which = 0; which < Worker::count; ++which) {
    const Cell cell = worker.cell(which);
    if (leads_group) {
      states[(cell.lane >> shift) * view.cells.pitch + cell.row] =
          which == 0 ? first : worker.running[which].state(worker.op);
    }
  }
  __syncthreads();
  worker.finish_shared(states, geometry.lanes >> shift);
}

}  // namespace cc
