// The traversal with the fewest steps, for rows that take each thread a few accesses. A small
// problem waits on its longest chain of instructions, to which a branch adds as much as ten
// others. So the loads go out first, and the branches are taken while they are under way.
#pragma once

#include "../parts/clamped.cuh"
#include "../parts/row_blocks.cuh"

namespace cc {

// Calls f(lanes) in a copy for each number of lanes, whose shuffles have no branch between them.
template <int Width = warp_size, class F>
CC_DEVICE void with_fixed_lanes(int lanes, F f) {
  if constexpr (Width == 1) {
    f(Solo{});
  } else if ((lanes & Width) != 0) {  // `==` would become a table of jumps, which is slow
    f(FixedLanes<Width>{});
  } else {
    with_fixed_lanes<Width / 2>(lanes, f);
  }
}

// A block is lanes x rows threads, and one grid takes every row. Teams past the end repeat the
// last row if it is in their warp, for the sake of its shuffles.
struct LeanRow {
  cc_arguments &args;
  const int wanted = static_cast<int>(blockIdx.x * args.block_y + threadIdx.y);
  const int index = smaller(wanted, args.numbering.rows - 1);

  explicit CC_DEVICE LeanRow(cc_arguments &arguments) : args(arguments) {
    args.axis = args.numbering.axis;  // which is nearer, and known to be small
  }

  // Of the whole warp. It puts the loads before it ahead of every store, and of the reading of the
  // options, which takes a while.
  CC_DEVICE bool has_work() const {
    cudacompat::sync_warp();
    return cudacompat::any(wanted == index);
  }

  // Copies of the code go where they gain the most for their size.
  template <class Op, class Fragment>
  CC_DEVICE void run_in_warp(const Op &op, const Fragment &fragment) const {
    decltype(op.load(fragment)) values;
    typename Op::State total;
    auto reduce = [&](auto lanes) {
      values = op.load(fragment);
      total = op.reduce(fragment, values, lanes);
    };
    if constexpr (Op::elementwise && Fragment::accesses == 1) {
      if (!args.variant.logarithm && op.writes_rows()) {
        args.variant = {};  // so that the compiler knows
        return with_fixed_lanes(args.block_x, [&](auto lanes) {
          reduce(lanes);
          store_results(op, fragment, values, op.epilogue(total), args.out);
        });
      }
    }
    if constexpr (Op::weight != CC_HEAVY && Fragment::size <= 8) {
      with_fixed_lanes(args.block_x, reduce);
    } else {
      reduce(Lanes{args.block_x});
    }
    if constexpr (Op::elementwise) {
      if (op.writes_rows())
        return store_results(op, fragment, values, op.epilogue(total), args.out);
    }
    if (threadIdx.x == 0) op.finish(total, index);
  }

  template <class Op, class Fragment>
  CC_DEVICE void run_in_blocks(const Op &op, const Fragment &fragment) const {
    const bool has_peers = is_clustered(args.geometry);
    open_cluster(args.geometry);
    if (args.geometry.phase == CC_PARTIAL) let_finish_start();
    auto values = op.load(fragment);
    const auto own = op.reduce(fragment, values, WholeBlock(args.block_x));
    const auto total =
        has_peers ? cluster_state(op, own, dynamic_shared() + CC_LEAN_STATES_OFFSET) : own;
    if constexpr (Op::elementwise) {
      if (op.writes_rows()) {
        const auto epilogue = has_peers ? op.epilogue(total, own) : op.epilogue(total);
        return store_results(op, fragment, values, epilogue, args.out);
      }
    }
    if (threadIdx.x == 0) finish_slice(op, total, index);
  }
};

template <class Op, int V, int P>
CC_KERNEL(block_limit<Op>, register_limit<Op>)
lean(cc_arguments args) {
  const LeanRow row(args);
  Clamped<Op, V, P> fragment(args, row.index);
  fragment.load(args);
  if (!row.has_work()) return;
  if constexpr (is_masked<Op>) Op::prefetch_mask(args, row.index, fragment.position(0));
  const Op op(args, row.index);
  if (args.block_x > warp_size) return row.run_in_blocks(op, fragment);
  row.run_in_warp(op, fragment);
}

// Short rows under a causal limit or lengths.
template <class Op>
CC_KERNEL(block_limit<Op>, register_limit<Op>)
lean_cut(cc_arguments args) {
  const LeanRow row(args);
  CutPack<Op> fragment(args, row.index);
  // Memory can be at work while the limit is worked out.
  prefetch(fragment.start(args));
  if (!row.has_work()) return;
  const Op op(args, row.index);
  fragment.load(op);
  cudacompat::sync_warp();
  row.run_in_warp(op, fragment);
}

}  // namespace cc
