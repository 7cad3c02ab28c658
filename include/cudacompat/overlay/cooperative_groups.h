// CUDA's cooperative groups, on warps of 32 lanes. HIP's count whole wavefronts.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include "cuda_runtime.h"

#if CUDACOMPAT_HIP
#include "cooperative_groups/blocks.h"
#include "cooperative_groups/partitions.h"

namespace cooperative_groups {

template <class Group>
CUDACOMPAT_DEVICE void sync(const Group &group) {
  group.sync();
}
template <class Group>
CUDACOMPAT_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
CUDACOMPAT_DEVICE auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
CUDACOMPAT_DEVICE void invoke_one(const Group &group, Function &&function,
                                  Arguments &&...arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}
template <class Group, class Function, class... Arguments>
CUDACOMPAT_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                            Arguments &&...arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
#endif

#endif
