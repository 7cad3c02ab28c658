// Ragged rows whose steps have few elements. A chunk is a fixed number of steps, so a block knows
// what to copy to shared memory before it knows its rows. Positions and rows fit an int.
//
// A lane takes each row, or what is left of a long one after its whole spans of CC_SPAN_STEPS. The
// chunk has a lane for each span that can start in it. So no thread takes more than one at a time.
//
// Nor does a block take more than a batch of rows, however many are empty. Where a batch starts
// within a chunk, a further block takes the rows from there on.
#pragma once

#include "../../parts/guarded_elements.cuh"
#include "row_search.cuh"
#include "staging.cuh"

namespace cc {

// The lanes of a warp whose spans lie in one row, given by their threads of the caller's column.
struct SameRow {
  int distance;  // between those threads
  int before;    // threads from the first to the caller
  int last;

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    auto reaches = [&](int step) { return distance << step < warp_size; };
    auto add = [&](int step) {
      const Value other = cudacompat::shuffle_up(value, distance << step);
      if (distance << step <= before) value = op(other, value);
    };
    while_below<warp_size == 64 ? 6 : 5>(reaches, add);
    return cudacompat::shuffle(value, last);
  }
};

template <class Op, bool IsFlat>
class NarrowWorker {
 public:
  explicit CC_DEVICE NarrowWorker(const cc_ragged_arguments &arguments)
      : args(arguments),
        ragged(args.ragged),
        narrow(ragged.narrow),
        op(args.common, 0),
        seat(IsFlat ? Seat() : Seat(ragged.lanes, 1)) {}

  CC_DEVICE void run() {
    let_finish_start();
    const int block = static_cast<int>(blockIdx.x);
    const bool starts_batch = block < narrow.later_batches;
    rows = {starts_batch ? (block + 1) << narrow.batch_shift : 0,
            static_cast<int>(ragged.segments)};
    chunk =
        starts_batch ? chunk_of(max(given().at(rows.begin) - 1, 0)) : block - narrow.later_batches;
    start = chunk * narrow.chunk_steps;
    steps = smaller(total() - start, narrow.chunk_steps);
    first_copy = place_copy(0);
    if (Op::inputs > 1) second_copy = place_copy(1);
    if (is_copier()) {
      BulkCopies::open(Op::inputs);
      if (!starts_batch) prefetch_offsets();
    }
    if (!narrow.searches_first) start_copies();

    CC_NO_UNROLL
    for (int span = thread_index(); span * int{sizeof(Range)} < narrow.offsets;
         span += ragged.threads)
      marks()[span] = {};
    if (seat.warp == 0) find_rows(starts_batch);
    __syncthreads();
    if (narrow.searches_first) start_copies();
    rows = shared().rows;
    mark_long_rows();
    if (is_copier()) {
      BulkCopies::await();
      if (!starts_batch) prefetch_later_chunk();
    }
    await_copies();
    __syncthreads();
    reduce_spans();
    __syncthreads();
    take_rows();
    if constexpr (Op::elementwise) {
      if (op.writes_rows()) write_chunk();
    }
  }

 private:
  using T = typename Op::Input;
  using Output = typename Op::Output;
  using State = typename Op::State;
  static constexpr int K = CC_SPAN_STEPS;
  using Span = GuardedElements<Op, Spaced<K, K>>;
  using Rest = GuardedElements<Op, Grouped<K>>;

  struct Shared {
    Range rows;     // among which are all that the block takes
    Range covered;  // the steps of those
    Range whole;    // the steps that no cut row has
  };

  static CC_DEVICE Shared &shared() {
    __shared__ Shared of_block;
    return of_block;
  }

  // Span i is the one that starts within steps i * K to i * K + K - 1 of the chunk. Its mark is its
  // row's steps, or has an end of 0 if there is no such span.
  CC_DEVICE Range *marks() const { return at_place<Range>(memory); }

  // Those of a window of the block's rows, counted from the chunk's start.
  CC_DEVICE int *offsets() const { return at_place<int>(memory + narrow.offsets); }

