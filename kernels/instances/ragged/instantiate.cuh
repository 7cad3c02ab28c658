// The kernels of ragged rows.
#pragma once

#include "../../ops/arg_extreme.cuh"
#include "../../ops/backward.cuh"
#include "../../ops/cross_entropy.cuh"
#include "../../ops/extreme.cuh"
#include "../../ops/softmax.cuh"
#include "../../traversals/ragged/cuts.cuh"
#include "../../traversals/ragged/narrow.cuh"
#include "../../traversals/ragged/wide.cuh"

namespace cc {

template <class Op, cc_ragged_kernel Kernel>
const void *ragged_address_of() {
  if constexpr (Kernel <= CC_NARROW_KERNEL) {
    return CC_KERNEL_ADDRESS(narrow_rows<Op, Kernel == CC_FLAT_KERNEL>);
  } else if constexpr (Kernel == CC_MERGE_CUTS_KERNEL) {
    return CC_KERNEL_ADDRESS(merge_cuts<Op>);
  } else if constexpr (Kernel == CC_MAP_CUTS_KERNEL) {
    return CC_KERNEL_ADDRESS(map_cuts<Op>);
  } else {
    return CC_KERNEL_ADDRESS(wide_rows<Op, cc_ragged_pack(Kernel)>);
  }
}

template <template <class, cc_family> class Op, class T, cc_family Family, int Next = 0>
const void *ragged_kernel_of([[maybe_unused]] cc_ragged_kernel kernel) {
  if constexpr (Next == CC_RAGGED_KERNEL_COUNT) {
    return nullptr;
  } else {
    constexpr auto next = static_cast<cc_ragged_kernel>(Next);
    if constexpr (cc_has_ragged_kernel(Family, sizeof(T), std::is_integral_v<T>, next)) {
      if (kernel == next) return ragged_address_of<Op<T, Family>, next>();
    }
    return ragged_kernel_of<Op, T, Family, Next + 1>(kernel);
  }
}

template <template <class, cc_family> class Op, cc_family Family>
const void *ragged_kernel_of_type(cudacompat_dtype dtype, cc_ragged_kernel kernel) {
  switch (dtype) {
    case CUDACOMPAT_F32:
      return ragged_kernel_of<Op, float, Family>(kernel);
    case CUDACOMPAT_F16:
      return ragged_kernel_of<Op, half, Family>(kernel);
    case CUDACOMPAT_BF16:
      return ragged_kernel_of<Op, bfloat16, Family>(kernel);
    case CUDACOMPAT_F64:
      return ragged_kernel_of<Op, double, Family>(kernel);
    case CUDACOMPAT_I32:
      return ragged_kernel_of<Op, int32_t, Family>(kernel);
    default:
      return ragged_kernel_of<Op, int64_t, Family>(kernel);
  }
}

// Among the families that write rows, or among the others.
template <bool WritesRows>
const void *find_ragged_kernel(cudacompat_dtype dtype, cc_family family, cc_ragged_kernel kernel) {
#define CC_FIND_RAGGED(name, Op, ...)                                            \
  if constexpr (cc_has(name, CC_WRITES_ROWS) == WritesRows) {                    \
    if (family == (name)) return ragged_kernel_of_type<Op, name>(dtype, kernel); \
  }
  CC_FAMILIES(CC_FIND_RAGGED)
  return nullptr;
}

}  // namespace cc
