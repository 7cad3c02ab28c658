// The traversals of contiguous rows, in aligned packs.
#pragma once

#include "../parts/guarded_packs.cuh"
#include "../parts/team.cuh"

namespace cc {

// One thread's part in the work on a row.
template <class Op, class Index, int V = pack_size<typename Op::Output>>
struct RowWorker : Team<Op, Index> {
  using T = typename Op::Input;
  using Output = typename Op::Output;
  using Team<Op, Index>::args;
  using Team<Op, Index>::op;

  const Row<V, Index> row;

  explicit CC_DEVICE RowWorker(const cc_arguments &arguments)
      : Team<Op, Index>(arguments),
        row(args.geometry, this->member, misaligned(),
            static_cast<Index>(only_merges() ? 0 : this->length())) {}

  CC_DEVICE const T *input(int which) const {
    return run_of<const T>(input_of(args, which), this->index, args.in_pitch);
  }

  CC_DEVICE Output *output() const { return run_of<Output>(args.out, this->index, args.out_pitch); }

  template <int P, bool Edges>
  CC_DEVICE auto fragment() const {
    GuardedPacks<Op, Index, V, P, Edges> result(row);
    CC_UNROLL
    for (int which = 0; which < Op::inputs; ++which)
      result.sources[which] = result.source_in(input(which));
    return result;
  }

  template <class Fragment, class Values, class Epilogue>
  CC_DEVICE void write_again(const Fragment &at, Values &values, Epilogue epilogue) const {
    epilogue = op.template settle<true>(at, values, epilogue);
    at.store(output(), [&](int slot) { return op.map_again(values, slot, epilogue); });
  }

  // Writes the part of the row that a causal limit or a length cuts off.
  CC_DEVICE void fill_rest() const {
    if constexpr (Op::shortens) {
      if (!this->is_real || op.length() == args.axis || !op.writes_rows()) return;
      Output *const start = output() + op.length();
      const Row<V, Index> rest(args.geometry, this->member, misalignment<V>(start),
                               static_cast<Index>(args.axis - op.length()));
      auto filler = [&](int) { return op.filler(); };
      GuardedPacks<Op, Index, V, 0, true>(rest).store(start, filler);
      CC_NO_UNROLL
      for (GuardedPacks<Op, Index, V, 1, false> at(rest); at.left > 0; at.advance(1))
        at.store(start, filler);
    }
  }

 private:
  // Such a launch may finish columns too, so it must not look at the input.
  CC_DEVICE bool only_merges() const {
    return sizeof(Index) > sizeof(int) && args.geometry.phase == CC_FINISH && args.variant.per_row;
  }

  // Packs follow the output where there is one, since unaligned stores cost far more than loads.
  CC_DEVICE int misaligned() const {
    if constexpr (Op::elementwise) {
      if (op.writes_rows()) return misalignment<V>(output());
    }
    return misalignment<V>(input(0));
  }
};

// Rows that fit in their team's registers: each element is read once. A thread holds P packs of V.
template <class Op, int V, int P>
CC_KERNEL(block_limit<Op>, register_limit<Op>)
held_rows(const cc_arguments args) {
  const RowWorker<Op, int, V> worker(args);
  const auto fragment = worker.template fragment<P, true>();

  worker.fill_rest();
  worker.run_held(fragment, [&] { return worker.output(); });
}

// Starts to copy a thread's packs to shared memory, and points its places there. No barrier guards
// them: no other thread reads them.
template <class Fragment>
CC_DEVICE void shared_copy(const cc_arguments &args, Fragment &fragment) {
  constexpr int V = Fragment::V;
  const int count = static_cast<int>(fragment.left);
  const int step = args.block_x * args.block_y * V;
  char *memory = dynamic_shared();
  CC_UNROLL
  for (auto &source : fragment.sources) {
    using T = std::remove_cv_t<std::remove_pointer_t<decltype(source.row)>>;
    T *const to = reinterpret_cast<T *>(memory) + (threadIdx.y * args.block_x + threadIdx.x) * V;
    if (Pack<T, V>::is_aligned(source.first_pack)) {
      for (int p = 0; p < count; ++p)
        copy_pack_async<V>(to + p * step, source.first_pack + p * source.step);
    } else {
      Pack<T, V>::with_unaligned_loader(source.first_pack, [&](auto load) {
        for (int p = 0; p < count; ++p)
          *reinterpret_cast<Pack<T, V> *>(to + p * step) =
              load(source.first_pack + p * source.step);
      });
    }
    source.first_pack = to;
    source.step = step;
    memory += args.geometry.input_bytes;
  }
}

// Rows of any length, a few packs at a time. An elementwise operation takes a second pass.
template <class Op>
CC_KERNEL(block_limit<Op>, is_masked<Op> ? 128 : register_limit<Op>)
streamed_rows(const cc_arguments args) {
  using State = typename Op::State;
  constexpr int P = CC_STREAMED_PACKS(sizeof(typename Op::Output), Op::weight);
  const RowWorker<Op, int64_t> worker(args);
  const Op &op = worker.op;
  const cc_geometry &geometry = args.geometry;

  open_cluster(geometry);
  if (geometry.phase == CC_PARTIAL) let_finish_start();
  auto fragment = worker.template fragment<P, false>();

  if (Op::elementwise && geometry.input_bytes != 0) shared_copy(args, fragment);
  const auto edges = worker.template fragment<0, true>();
  auto at_edges = op.load(edges);
  if (geometry.phase != CC_PARTIAL) worker.fill_rest();
  if (Op::elementwise) await_copies();

  State total;
  if (geometry.phase == CC_FINISH) {
    const State *const partials = static_cast<const State *>(args.partials) + worker.index;
    const auto batches = static_cast<int64_t>(static_cast<uint64_t>(fragment.left + P - 1) / P);
    if (Op::elementwise && batches > 0) fragment.prefetch_after(batches - 1);
    await_partials();
    total = op.merge(
        ManyStates<State>{partials, args.rows, worker.lane, geometry.lanes, geometry.splits},
        worker.lanes());
    fragment.advance(batches);
  } else {
    typename Op::Running running;
    CC_NO_UNROLL
    for (; fragment.left > 0; fragment.advance(1)) {
      auto values = op.load(fragment);
      // The arithmetic of f64 leaves too few threads to keep memory busy with their own loads.
      if (Op::weight == CC_MEDIUM && sizeof(typename Op::Input) == 8 && geometry.input_bytes == 0)
        fragment.prefetch_after(1);
      running.absorb(op, fragment, values);
    }
    if (edges.has_head || edges.has_tail) running.absorb(op, edges, at_edges);
    total = op.merge(OneState<State>{running.state(op), true}, worker.lanes());
  }
  total = worker.widen_state(total, Op::inputs * geometry.input_bytes);

  if constexpr (Op::elementwise) {
    if (geometry.phase != CC_PARTIAL && op.writes_rows()) {
      const auto epilogue = op.epilogue(total);
      // Backwards, since the cache still holds what the first pass read last.
      CC_NO_UNROLL
      while (fragment.left < worker.row.own) {
        fragment.advance(-1);
        auto values = op.load(fragment);
        worker.write_again(fragment, values, epilogue);
      }
      worker.write_again(edges, at_edges, epilogue);
      return;
    }
  }
  worker.finish(total);
}

}  // namespace cc