  // For each span, the state of its row's spans in its warp; later, at the first, the row's total.
  CC_DEVICE State &state_of(int span) const {
    return at_place<State>(memory + narrow.states)[span * width() + seat.column];
  }

  CC_DEVICE int width() const { return IsFlat ? 1 : ragged.width; }
  CC_DEVICE int lanes_in_warp() const { return IsFlat ? warp_size : ragged.lanes.per_warp; }
  CC_DEVICE int warp_of(int span) const {
    return IsFlat ? static_cast<int>(static_cast<unsigned>(span) / warp_size)
                  : divide(span, ragged.lanes.by_per_warp);
  }
  CC_DEVICE int total() const { return static_cast<int>(args.common.axis); }
  CC_DEVICE int chunk_of(int position) const { return divide(position, narrow.by_chunk_steps); }
  static CC_DEVICE int span_of(int position) {
    return static_cast<int>(static_cast<unsigned>(position) / K);
  }

  CC_DEVICE NarrowOffsets given() const { return {ragged, total()}; }

  // Calls f(first row, count) for each window, with its offsets. Most blocks have one, which the
  // first pass leaves for the second.
  template <class F>
  CC_DEVICE void each_window(bool is_first_pass, F f) const {
    constexpr int at_once = 4;
    const bool is_alone = rows.end - rows.begin <= narrow.window_rows;
    CC_NO_UNROLL
    for (int first = rows.begin; first < rows.end; first += narrow.window_rows) {
      const int count = smaller(rows.end - first, narrow.window_rows);
      if (is_first_pass || !is_alone) {
        if (first != rows.begin) __syncthreads();
        CC_NO_UNROLL
        for (int base = thread_index(); base <= count; base += at_once * ragged.threads) {
          int loaded[at_once];
          CC_UNROLL
          for (int k = 0; k < at_once; ++k)
            loaded[k] = given().at(first + smaller(base + k * ragged.threads, count));
          CC_UNROLL
          for (int k = 0; k < at_once; ++k) {
            if (base + k * ragged.threads <= count)
              offsets()[base + k * ragged.threads] = loaded[k] - start;
          }
        }
        __syncthreads();
      }
      f(first, count);
    }
  }

  CC_DEVICE Range steps_of(int in_window) const {
    return {offsets()[in_window], offsets()[in_window + 1]};
  }
  CC_DEVICE Range inside(Range row) const {
    return {within(row.begin, 0, steps), within(row.end, 0, steps)};
  }

  CC_DEVICE const T *input(int which) const {
    return static_cast<const T *>(input_of(args.common, which)) + start * width();
  }
  CC_DEVICE int place_copy(int which) const {
    return pinned(place_of(input(which), memory + narrow.inputs[which]));
  }
  CC_DEVICE int copy_of(int which) const { return which == 0 ? first_copy : second_copy; }
  CC_DEVICE T *staged(int which) const { return at_place<T>(copy_of(which)); }
  CC_DEVICE Output *output() const {
    return static_cast<Output *>(args.common.out) + start * width();
  }

  // They replace the first input, unless they are wider.
  CC_DEVICE Output *results(int position) const {
    if constexpr (Op::widens) {
      return at_place<Output>(place_of(output(), memory + narrow.output)) + position * width();
    } else {
      return staged(0) + position * width();
    }
  }

