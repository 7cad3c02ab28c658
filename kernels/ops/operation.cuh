// What every operation has. One is made for each row, and adds
//   reduce(fragment, values, group)   the State of the values that load() gave, over the group
//   merge(states, group)              the State of several States, over the group
//   Running                           absorb(op, fragment, values) again and again, then state(op)
//   finish(state, row)                writes the row's result
// One that is `elementwise` has the epilogue of softmax.cuh too.
#pragma once

#include "../abi/catalog.h"
#include "../parts/fragment.cuh"

namespace cc {

template <class T, cc_family Family>
struct Operation {
  static constexpr cc_family family = Family;
  static constexpr cc_weight weight = cc_families[Family].weight;
  static constexpr bool elementwise = cc_has(Family, CC_WRITES_ROWS);
  static constexpr bool scales = cc_has(Family, CC_SCALES);
  static constexpr bool cuts = cc_has(Family, CC_CUTS);
  static constexpr bool masks = cc_has(Family, CC_MASKS);
  static constexpr bool has_targets = cc_has(Family, CC_TARGETS);
  static constexpr bool widens = cc_has(Family, CC_WIDENS);
  static constexpr int inputs = cc_has(Family, CC_TWO_INPUTS) ? 2 : 1;
  static constexpr int state_bytes = cc_state_bytes(Family, sizeof(T), std::is_integral_v<T>);
  static constexpr int block_limit = cc_block_limit(Family, sizeof(T));
  // For each thread: as few as the operation takes without spilling.
  static constexpr int registers = block_limit == CC_MAX_THREADS ? 64 : sizeof(T) < 8 ? 80 : 128;

  using Input = T;
  using Output = std::conditional_t<widens, Wide<T>, T>;  // of whole rows

  const cc_arguments &args;

  CC_DEVICE Operation(const cc_arguments &arguments, int64_t /*row*/) : args(arguments) {}

  // Which row to take at each turn, and how much of it counts.
  static CC_DEVICE int64_t row_at(const cc_arguments &, int64_t turn) { return turn; }
  CC_DEVICE int64_t length() const { return args.axis; }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    return fragment.template input<0>();
  }

  CC_DEVICE void write(Wide<T> result, int64_t row) const {
    if (is_16_bit<T> && args.variant.f32_output) {
      static_cast<Wide<T> *>(args.out)[row] = result;
    } else {
      static_cast<T *>(args.out)[row] = convert<T>(result);
    }
  }
};

}  // namespace cc
