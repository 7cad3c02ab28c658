// The traversal of a view with any strides. A block takes some rows, with some cells for each, and
// a cell reduces every so many of its row's batches. The cells are dealt to the threads in the
// order of the memory that they read, whichever rows they belong to.
//
// The blocks of a large view often start and end together, while memory is idle. So each
// instruction outside the loop counts, and the warps that have nothing to merge leave at once.
#pragma once

#include "../parts/batches.cuh"
#include "../parts/row_blocks.cuh"

namespace cc {

// As Lanes, in half the code.
struct LoopedLanes {
  int width;

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    if constexpr (sizeof(Value) == 4) {
      if (width == warp_size) return cudacompat::warp_reduce(value, op);
    }
    CC_NO_UNROLL
    for (int step = 1; step < width; step *= 2)
      value = op(value, cudacompat::shuffle_xor(value, step));
    return value;
  }
};

struct Cell {
  int row, lane;  // within the block
};

// One thread's part: one cell, or with column packs V of them.
template <class Op, cc_axes_kernel Kernel>
class CellWorker {
  using T = typename Op::Input;
  using State = typename Op::State;
  static constexpr int V = cc_axes_pack(Kernel), K = cc_axes_steps(Kernel, sizeof(T));
  static constexpr int count = Kernel == CC_COLUMN_PACKS ? V : 1;

 public:
  explicit CC_DEVICE CellWorker(const cc_axes_arguments &arguments) : view(arguments) {
    const int number = static_cast<int>(threadIdx.x) * count;
    const int runs = divide(number, cells.by_run), layer = divide(runs, cells.by_width);
    own = {runs - layer * geometry.width, number - (runs - layer) * cells.run};
    unbroken = cells.run > 1 ? (runs + 1) * cells.run - number : geometry.width - own.row;
  }

  // Leaves the states of its cells, or of their group in the warp.
  CC_DEVICE void reduce() {
    typename Op::Running running[count];
    if (has_cells()) {
      const Place row = place_of(view, view.kept, first_row + own.row);
      const T *const start = static_cast<const T *>(view.common.in) + row.offset;
      row_number = row.number;
      CC_NO_UNROLL
      for (int64_t batch = static_cast<int>(blockIdx.y) * geometry.lanes + own.lane;
           batch < batches.count; batch += geometry.row_threads) {
        const Place place = place_of(view, view.reduced, batch);
        // Unless it sees that there is a first step, nvcc holds that load back behind a branch.
        reduce_batch(running, start + place.offset, max(batches.steps - place.is_short, 1),
                     place.number);
      }
    }
    CC_UNROLL
    for (int which = 0; which < count; ++which) states[which] = running[which].state(op);
    if (shift > 0) states[0] = op.merge(OneState<State>{states[0], true}, LoopedLanes{1 << shift});
  }

  // For rows that one thread, or one group, has all of.
  CC_DEVICE void finish_own() {
    if (!leads_group()) return;
    CC_NO_UNROLL
    for (int which = 0; which < count; ++which) {
      finish_part(op, states[0], row_number + which * cells.row_weight);
      CC_UNROLL
      for (int i = 1; i < count; ++i) states[i - 1] = states[i];
    }
  }

  // Merges each row's groups, and then the blocks of a cluster, which have one row.
  CC_DEVICE void finish_shared() const {
    if (count == 1 && is_clustered(geometry)) Cluster::open();
    State *const groups = reinterpret_cast<State *>(dynamic_shared());
    int64_t *const numbers = reinterpret_cast<int64_t *>(dynamic_shared() + cells.state_bytes);
    if (leads_group()) {
      CC_UNROLL
      for (int which = 0; which < count; ++which) {
        const Cell at = cell(which);
        groups[(at.lane >> shift) * cells.pitch + at.row] = states[which];
        if (at.lane == 0) numbers[at.row] = row_number + (at.row - own.row) * cells.row_weight;
      }
    }
    __syncthreads();

    const int lanes = 1 << cells.merge_shift;
    const int thread = static_cast<int>(threadIdx.x), member = thread & (lanes - 1);
    const int end = is_clustered(geometry) ? view.common.block_x : rows * lanes;
    CC_NO_UNROLL
    for (int task = thread; (task & -warp_size) < end; task += view.common.block_x) {
      const int row = task >> cells.merge_shift, length = row < rows ? geometry.lanes >> shift : 0;
      State total = op.merge(ManyStates<State>{groups + row, cells.pitch, member, lanes, length},
                             LoopedLanes{lanes});
      if (count == 1 && is_clustered(geometry)) total = cluster_state(op, total);
      if (member == 0 && row < rows) finish_part(op, total, numbers[row]);
    }
  }

 private:
  CC_DEVICE bool has_cells() const { return own.lane < geometry.lanes && own.row < rows; }
  CC_DEVICE bool leads_group() const { return has_cells() && (own.lane & ((1 << shift) - 1)) == 0; }

  // A pack goes on to the next row, or to the next lane, at most once. It stays within the fastest
  // dimension of each kind.
  CC_DEVICE Cell cell(int which) const {
    const int breaks = which > 0 && which >= unbroken;
    if (cells.run > 1) return {own.row + breaks, own.lane + which - breaks * cells.run};
    return {own.row + which - breaks * geometry.width, own.lane + breaks};
  }

  CC_DEVICE void reduce_batch(typename Op::Running *running, const T *from, int steps,
                              int64_t origin) const {
    auto absorb = [&](int which, const auto &fragment) {
      auto values = op.load(fragment);
      running[which].absorb(op, fragment, values);
    };
    if constexpr (Kernel == CC_SINGLES) {
      absorb(0,
             Stepped<Singles<T, K>>{{{steps, 0, 1}, from, batches.bytes}, origin, batches.weight});
    } else if constexpr (count == 1) {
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

  const cc_axes_arguments &view;
  const cc_geometry &geometry = view.common.geometry;
  const cc_cells &cells = view.cells;
  const cc_batches &batches = view.batches;
  const Op op{view.common, 0};
  const int64_t first_row = (geometry.first_group + blockIdx.x) * geometry.width;
  const int rows = static_cast<int>(smaller<int64_t>(geometry.width, geometry.inner - first_row));
  const int shift = count == 1 ? cells.group_shift : 0;
  Cell own;
  int unbroken;  // cells from that one to the end of its run, or with runs of 1, to the last row
  int64_t row_number = 0;
  State states[count];
};

template <class Op, cc_axes_kernel Kernel>
CC_KERNEL(Op::block_limit, Op::registers)
axes(const cc_axes_arguments view) {
  // Not prepare_to_meet(): its branch would delay the first loads.
  if (view.common.geometry.phase == CC_PARTIAL) let_finish_start();
  CellWorker<Op, Kernel> worker(view);
  worker.reduce();
  view.cells.pitch == 0 ? worker.finish_own() : worker.finish_shared();
}

}  // namespace cc
