// Every operation under every traversal.
#pragma once

#include "../ops/backward.cuh"
#include "../traversals/direct.cuh"
#include "../traversals/lean.cuh"
#include "../traversals/stream_columns.cuh"
#include "../traversals/stream_rows.cuh"

#include "../abi/catalog.h"
#include "../traversals/tile.cuh"

namespace cc {

template <class Op>
const void *lean_kernel_of(cc_kernel kernel) {
  using T = typename Op::Input;
  constexpr int V = pack_size<T>;
  if (kernel == CC_KERNEL_LEAN_1_PACK) return CC_KERNEL_ADDRESS(lean<Op, V, 1>);
  if (kernel == CC_KERNEL_LEAN_4_PACKS)
    return CC_KERNEL_ADDRESS(lean<Op, V, CC_LEAN_PACKS_EACH(Op::weight)>);
  if (kernel == CC_KERNEL_LEAN_4_ELEMENTS) return CC_KERNEL_ADDRESS(lean<Op, 1, 4>);
  if (kernel == CC_KERNEL_LEAN_8_ELEMENTS) return CC_KERNEL_ADDRESS(lean<Op, 1, 8>);
  if constexpr (Op::shortens) {
    if (kernel == CC_KERNEL_LEAN_CUT) return CC_KERNEL_ADDRESS(lean_cut<Op>);
  }
  return CC_KERNEL_ADDRESS(lean<Op, 1, CC_LEAN_ELEMENTS_EACH(sizeof(T), Op::weight)>);
}

template <class Op>
const void *row_kernel_of(cc_kernel kernel) {
  if constexpr (std::is_same_v<typename Op::Input, typename Op::Output>) {
    if (kernel == CC_KERNEL_TILE) return CC_KERNEL_ADDRESS(tile<Op>);
    if (kernel >= CC_KERNEL_LEAN_1_PACK && kernel <= CC_KERNEL_LEAN_CUT)
      return lean_kernel_of<Op>(kernel);
  }
  if (kernel == CC_KERNEL_DIRECT) return CC_KERNEL_ADDRESS(direct<Op>);
  using Output = typename Op::Output;
  constexpr int V = pack_size<Output>;
  constexpr int P = CC_HELD_PACKS(sizeof(Output), Op::weight);
  if (kernel == CC_KERNEL_HELD_ROWS) return CC_KERNEL_ADDRESS(held_rows<Op, V, P>);
  if (kernel == CC_KERNEL_HELD_FEW_PACKS) return CC_KERNEL_ADDRESS(held_rows<Op, V, CC_FEW_PACKS>);
  if constexpr (is_16_bit<Output> && !Op::elementwise) {
    if (kernel == CC_KERNEL_HELD_HALF_PACKS)
      return CC_KERNEL_ADDRESS(held_rows<Op, V / 2, CC_HALF_PACKS>);
  }
  return CC_KERNEL_ADDRESS(streamed_rows<Op>);
}

template <class Op>
const void *kernel_of(cc_kernel kernel) {
  constexpr int V = CC_COLUMN_PACK(sizeof(typename Op::Input));
  if (kernel == CC_KERNEL_PACKED_COLUMNS) return CC_KERNEL_ADDRESS(columns<Op, V>);
  if (kernel == CC_KERNEL_SINGLE_COLUMNS) return CC_KERNEL_ADDRESS(columns<Op, 1>);
  return row_kernel_of<Op>(kernel);
}

template <class T>
const void *reduction_kernel(cc_family family, cc_kernel kernel) {
  if (family == CC_TOTAL) return kernel_of<Total<T>>(kernel);
  if (family == CC_EXTREME) return kernel_of<Extreme<T>>(kernel);
  return kernel_of<ExtremePosition<T>>(kernel);
}

template <class T>
const void *softmax_kernel(cc_family family, cc_kernel kernel) {
  if (family == CC_PLAIN_SOFTMAX) return kernel_of<Softmax<T>>(kernel);
  if (family == CC_SCALED_SOFTMAX) return kernel_of<ScaledSoftmax<T, T>>(kernel);
  if (family == CC_WIDE_SCALED_SOFTMAX) return kernel_of<ScaledSoftmax<T, Wide<T>>>(kernel);
  if (family == CC_MASKED_SOFTMAX) return row_kernel_of<MaskedSoftmax<T, T>>(kernel);
  if (family == CC_WIDE_MASKED_SOFTMAX) return row_kernel_of<MaskedSoftmax<T, Wide<T>>>(kernel);
  return kernel_of<Backward<T>>(kernel);
}

}  // namespace cc
