// The traversal of contiguous rows of any length, a few packs at a time. Writing the row takes a
// second pass.
#pragma once

#include "../parts/guarded_packs.cuh"
#include "../parts/mailboxes.cuh"

namespace cc {

// Starts to copy a thread's packs to shared memory, and points its fragment there. No barrier
// guards them: no other thread reads them.
template <class Fragment>
CC_DEVICE void copy_to_shared(const cc_arguments &args, Fragment &fragment) {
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

template <class Op, cc_traversal Traversal, int V, int P>
CC_KERNEL(Op::block_limit, Op::masks && sizeof(typename Op::Input) < 8 ? 96 : Op::registers)
stream_rows(const cc_arguments args) {
  using State = typename Op::State;
  using Meet = Meeting<Traversal>;
  const cc_geometry &geometry = args.geometry;
  constexpr bool has_phases = std::is_same_v<Meet, InCluster>;
  auto is_in = [&](cc_phase phase) { return has_phases && geometry.phase == phase; };
  const RowMap<Op, int64_t> row(args);
  const PackLoader<Op, int64_t, V, P> loader(row);
  const Op op(args, row.index);
  // A launch that only merges may be finishing columns, so it must not look at the input.
  const bool is_read = !is_in(CC_FINISH) || !args.variant.per_row;

  Meet::prepare(geometry);
  auto fragment = loader.template fragment<P, false>(op, is_read);
  const int64_t packs = fragment.left;
  if (Op::elementwise && geometry.input_bytes != 0) copy_to_shared(args, fragment);
  const auto edges = loader.template fragment<0, true>(op, is_read);
  auto at_edges = op.load(edges);
  if constexpr (Op::cuts) {
    if (!is_in(CC_PARTIAL) && row.is_real && op.writes_rows()) loader.fill_rest(op, edges);
  }
  if (Op::elementwise) await_copies();

  State own;
  if (is_in(CC_FINISH)) {
    const auto batches = static_cast<int64_t>(static_cast<uint64_t>(packs + P - 1) / P);
    if (Op::elementwise && batches > 0) fragment.prefetch_after(batches - 1);
    await_partials();
    own =
        op.merge(ManyStates<State>{static_cast<const State *>(args.partials) + row.index, args.rows,
                                   static_cast<int>(threadIdx.x), geometry.lanes, geometry.splits},
                 Solo{});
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
    own = running.state(op);
  }
  State total = op.merge(OneState<State>{own, true}, Block<false>(args.block_x));
  if (Meet::has_peers(geometry)) total = Meet::total(op, total);

  if constexpr (Op::elementwise) {
    if (!is_in(CC_PARTIAL) && op.writes_rows()) {
      auto write = [&, epilogue = op.epilogue(total)](const auto &at, auto &values) {
        store_results<true>(op, at, values, epilogue,
                            [&](auto result) { at.store(loader.output(), result); });
      };
      // Backwards, since the cache still holds what the first pass read last.
      CC_NO_UNROLL
      while (fragment.left < packs) {
        fragment.advance(-1);
        auto values = op.load(fragment);
        write(fragment, values);
      }
      return write(edges, at_edges);
    }
  }
  if (row.is_real && threadIdx.x == 0) Meet::finish(op, total, row.index);
}

}  // namespace cc
