// cooperative_groups::reduce, and the operators that it is used with.
#ifndef CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_REDUCE_H
#define CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_REDUCE_H

#include "../cooperative_groups.h"

#if CUDACOMPAT_HIP
namespace cooperative_groups {

#define CUDACOMPAT_OPERATOR(name, result)                             \
  template <class T>                                                  \
  struct name {                                                       \
    CUDACOMPAT_DEVICE T operator()(T a, T b) const { return result; } \
  };
CUDACOMPAT_OPERATOR(plus, a + b)
CUDACOMPAT_OPERATOR(less, b < a ? b : a)
CUDACOMPAT_OPERATOR(greater, a < b ? b : a)
CUDACOMPAT_OPERATOR(bit_and, (a & b))
CUDACOMPAT_OPERATOR(bit_or, a | b)
CUDACOMPAT_OPERATOR(bit_xor, a ^ b)
#undef CUDACOMPAT_OPERATOR

template <class T, class Op>
CUDACOMPAT_DEVICE T reduce(const coalesced_group &group, T value, Op op) {
  return cudacompat::overlay::reduce_lanes(group.__lanes(), value, op);
}

template <unsigned Size, class Parent, class T, class Op>
CUDACOMPAT_DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value, Op op) {
  for (unsigned bit = Size / 2; bit; bit /= 2) value = op(value, tile.shfl_xor(value, bit));
  return value;
}

}  // namespace cooperative_groups
#endif

#endif
