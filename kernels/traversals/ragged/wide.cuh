// Ragged rows whose steps are wide enough for a lane to read them well from global memory. A block
// takes a chunk of the path, a tile at a time: as many rows as there is room for. Its lanes walk
// the tile to leave each row's total in shared memory, and walk it again if the rows are to be
// written.
#pragma once

#include "../../parts/bulk_copies.cuh"
#include "batch.cuh"
#include "lanes.cuh"
#include "path.cuh"

namespace cc {

// The steps that a thread loads at once: as many as its registers hold.
template <class Op, int V>
constexpr int wide_batch_of() {
  constexpr int size = sizeof(typename Op::Input);
  if (V > 1) return size == 2 ? 12 : 6;
  return size == 8 ? (Op::elementwise ? 4 : 8) : Op::elementwise ? 8 : 12;
}

template <class Op, int V>
inline constexpr int wide_batch = wide_batch_of<Op, V>();

template <class Op, int V>
class WideWorker {
 public:
  explicit CC_DEVICE WideWorker(const cc_ragged_arguments &arguments)
      : args(arguments),
        ragged(args.ragged),
        wide(ragged.wide),
        op(args.common, 0),
        seat(ragged.lanes, V) {}

  CC_DEVICE void run() {
    let_finish_start();
    if (thread_index() == ragged.threads - 1 && blockIdx.y == 0) prefetch_offsets();
    find_chunk();
    CC_NO_UNROLL
    while (tile.first_row + tile.rows < chunk().rows) {
      tile = next_tile();
      const Part part = find_part();
      reduce(part).merge_into(totals(), op, ragged, seat);
      __syncthreads();
      leave_pieces();
      if (!writes_rows(op)) {
        finish_rows();
      } else if constexpr (Op::elementwise) {
        write_rows(part);
      }
      __syncthreads();
    }
  }

 private:
  using State = typename Op::State;
  using States = Columns<State, V>;
  using Distance = std::conditional_t<(V > 1), unsigned, int64_t>;  // between steps
  static constexpr int K = wide_batch<Op, V>;

  // Rows of the chunk, and their steps.
  struct Tile {
    int first_row, first_step;
    int rows, steps;
  };

  static CC_DEVICE int chunk_index() { return static_cast<int>(blockIdx.x); }

  // It is the same for every thread, and would take too many registers.
  static CC_DEVICE Chunk &chunk() {
    __shared__ Chunk of_block;
    return of_block;
  }

  // In shared memory: the tile's offsets, where each lane starts, and rows x width totals.
  CC_DEVICE int *offsets() const { return at_place<int>(memory); }
  CC_DEVICE Point *starts() const { return at_place<Point>(memory + wide.starts); }
  CC_DEVICE State *totals() const { return at_place<State>(memory + wide.totals); }
  CC_DEVICE States &totals_of(int row) const {
    return *reinterpret_cast<States *>(totals() + row * ragged.width + seat.column);
  }

  CC_DEVICE int columns() const {
    return static_cast<int>(smaller<int64_t>(ragged.inner - first_column(ragged), ragged.width));
  }
  CC_DEVICE bool has_columns() const { return seat.is_taken && seat.column < columns(); }

  // The steps of the tile's first row, and of its last, that are in other chunks.
  CC_DEVICE int64_t before() const { return tile.first_row == 0 ? chunk().before : 0; }
  CC_DEVICE int64_t after() const {
    return tile.first_row + tile.rows == chunk().rows ? chunk().after : 0;
  }

  CC_DEVICE int64_t length_of(int row) const {
    return offsets()[row + 1] - offsets()[row] + (row == 0 ? before() : 0) +
           (row == tile.rows - 1 ? after() : 0);
  }

  // So that the later rounds of every block's search find the offsets in the cache.
  CC_DEVICE void prefetch_offsets() const {
    const int64_t row = smaller(int64_t{chunk_index()} * wide.prefetched_rows, ragged.segments);
    const auto rows =
        static_cast<int>(smaller<int64_t>(ragged.segments - row, wide.prefetched_rows + 4));
    BulkCopies::prefetch(low_word(ragged, row), rows * ragged.offset_words * 4);
  }

  CC_DEVICE void find_chunk() const {
    __shared__ Border borders[2];
    CC_NO_UNROLL
    for (int side = seat.warp; side < 2; side += ragged.threads / warp_size) {
      const Border border = border_of(ragged, args.common.axis, chunk_index() + side);
      if (thread_index() % warp_size == 0) borders[side] = border;
    }
    __syncthreads();
    if (thread_index() == 0) {
      chunk() = Chunk::between(borders[0], borders[1]);
      const auto &[cut, start] = borders[0];
      if (ragged.cuts && first_column(ragged) == 0) {
        ragged.cuts[chunk_index()] =
            record_of(op, cut, chunk_index(), start, smaller(cut.end, borders[1].position));
      }
    }
    __syncthreads();
  }

