// The scans of cooperative groups.
#ifndef CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_SCAN_H
#define CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_SCAN_H

#include "reduce.h"

#if CUDACOMPAT_HIP
namespace cooperative_groups {

template <class Group, class T, class Op = plus<T>>
CUDACOMPAT_DEVICE T inclusive_scan(const Group &group, T value, Op op = {}) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    const T earlier = group.shfl_up(value, delta);
    if (delta <= group.thread_rank()) value = op(value, earlier);
  }
  return value;
}

// The first thread gets T{}.
template <class Group, class T, class Op = plus<T>>
CUDACOMPAT_DEVICE T exclusive_scan(const Group &group, T value, Op op = {}) {
  const T earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, op), 1);
  return group.thread_rank() ? earlier : T{};
}

}  // namespace cooperative_groups
#endif

#endif
