// A row that several blocks share: they meet in their cluster's shared memory, or in the partials.
#pragma once

#include "fragment.cuh"

namespace cc {

CC_DEVICE bool is_clustered(const cc_geometry &geometry) {
  return Cluster::exists && geometry.cluster > 1;
}

// Every thread calls it before cluster_state(), best once its first loads have gone out.
CC_DEVICE void open_cluster(const cc_geometry &geometry) {
  if (is_clustered(geometry)) Cluster::open();
}

// From the state of this block to that of its cluster, through room for a state from each block.
// Without rows to write, only the first warp of the first block gets it.
template <class Op, class State>
CC_DEVICE State cluster_state(const Op &op, State of_block, void *room) {
  const int blocks = op.args.geometry.cluster;
  const int thread = static_cast<int>(threadIdx.x);
  State *const states = static_cast<State *>(room);
  Cluster::await_peers(blocks * int{sizeof(State)});
  if (thread < (Op::elementwise ? blocks : 1))
    Cluster::send(thread, states + Cluster::rank(), of_block);
  if (!Op::elementwise && (Cluster::rank() != 0 || thread >= warp_size)) return of_block;
  Cluster::receive();
  return op.merge(one_of(states, blocks), Warps{});
}

// One thread of each block calls it, to write the row's result or its cluster's part of that.
template <class Op, class State>
CC_DEVICE void finish_slice(const Op &op, State total, int64_t row) {
  const cc_arguments &args = op.args;
  if (is_clustered(args.geometry) && Cluster::rank() != 0) return;
  if (args.geometry.phase == CC_PARTIAL) {
    static_cast<State *>(args.partials)[Cluster::index() * args.rows + row] = total;
  } else {
    op.finish(total, row);
  }
}

}  // namespace cc