  // Loads the offsets of the rows that may fit, and counts those that do.
  CC_DEVICE Tile next_tile() const {
    const int first_row = tile.first_row + tile.rows, first_step = tile.first_step + tile.steps;
    const int rows_left = chunk().rows - first_row, steps_left = chunk().steps - first_step;
    const uint32_t *const ends = low_word(ragged, chunk().first_row + first_row + 1);
    const auto origin = static_cast<uint32_t>(chunk().first_step + first_step);
    int fitting = 0;
    CC_NO_UNROLL
    for (int row = thread_index(); row < smaller(rows_left, wide.tile_rows);
         row += ragged.threads) {
      const int end = row == rows_left - 1
                          ? steps_left
                          : static_cast<int>(smaller<uint32_t>(
                                ends[int{row * ragged.offset_words}] - origin, steps_left));
      offsets()[row + 1] = end;
      fitting += end <= wide.tile_steps;
    }
    if (thread_index() == 0) offsets()[0] = 0;
    const int rows = max(Block<true>(ragged.threads).all(fitting, cudacompat::Sum<int>{}), 1);
    return {first_row, first_step, rows, offsets()[rows]};
  }

  CC_DEVICE Part find_part() const {
    const int lane = thread_index();
    if (lane < ragged.lanes.count)
      starts()[lane] = start_of_lane(lane, ragged.lanes, offsets(), tile.rows, tile.steps, K);
    if (lane == 0) starts()[ragged.lanes.count] = {tile.rows, tile.steps};
    __syncthreads();
    return seat.is_taken ? Part{starts()[seat.lane], starts()[seat.lane + 1]} : Part{};
  }

  CC_DEVICE Batch<Op, V, K, Distance> load(int64_t first, Point at, int count) const {
    return {args.common, first + at.position * ragged.inner, static_cast<Distance>(ragged.inner),
            count};
  }

  // This thread's element of the tile's first step.
  CC_DEVICE int64_t first_element() const {
    return (chunk().first_step + tile.first_step) * ragged.inner + first_column(ragged) +
           seat.column;
  }

  // Leaves in totals() what the lane has of the rows that it ends.
  CC_DEVICE OpenRow<Op, V> reduce(const Part &part) const {
    typename Op::Running running[V];
    auto take_states = [&] {
      States states;
      CC_UNROLL
      for (int v = 0; v < V; ++v) {
        states.at[v] = running[v].state(op);
        running[v] = {};
      }
      return states;
    };
    auto absorb = [&, first = first_element()](Point at, int count) {
      const auto batch = load(first, at, count);
      const int64_t in_row = at.position + (at.row == 0 ? before() : -offsets()[at.row]);
      with_op_of_row(
          op, [&] { return length_of(at.row); },
          [&](const Op &own) { batch.absorb_into(running, own, in_row); });
    };
    if (has_columns())
      part.walk<K>(offsets(), absorb, [&](int row) { totals_of(row) = take_states(); });
    const int row = part.to.row, begin = offsets()[row];
    const bool is_open = row < tile.rows && part.to.position > begin;
    return {take_states(), is_open ? row : -1, part.from.row != row || part.from.position == begin};
  }

  CC_DEVICE void leave_pieces() const {
    const int64_t first = chunk_index() * ragged.inner + first_column(ragged);
    CC_NO_UNROLL
    for (int column = thread_index(); column < columns(); column += ragged.threads) {
      if (before() != 0) static_cast<State *>(ragged.heads)[first + column] = totals()[column];
      if (after() != 0)
        static_cast<State *>(ragged.tails)[first + column] =
            totals()[(tile.rows - 1) * ragged.width + column];
    }
  }

  CC_DEVICE void finish_rows() const {
    if (!seat.is_taken) return;
    // Neighbouring threads write neighbouring results.
    const int own = seat.column / V, real = columns(), end = tile.rows - (after() != 0);
    const int64_t first =
        (chunk().first_row + tile.first_row) * ragged.inner + first_column(ragged);
    CC_NO_UNROLL
    for (int row = (before() != 0) + seat.lane; row < end; row += ragged.lanes.count) {
      with_op_of_row(
          op, [&] { return length_of(row); },
          [&](const Op &of_row) {
            CC_NO_UNROLL
            for (int column = own; column < real; column += ragged.lanes.threads) {
              of_row.finish(totals()[row * ragged.width + column],
                            first + row * ragged.inner + column);
            }
          });
    }
  }

  CC_DEVICE void write_rows(Part part) const {
    if (before() != 0 && part.from.row == 0) part.from = {1, offsets()[1]};
    if (after() != 0) part.to.position = smaller(part.to.position, offsets()[tile.rows - 1]);
    auto write = [&, first = first_element()](Point at, int count) {
      const States total = totals_of(at.row);
      load(first, at, count).write(op, total.at);
    };
    if (has_columns()) part.walk<K>(offsets(), write, [](int) {});
  }

  const cc_ragged_arguments &args;
  const cc_ragged &ragged;
  const cc_wide &wide;
  const Op op;
  const Seat seat;
  const int memory = shared_place(0);
  Tile tile = {};
};

template <class Op, int V>
CC_KERNEL(CC_RAGGED_THREADS, Op::registers)
wide_rows(const cc_ragged_arguments args) {
  WideWorker<Op, V>(args).run();
}

}  // namespace cc
