// A row that several blocks share: they meet in their cluster's shared memory, or in the partials.
#pragma once

#include "fragment.cuh"

namespace cc {

CC_DEVICE bool is_clustered(const cc_geometry &geometry) {
  return Cluster::exists && geometry.cluster > 1;
}

// Every thread calls it before the blocks meet, best once its first loads have gone out.
CC_DEVICE void prepare_to_meet(const cc_geometry &geometry) {
  if (is_clustered(geometry)) Cluster::open();
  if (geometry.phase == CC_PARTIAL) let_finish_start();
}

// Each block of the cluster calls send(receivers) to hand `bytes` to that many of the first blocks:
// all if there may be rows to write, else one. Returns whether this thread has waited for them.
template <class Op, class F>
CC_DEVICE bool exchange(const cc_geometry &geometry, int bytes, bool waits, F send) {
  const int receivers = Op::elementwise ? geometry.cluster : 1;
  Cluster::await_peers(geometry.cluster * bytes);
  send(receivers);
  if (!Op::elementwise && (Cluster::rank() != 0 || !waits)) return false;
  Cluster::receive();
  return true;
}

// From this block's state to its cluster's. In a reduction only the first warp of all gets it.
template <class Op, class State>
CC_DEVICE State cluster_state(const Op &op, State of_block) {
  __shared__ uint4 room[CC_MAX_CLUSTER * sizeof(State) / sizeof(uint4)];
  State *const states = reinterpret_cast<State *>(room);
  const int thread = static_cast<int>(threadIdx.x);
  auto send = [&](int receivers) {
    if (thread < receivers) Cluster::send(thread, states + Cluster::rank(), of_block);
  };
  if (!exchange<Op>(op.args.geometry, sizeof(State), thread < warp_size, send)) return of_block;
  const int block = thread % most_warps;
  const bool exists = block < op.args.geometry.cluster;
  return op.merge(OneState<State>{states[exists ? block : 0], exists}, RepeatedLanes{});
}

// One thread of each block calls it, to write the row's result or its cluster's part of that.
template <class Op, class State>
CC_DEVICE void finish_part(const Op &op, State total, int64_t row) {
  const cc_arguments &args = op.args;
  if (is_clustered(args.geometry) && Cluster::rank() != 0) return;
  if (args.geometry.phase == CC_PARTIAL) {
    static_cast<State *>(args.partials)[Cluster::index() * args.rows + row] = total;
  } else {
    op.finish(total, row);
  }
}

// The ways for a traversal of rows to meet a row's other blocks. mailboxes.cuh has a third.
struct InCluster {
  static CC_DEVICE void prepare(const cc_geometry &geometry) { prepare_to_meet(geometry); }
  static CC_DEVICE bool has_peers(const cc_geometry &geometry) { return is_clustered(geometry); }

  template <class Op, class State>
  static CC_DEVICE State total(const Op &op, State of_block) {
    return cluster_state(op, of_block);
  }

  template <class Op, class State>
  static CC_DEVICE void finish(const Op &op, State total, int64_t row) {
    finish_part(op, total, row);
  }
};

struct Alone {
  static CC_DEVICE void prepare(const cc_geometry &) {}
  static CC_DEVICE bool has_peers(const cc_geometry &) { return false; }

  template <class Op, class State>
  static CC_DEVICE State total(const Op &, State of_block) {
    return of_block;
  }

  template <class Op, class State>
  static CC_DEVICE void finish(const Op &op, State total, int64_t row) {
    op.finish(total, row);
  }
};

}  // namespace cc
