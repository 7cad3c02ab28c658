// A group's copy. It is done at once, as CUDA does it before sm_80, so waiting is a barrier.
#ifndef CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#if CUDACOMPAT_HIP
namespace cooperative_groups {

template <class Group, class T>
CUDACOMPAT_DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from,
                                    size_t count) {
  for (size_t i = group.thread_rank(); i < room && i < count; i += group.size()) to[i] = from[i];
}

template <class Group>
CUDACOMPAT_DEVICE void memcpy_async(const Group &group, void *to, const void *from, size_t bytes) {
  cooperative_groups::memcpy_async(group, static_cast<char *>(to), bytes,
                                   static_cast<const char *>(from), bytes);
}

template <class Group>
CUDACOMPAT_DEVICE void wait(const Group &group) {
  group.sync();
}
template <unsigned Pending, class Group>
CUDACOMPAT_DEVICE void wait_prior(const Group &group) {
  group.sync();
}

}  // namespace cooperative_groups
#endif

#endif
