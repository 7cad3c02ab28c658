// How the lanes of a block share a tile of wide rows: each walks an equal part of the tile's own
// path, and the rows that several lanes have met are merged afterwards.
#pragma once

#include "rows.cuh"

namespace cc {

// Counted from a tile's start.
struct alignas(8) Point {
  int row, position;
};

// Where a lane starts in a tile. It never cuts a row within its first `batch` steps, which cost as
// much as none.
CC_DEVICE Point start_of_lane(int lane, const cc_lanes &lanes, const int *offsets, int rows,
                              int steps, int batch) {
  const int weight = batch / 2 + 1;  // of a row: what its last batch lacks
  const int wanted = lane * divide(rows * weight + steps + lanes.count - 1, lanes.by_count);
  int row = 0;
  CC_NO_UNROLL
  for (int step = 1 << (31 - __clz(rows)); step > 0; step /= 2) {
    const int next = smaller(row + step, rows);
    if (next * weight + offsets[next] <= wanted) row = next;
  }
  if (row == rows) return {rows, steps};
  const int begin = offsets[row], end = offsets[row + 1];
  const int position = wanted - row * weight;
  if (position > begin && position >= end) return {row + 1, smaller(end, steps)};
  return {row, smaller(position - begin < batch ? begin : position, steps)};
}

// What a lane walks.
struct Part {
  Point from, to;

  // Calls batch(point, count) for 1 to K steps of one row at a time, and end_of(row) for
  // the rows that end here. One loop does both, so that the lanes of a warp stay together.
  template <int K, class F, class End>
  CC_DEVICE void walk(const int *offsets, F batch, End end_of) const {
    Point at = from;
    CC_NO_UNROLL
    while (at.row < to.row || at.position < to.position) {
      const int left = smaller(offsets[at.row + 1], to.position) - at.position;
      if (left > 0) {
        batch(at, smaller(left, K));
        at.position += smaller(left, K);
      }
      if (left > K) continue;
      if (at.row >= to.row) return;
      end_of(at.row++);
    }
  }
};

// The states of neighbouring columns.
template <class State, int V>
struct alignas(V == 1 ? sizeof(State) : size_t{CC_PACK_BYTES}) Columns {
  State at[V];
};

// What a lane has of the row that it stops in.
template <class Op, int V>
struct OpenRow {
  using State = typename Op::State;
  using States = Columns<State, V>;

  States states;
  int row;        // -1 if it stops between rows
  bool is_first;  // of the lanes that stop in this row

  // Adds the states of all those lanes to the row's total, which the lane that ends the row has
  // stored. Every thread of the block calls it, and a barrier must follow.
  CC_DEVICE void merge_into(State *totals, const Op &op, const cc_ragged &ragged,
                            const Seat &seat) {
    __shared__ int rows_of_warps[CC_RAGGED_THREADS / warp_size];
    State *const of_warp = reinterpret_cast<State *>(dynamic_shared() + ragged.wide.warp_states) +
                           seat.warp * ragged.width + seat.column;
    merge_in_warp(op, ragged.lanes, seat);
    if (seat.lane_in_warp == 0) *reinterpret_cast<States *>(of_warp) = states;
    if (threadIdx.x % warp_size == 0) rows_of_warps[seat.warp] = row;
    __syncthreads();
    if (row < 0 || !is_first) return;

    int later = 0;
    CC_NO_UNROLL
    while ((seat.warp + later + 1) * warp_size < ragged.threads &&
           rows_of_warps[seat.warp + later + 1] == row)
      ++later;
    State *const total = totals + row * ragged.width + seat.column;
    CC_UNROLL
    for (int v = 0; v < V; ++v) {
      using Rest = Joined<State, FewStates<State>>;
      total[v] = op.merge(
          Joined<State, Rest>{states.at[v],
                              {total[v], {of_warp + ragged.width + v, ragged.width, later}}},
          Solo{});
    }
  }

 private:
  // Leaves each lane with its own states and those of the warp's later lanes in the same row.
  CC_DEVICE void merge_in_warp(const Op &op, const cc_lanes &lanes, const Seat &seat) {
    CC_NO_UNROLL
    for (int distance = 1; distance < lanes.per_warp; distance *= 2) {
      const int threads = distance * lanes.threads;
      const bool joins = cudacompat::shuffle_down(row, threads) == row && row >= 0 &&
                         seat.lane_in_warp + distance < lanes.per_warp;
      if (!cudacompat::any(joins)) break;
      const States other = cudacompat::shuffle_down(states, threads);
      CC_UNROLL
      for (int v = 0; v < V; ++v) {
        if (joins) states.at[v] = op.merge(Joined<State, State>{states.at[v], other.at[v]}, Solo{});
      }
    }
  }
};

}  // namespace cc
