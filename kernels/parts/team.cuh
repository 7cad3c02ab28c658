// The threads that share a row: a few lanes, a few warps, or a cluster of blocks.
#pragma once

#include "row_blocks.cuh"

namespace cc {

// A block is lanes x rows threads. Index is wide enough for the number of rows.
template <class Op, class Index>
struct Team {
  using State = typename Op::State;

  const cc_arguments &args;
  const cc_geometry &geometry;
  const int row_in_block;
  const int lane;
  const int member;  // among the lanes of all the row's blocks
  const Index wanted;
  const bool is_real;  // the last block may have more teams than rows
  const Index index;
  const Op op;

  explicit CC_DEVICE Team(const cc_arguments &arguments)
      : args(arguments),
        geometry(args.geometry),
        row_in_block(static_cast<int>(threadIdx.y)),
        lane(static_cast<int>(threadIdx.x)),
        member(static_cast<int>(blockIdx.y * args.block_x) + lane),
        wanted((static_cast<Index>(geometry.first_group) + static_cast<Index>(blockIdx.x)) *
                   static_cast<Index>(args.block_y) +
               row_in_block),
        is_real(sizeof(Index) > sizeof(int) ? wanted < args.rows : wanted < args.numbering.rows),
        index(is_real ? static_cast<Index>(Op::row_at(args, wanted)) : 0),
        op(args, index) {}

  CC_DEVICE int64_t length() const { return is_real ? op.length() : 0; }

  CC_DEVICE Lanes lanes() const { return {smaller<int>(args.block_x, +warp_size)}; }

  // From the state of this warp's lanes to that of the team, as far as one cluster reaches.
  // Without rows to write, only the first lane of the first block gets it.
  CC_DEVICE State widen_state(State state, int shared_copy_bytes = 0) const {
    State *const of_row = reinterpret_cast<State *>(dynamic_shared() + shared_copy_bytes) +
                          row_in_block * geometry.warps;
    if (geometry.warps > 1) {
      if (threadIdx.x % warp_size == 0) of_row[threadIdx.x / warp_size] = state;
      __syncthreads();
      if (Op::elementwise || lane < warp_size)
        state = op.merge(one_of(of_row, geometry.warps), Warps{});
    }
    return is_clustered(geometry) ? cluster_state(op, state, of_row + geometry.warps) : state;
  }

  // For a row that `places` and those of the other members cover. If there are rows to write,
  // output() says where the places are in them.
  template <class Fragment, class F>
  CC_DEVICE void run_held(const Fragment &fragment, F output) const {
    auto values = op.load(fragment);
    open_cluster(geometry);
    if (!Op::elementwise && geometry.phase == CC_PARTIAL) let_finish_start();
    const State own = op.reduce(fragment, values, lanes());
    const State total = widen_state(own);
    if constexpr (Op::elementwise) {
      if (op.writes_rows())
        return store_results(op, fragment, values, op.epilogue(total, own), output());
    }
    finish(total);
  }

  // Writes the row's result, or this cluster's part of it.
  CC_DEVICE void finish(State total) const {
    if (is_real && lane == 0) finish_slice(op, total, index);
  }
};

}  // namespace cc
