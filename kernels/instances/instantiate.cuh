// The catalog's kernels.
#pragma once

#include "../ops/arg_extreme.cuh"
#include "../ops/backward.cuh"
#include "../ops/cross_entropy.cuh"
#include "../ops/extreme.cuh"
#include "../traversals/registers.cuh"
#include "../traversals/stream_columns.cuh"
#include "../traversals/stream_rows.cuh"
#include "../traversals/tile.cuh"

namespace cc {

template <class Op, cc_kernel Kernel>
const void *address_of() {
  static_assert(sizeof(typename Op::State) == Op::state_bytes, "the catalog has another state");
  constexpr cc_kernel_shape shape = cc_shape_of(Op::family, sizeof(typename Op::Input), Kernel);
  constexpr int V = shape.width, P = shape.accesses;
  if constexpr (P == 0) {
    return nullptr;
  } else if constexpr (shape.traversal == CC_TILE) {
    return CC_KERNEL_ADDRESS(tile<Op, P>);
  } else if constexpr (shape.traversal == CC_STREAM_ROWS ||
                       shape.traversal == CC_COOPERATIVE_ROWS) {
    return CC_KERNEL_ADDRESS(stream_rows<Op, shape.traversal, V, P>);
  } else if constexpr (shape.traversal == CC_STREAM_COLUMNS) {
    return CC_KERNEL_ADDRESS(stream_columns<Op, V, P>);
  } else {
    return CC_KERNEL_ADDRESS(registers<Op, shape.traversal, V, P>);
  }
}

template <class Op, bool IsHere>
const void *kernel_of([[maybe_unused]] cc_kernel kernel) {
#define CC_FIND_KERNEL(name, ...) \
  if (kernel == (name)) return address_of<Op, name>();
  if constexpr (IsHere) {
    CC_KERNELS(CC_FIND_KERNEL)
  }
  return nullptr;
}

template <class T, cc_module Module>
const void *find_kernel(cc_family family, cc_kernel kernel) {
#define CC_FIND_FAMILY(name, Op, ...)                                                           \
  if (family == (name)) {                                                                       \
    constexpr bool is_here = cc_module_of(name) == Module && cc_family_exists(name, sizeof(T)); \
    return kernel_of<Op<T, name>, is_here>(kernel);                                             \
  }
  CC_FAMILIES(CC_FIND_FAMILY)
  return nullptr;
}

}  // namespace cc
