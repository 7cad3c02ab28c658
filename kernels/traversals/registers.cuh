// The traversal of rows that fit in their threads' registers, and so are read once. A loader says
// which elements a thread takes and how. It may start its loads when it is made, and then has
//   fragment(op)   this thread's fragment
//   output()       what the fragment stores to
//   fill_rest()    unless it is clamped: writes what a causal limit or a length cuts off
// A small problem waits on its longest chain of instructions, to which a branch adds as much as ten
// others. So clamped loads go out first, and the branches are taken while they are under way.
#pragma once

#include "../parts/clamped.cuh"
#include "../parts/guarded_elements.cuh"
#include "../parts/guarded_packs.cuh"
#include "../parts/mailboxes.cuh"

namespace cc {

template <class Op, cc_traversal Traversal, int V, int P>
using LoaderOf = std::conditional_t<
    Traversal == CC_CLAMPED_PACKS || Traversal == CC_CLAMPED_ELEMENTS, Clamped<Op, V, P>,
    std::conditional_t<
        Traversal == CC_CUT_PACK, CutPack<Op, V>,
        std::conditional_t<V == 1, ElementLoader<Op, P>, PackLoader<Op, int, V, P>>>>;

// with_group(f) calls f with the row's group.
template <class Meet, class Op, class Loader, class Fragment, class Row, class F>
CC_DEVICE void reduce_row(const Op &op, const Loader &loader, const Fragment &fragment,
                          const Row &row, F with_group) {
  const cc_geometry &geometry = op.args.geometry;
  decltype(op.load(fragment)) values;
  typename Op::State own;
  with_group([&](auto group) {
    if (Loader::is_clamped) Meet::prepare(geometry);
    values = op.load(fragment);
    if (!Loader::is_clamped) Meet::prepare(geometry);
    own = op.reduce(fragment, values, group);
  });
  const bool has_peers = Meet::has_peers(geometry);
  const auto total = has_peers ? Meet::total(op, own) : own;
  auto finish = [&] {
    if (threadIdx.x != 0 || !row.is_real) return;
    Meet::finish(op, total, row.index);
  };
  store_or_finish(
      op, fragment, values, total, has_peers, own, [&] { return loader.output(); }, finish);
}

template <class Op, cc_traversal Traversal, int V, int P>
CC_KERNEL(Op::block_limit, (LoaderOf<Op, Traversal, V, P>::registers))
registers(cc_arguments args) {
  using Loader = LoaderOf<Op, Traversal, V, P>;
  constexpr bool is_clamped = Loader::is_clamped;
  if constexpr (is_clamped) args.axis = args.numbering.axis;  // nearer, and known to be small
  const RowMap<Op, int, is_clamped> row(args);
  Loader loader(row);
  if (is_clamped && !row.warp_has_work()) return;
  if constexpr (is_clamped && Op::masks) Op::prefetch_mask(args, row.index, loader.position(0));
  const Op op(args, row.index);
  const auto &fragment = loader.fragment(op);
  const int lanes = args.block_x;
  auto only = [](auto group) { return [group](auto f) { f(group); }; };

  if constexpr (!is_clamped) {
    if constexpr (Op::cuts) {
      if (row.is_real && op.writes_rows()) loader.fill_rest(op, fragment);
    }
    reduce_row<Meeting<Traversal>>(op, loader, fragment, row, only(Block<false>(lanes)));
  } else {
    if constexpr (Loader::may_span) {
      if (lanes > warp_size)
        return reduce_row<InCluster>(op, loader, fragment, row, only(Block<true>(lanes)));
    }
    // Copies of the code go where they gain the most for their size.
    auto in_warp = [&](auto with_group) {
      reduce_row<Alone>(op, loader, fragment, row, with_group);
    };
    constexpr bool is_long = Op::has_targets || (Op::masks && sizeof(typename Op::Input) == 8);
    if constexpr (Op::elementwise && !is_long && Loader::accesses == 1) {
      if (!args.variant.logarithm && op.writes_rows()) {
        args.variant = {};  // so that the compiler knows
        return with_fixed_lanes(lanes, [&](auto group) { in_warp(only(group)); });
      }
    }
    if constexpr (Op::weight != CC_HEAVY && !is_long && Loader::size <= 8) {
      in_warp([&](auto f) { with_fixed_lanes(lanes, f); });
    } else {
      in_warp(only(Lanes{lanes}));
    }
  }
}

}  // namespace cc
