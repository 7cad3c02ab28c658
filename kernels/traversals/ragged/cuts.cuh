// The launches after the first, for the rows that it has cut. A block's width is a power of two.
#pragma once

#include "batch.cuh"

namespace cc {

// Of so many neighbouring threads of a warp, those that have the same column.
struct ColumnInWarp {
  int width, threads;

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) const {
    CC_NO_UNROLL
    for (int distance = width; distance < threads; distance *= 2)
      value = op(value, cudacompat::shuffle_xor(value, distance));
    return value;
  }
};

// The same of a block. It serves two reductions, as Block does.
struct ColumnInBlock {
  int width, warps;
  int turns = 0;

  template <class Value, class Op>
  CC_DEVICE Value all(Value value, Op op) {
    value = ColumnInWarp{width, warp_size}.all(value, op);
    auto *const room =
        reinterpret_cast<uint64_t *>(dynamic_shared()) + int{turns++ * warps * width};
    Value *const of_warps = reinterpret_cast<Value *>(room) + (thread_index() & (width - 1));
    if (thread_index() % warp_size < width)
      of_warps[int{thread_index() / warp_size * width}] = value;
    __syncthreads();
    constexpr int most = CC_RAGGED_THREADS / warp_size;
    auto read = [&](int warp) {
      return warp < warps ? of_warps[int{warp * width}] : cudacompat::identity<Op, Value>();
    };
    return tree<most>(0, read, op);
  }
};

// ManyStates in runs, since a thread may have a thousand, whose rounding would pile up in one sum.
template <class State>
struct StatesInRuns {
  ManyStates<State> all;

  template <class F, class Op, class Value>
  CC_DEVICE Value fold(F f, Op op, Value identity) const {
    const int length = 32 * all.step;
    Value result = identity;
    CC_NO_UNROLL
    for (ManyStates<State> run = all; run.first < all.count; run.first += length) {
      run.count = smaller(all.count, run.first + length);
      result = op(result, run.fold(f, op, identity));
    }
    return result;
  }
};

// One column of the states that the pieces of cut rows have left.
template <class Op>
struct Pieces {
  using State = typename Op::State;

  const Op &op;
  const cc_ragged &ragged;
  const Seat seat = Seat(ragged.lanes, 1);
  const int64_t column = first_column(ragged) + seat.column;

  CC_DEVICE bool has_column() const { return column < ragged.inner; }
  CC_DEVICE int heads_of(const cc_cut &cut) const {
    return ragged.is_merged ? 0 : cut.last_chunk - cut.first_chunk;
  }

  // Whether so many threads of a warp merge them sooner than the block does.
  CC_DEVICE bool are_few(const cc_cut &cut, int threads) const {
    return heads_of(cut) * ragged.width <= 12 * threads;
  }

  CC_DEVICE State *in(void *states, int chunk) const {
    return static_cast<State *>(states) + chunk * ragged.inner + smaller(column, ragged.inner - 1);
  }

  // By each `threads` of a warp, or by the block if those are more. All of them call it.
  CC_DEVICE State total(const cc_cut &cut, int threads) const {
    const int lane = divide(thread_index() & (threads - 1), ragged.lanes.by_threads);
    const ManyStates<State> heads = {in(ragged.heads, cut.first_chunk + 1), ragged.inner, lane,
                                     divide(threads, ragged.lanes.by_threads), heads_of(cut)};
    const State tail = lane == 0 && cut.last_chunk > cut.first_chunk
                           ? *in(ragged.tails, cut.first_chunk)
                           : typename Op::Running{}.state(op);
    const OneState<State> own = {
        op.merge(Joined<State, StatesInRuns<State>>{tail, {heads}}, Solo{}), true};
    return threads <= warp_size ? op.merge(own, ColumnInWarp{ragged.width, threads})
                                : op.merge(own, ColumnInBlock{ragged.width, threads / warp_size});
  }
};