  template <class Fragment>
  CC_DEVICE Fragment fragment_of(int position, int count, Range row) const {
    Fragment fragment;
    fragment.count = count;
    fragment.start = position - row.begin;
    fragment.step = 1;
    fragment.stride = width();
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i)
      fragment.inputs[i] = staged(i) + position * width() + seat.column;
    return fragment;
  }

  // The last thread, since the first warp searches.
  CC_DEVICE bool is_copier() const { return thread_index() == ragged.threads - 1; }

  CC_DEVICE void start_copies() const {
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i)
      start_copy_in(copy_of(i), input(i), steps * width(), ragged.threads, is_copier());
  }

  // A guess, which is about right for the block, or else serves another.
  CC_DEVICE void prefetch_offsets() const {
    const int segments = static_cast<int>(ragged.segments),
              first = smaller(chunk * narrow.rows_in_chunk, segments);
    const int count =
        smaller(smaller(narrow.rows_in_chunk, narrow.window_rows) + 2, segments - first);
    BulkCopies::prefetch(given().word_of(first), count * ragged.offset_words * 4);
  }

  // Blocks that start together would otherwise all load, and then all leave the memory idle.
  CC_DEVICE void prefetch_later_chunk() const {
    const int later = chunk + narrow.lead, elements = narrow.chunk_steps * width();
    if (later < narrow.first_prefetched || later >= ragged.chunks - 1) return;
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i)
      BulkCopies::prefetch(input(i) + narrow.lead * elements, elements * int{sizeof(T)});
  }

  CC_DEVICE void find_rows(bool starts_batch) const {
    const Range found = given().search(rows, starts_batch || chunk == 0, {start, start + steps});
    if (thread_index() != 0) return;
    shared().rows = found;
    shared().covered = {};
    shared().whole = {0, steps};
    if (ragged.cuts && !starts_batch) ragged.cuts[chunk] = {};
  }

  // Marks each long row's first span, and its first in each later warp.
  CC_DEVICE void mark_long_rows() const {
    each_window(true, [&](int first, int count) {
      if (Op::elementwise && thread_index() == 0) {
        if (first == rows.begin) shared().covered.begin = within(offsets()[0], 0, steps);
        shared().covered.end = within(offsets()[count], 0, steps);
      }
      CC_NO_UNROLL
      for (int i = thread_index(); i < count; i += ragged.threads) {
        const Range row = steps_of(i);
        if (row.end - row.begin > K) mark(row);
      }
    });
  }

  CC_DEVICE void mark(Range row) const {
    const Range here = inside(row);
    const int first = span_of(here.begin), end = first + spans_in(here);
    CC_NO_UNROLL
    for (int span = first; span < end; span = (warp_of(span) + 1) * lanes_in_warp())
      marks()[span] = row;
  }

  // They leave a row 1 to K steps.
  static CC_DEVICE int spans_in(Range here) { return span_of(max(here.end - here.begin - 1, 0)); }

  static CC_DEVICE int start_of_span(int span, Range here) {
    return here.begin + (span - span_of(here.begin)) * K;
  }

  CC_DEVICE void reduce_spans() const {
    const int in_warp = thread_index() % warp_size;
    CC_NO_UNROLL
    for (int span = seat.lane; (span - seat.lane_in_warp) * K < steps; span += ragged.lanes.count) {
      const Range mark = seat.is_taken ? marks()[span] : Range{};
      const auto marked = cudacompat::ballot(mark.end != 0 && seat.column == 0);
      if (marked == 0) continue;
      const auto earlier = static_cast<uint64_t>(marked << (warp_size - 1 - in_warp))
                           << (64 - warp_size);
      const int before = earlier == 0 ? 0 : leading_zeros(earlier);
      const Range row = cudacompat::shuffle(mark, in_warp - before);
      const Range here = inside(row);
      const int more = span_of(here.begin) + spans_in(here) - 1 - span;
      const bool is_covered = seat.is_taken && more >= 0;
      const int later = smaller(more, lanes_in_warp() - 1 - seat.lane_in_warp);
      const auto fragment = fragment_of<Span>(is_covered ? start_of_span(span, here) : 0, K, row);
      with_op_of_row(
          op, [&] { return row.end - row.begin; },
          [&](const Op &own) {
            auto values = own.load(fragment);
            const State state = own.reduce(
                fragment, values,
                SameRow{width(), before, is_covered ? in_warp + later * width() : in_warp});
            if (is_covered) state_of(span) = state;
          });
      if (Op::elementwise && !IsFlat) cudacompat::sync_warp();  // the lane has read its mark
      if (Op::elementwise && is_covered && seat.column == 0) marks()[span] = row;
    }
  }

  static CC_DEVICE int leading_zeros(uint64_t bits) {
    const auto high = static_cast<int>(bits >> 32);
    return warp_size == 32 || high != 0 ? __clz(high) : 32 + __clz(static_cast<int>(bits));
  }

  CC_DEVICE void take_rows() const {
    each_window(false, [&](int first, int count) {
      CC_NO_UNROLL
      for (int i = seat.is_taken ? seat.lane : count; i < count; i += ragged.lanes.count) {
        const Range row = steps_of(i);
        // An empty row between two chunks goes with the first.
        const bool is_here = (row.end > 0 || chunk == 0) && (row.end <= steps || row.begin < steps);
        if (is_here)
          with_op_of_row(
              op, [&] { return row.end - row.begin; },
              [&](const Op &own) { take_row(own, first + i, row); });
      }
    });
  }

  CC_DEVICE void take_row(const Op &own, int index, Range row) const {
    const Range here = inside(row);
    const int spans = spans_in(here), rest = here.begin + spans * K;
    const auto fragment = fragment_of<Rest>(rest, max(here.end - rest, 0), row);
    auto values = own.load(fragment);
    const State part = own.reduce(fragment, values, Solo{});
    State all = part;
    if (spans > 0) {
      const int first = span_of(here.begin), warp = warp_of(first);
      const FewStates<State> later = {&state_of((warp + 1) * lanes_in_warp()),
                                      lanes_in_warp() * width(), warp_of(first + spans - 1) - warp};
      all = own.merge(
          Joined<State, Joined<State, FewStates<State>>>{part, {state_of(first), later}}, Solo{});
      if (Op::elementwise) state_of(first) = all;
    }
    if (row.begin < 0 || row.end > steps) return leave_piece(all, index, row);
    store_or_finish(
        own, fragment, values, all, true, part, [&] { return results(rest) + seat.column; },
        [&] { own.finish(all, int64_t{static_cast<unsigned>(index)} * width() + seat.column); });
  }

  CC_DEVICE void leave_piece(State state, int index, Range row) const {
    const bool is_head = row.begin < 0;
    static_cast<State *>(is_head ? ragged.heads : ragged.tails)[chunk * width() + seat.column] =
        state;
    if (seat.column != 0) return;
    const Range here = inside(row);
    if (!is_head) {
      shared().whole.end = here.begin;
      return;
    }
    shared().whole.begin = here.end;
    const cc_cut cut = {index, start + row.begin, start + row.end, chunk_of(start + row.begin),
                        chunk_of(start + row.end - 1)};
    ragged.cuts[chunk] = record_of(op, cut, chunk, start, start + here.end);
  }

  CC_DEVICE void write_chunk() const {
    __syncthreads();
    const Range written = {max(shared().covered.begin, shared().whole.begin),
                           smaller(shared().covered.end, shared().whole.end)};
    if (written.end <= written.begin) return;
    CC_NO_UNROLL
    for (int span = seat.lane; seat.is_taken && span * K < written.end;
         span += ragged.lanes.count) {
      const Range row = marks()[span];
      if (row.end == 0 || row.begin < 0 || row.end > steps) continue;
      const int position = start_of_span(span, row);
      const auto fragment = fragment_of<Span>(position, K, row);
      const auto values = op.load(fragment);
      const auto epilogue = op.epilogue(state_of(span_of(row.begin)));
      fragment.store(results(position) + seat.column,
                     [&](int slot) { return op.map_again(values, slot, epilogue); });
    }
    copy_out(output() + written.begin * width(), results(written.begin),
             (written.end - written.begin) * width(), ragged.threads);
  }

  const cc_ragged_arguments &args;
  const cc_ragged &ragged;
  const cc_narrow &narrow;
  const Op op;
  const Seat seat;
  const int memory = shared_place(0);
  int chunk = 0, start = 0, steps = 0;
  int first_copy = 0, second_copy = 0;  // places; as an array, they make nvcc 13.0 loop for ever
  Range rows = {};
};

template <class Op, bool IsFlat>
CC_KERNEL(CC_RAGGED_THREADS, IsFlat && !Op::elementwise ? 48 : Op::registers)
narrow_rows(const cc_ragged_arguments args) {
  NarrowWorker<Op, IsFlat>(args).run();
}

}  // namespace cc
