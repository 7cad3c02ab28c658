// The traversal that loads single elements straight from the tensor, at any stride, and skips the
// places that are empty. Where a thread has a column to itself, its accesses are coalesced.
#pragma once

#include "../parts/guarded_elements.cuh"
#include "../parts/team.cuh"

namespace cc {

template <class Op>
CC_KERNEL(block_limit<Op>, register_limit<Op>)
direct(const cc_arguments args) {
  using T = typename Op::Input;
  const Team<Op, int> team(args);
  const cc_geometry &geometry = args.geometry;
  const int slab = divide(team.index, args.numbering.by_inner);
  const int inner = args.numbering.inner;
  const int offset = team.index - slab * inner + team.member * inner;
  const int count =
      divide(static_cast<int>(team.length()) - team.member + geometry.team - 1, geometry.by_team);

  GuardedElements<Op, GroupedFor<Op>, false> fragment{{count, team.member, geometry.team}};
  fragment.stride = geometry.team * inner;
  CC_UNROLL
  for (int input = 0; input < Op::inputs; ++input) {
    fragment.inputs[input] = run_of<const T>(input_of(args, input), slab, args.in_pitch) + offset;
  }

  auto output = [&] {
    return run_of<typename Op::Output>(args.out, slab, args.out_pitch) + offset;
  };
  team.run_held(fragment, output);

  // What a causal limit or a length cuts off.
  if constexpr (Op::shortens) {
    if (!team.is_real || !team.op.writes_rows()) return;
    for (int i = count * geometry.team; i < args.axis - team.member; i += geometry.team) {
      output()[i * inner] = convert<typename Op::Output>(team.op.filler());
    }
  }
}

}  // namespace cc