// A row's first cut stands for the row. A few threads take each cut, and the block those of many
// pieces.
template <class Op>
CC_KERNEL(CC_RAGGED_THREADS, Op::registers)
merge_cuts(const cc_ragged_arguments args) {
  __shared__ bool is_left[CC_MERGED_CUTS];
  const cc_ragged &ragged = args.ragged;
  const Op op(args.common, 0);
  const Pieces<Op> pieces = {op, ragged};
  const int first = static_cast<int>(blockIdx.x) * CC_MERGED_CUTS;
  auto conclude = [&](const cc_cut &cut, int threads) {
    const auto total = pieces.total(cut, threads);
    const bool writes = cut.last_chunk > cut.first_chunk && thread_index() % threads < ragged.width;
    if (!writes || !pieces.has_column()) return;
    if (writes_rows(op)) {
      *pieces.in(ragged.tails, cut.first_chunk) = total;
    } else {
      with_op_of_row(
          op, [&] { return cut.end - cut.begin; },
          [&](const Op &own) { own.finish(total, cut.row * ragged.inner + pieces.column); });
    }
  };
  let_finish_start();
  await_partials();

  const int chunk = first + thread_index() / CC_CUT_THREADS;
  cc_cut own = ragged.cuts[smaller(chunk, ragged.chunks - 1)];
  const bool is_first = chunk == own.first_chunk + 1 && chunk <= own.last_chunk,
             are_few = pieces.are_few(own, CC_CUT_THREADS);
  if (thread_index() % CC_CUT_THREADS == 0) is_left[chunk - first] = is_first && !are_few;
  if (!is_first || !are_few) own.last_chunk = own.first_chunk;
  conclude(own, CC_CUT_THREADS);
  __syncthreads();
  const int in_warp = thread_index() % warp_size;
  CC_NO_UNROLL
  for (auto left = cudacompat::ballot(in_warp < CC_MERGED_CUTS && is_left[in_warp]); left != 0;
       left &= left - 1) {
    const cc_cut cut = ragged.cuts[first + cudacompat::first_lane(left)];
    conclude(cut, CC_RAGGED_THREADS);
    __syncthreads();
  }
}

// A block writes the steps that one cut stands for.
template <class Op>
CC_KERNEL(CC_RAGGED_THREADS, Op::registers == 64 ? 48 : Op::registers)
map_cuts(const cc_ragged_arguments args) {
  constexpr int K = 48 / Op::inputs / sizeof(Wide<typename Op::Input>);
  const cc_ragged &ragged = args.ragged;
  const Op op(args.common, 0);
  const Pieces<Op> pieces = {op, ragged};
  await_partials();
  // Backwards, since the cache still holds what the first launch read last.
  const cc_cut cut = ragged.cuts[ragged.chunks - 1 - static_cast<int>(blockIdx.x)];
  if (cut.last_chunk <= cut.first_chunk || cut.end <= cut.begin) return;

  // A warp takes neighbouring steps, so that few warps stay for a short piece.
  const Seat &seat = pieces.seat;
  const int lanes = ragged.lanes.per_warp, stride = K * ragged.lanes.count;
  int left = static_cast<int>(smaller<int64_t>(cut.end - cut.begin, int{4 * CC_LONGEST_CHUNK})) -
             seat.warp * lanes * K;
  const bool are_few = pieces.are_few(cut, warp_size);
  if (left <= 0 && are_few) return;
  left = pieces.has_column() ? left - seat.lane_in_warp : 0;
  int64_t first =
      (cut.begin + int{seat.warp * lanes * K + seat.lane_in_warp}) * ragged.inner + pieces.column;
  auto load = [&] {
    const int count = divide(within(left, 1, lanes * K) + lanes - 1, ragged.lanes.by_per_warp);
    return Batch<Op, 1, K, unsigned>(args.common, left > 0 ? first : 0,
                                     lanes * static_cast<unsigned>(ragged.inner), count);
  };
  auto batch = load();
  const auto total = pieces.total(cut, are_few ? warp_size : ragged.threads);
  CC_NO_UNROLL
  while (left > 0) {
    batch.write(op, &total);
    left -= stride;
    first += stride * ragged.inner;
    if (left > 0) batch = load();
  }
}

}  // namespace cc
