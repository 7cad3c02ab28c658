// A run of a tensor's elements, and its copy in shared memory, which has the same alignment.
#pragma once

#include "../../parts/bulk_copies.cuh"
#include "rows.cuh"

namespace cc {

// Bulk copies are slower between addresses that differ within a line.
CC_DEVICE int place_of(const void *global, int room) {
  const auto address = static_cast<unsigned>(reinterpret_cast<uintptr_t>(global));
  return room + static_cast<int>((address - room) % CC_LINE_BYTES);
}

// The elements of a run that lie in aligned packs.
struct Packed {
  int begin, end, count;  // the last of the whole run

  template <class T>
  CC_DEVICE Packed(const T *run, int count_) : count(count_) {
    constexpr int V = pack_size<T>;
    begin = pinned(min(-misalignment<V>(run) & (V - 1), count));
    end = pinned(begin + (count - begin) / V * V);
  }

  // Calls f(i) for this thread's share of the packs.
  template <int V, class F>
  CC_DEVICE void each_pack(int threads, F f) const {
    constexpr int at_once = 4;
    CC_NO_UNROLL
    for (int first = begin + thread_index() * V; first < end; first += at_once * threads * V) {
      CC_UNROLL
      for (int k = 0; k < at_once; ++k) {
        const int i = first + k * threads * V;
        if (i < end) f(i);
      }
    }
  }

  // The same for the other elements.
  template <class F>
  CC_DEVICE void each_edge(F f) const {
    const int i = thread_index() < begin ? thread_index() : thread_index() - begin + end;
    if (i < count) f(i);
  }
};

// Every thread calls it. One is the copier, which has opened the bulk copies and will await them;
// await_copies() and a barrier must follow.
template <class T>
CC_DEVICE void start_copy_in(int place, const T *global, int count, int threads, bool is_copier) {
  [[maybe_unused]] constexpr int V = pack_size<T>, size = sizeof(T);
  T *const shared = at_place<T>(place);
  const Packed packed(global, count);
  if constexpr (!BulkCopies::exist) {
    packed.each_pack<V>(threads, [&](int i) { copy_pack_async<V>(shared + i, global + i); });
  } else if (is_copier) {
    BulkCopies::start(shared + packed.begin, global + packed.begin,
                      (packed.end - packed.begin) * size);
  }
  packed.each_edge([&](int i) { copy_async(shared + i, global + i); });
}

// Every thread calls it, once it has written its part. The two may differ in their alignment.
template <class T>
CC_DEVICE void copy_out(T *global, const T *shared, int count, int threads) {
  [[maybe_unused]] constexpr int V = pack_size<T>, size = sizeof(T);
  auto element = [&](int i) { global[i] = shared[i]; };
  BulkCopies::publish();
  __syncthreads();
  if (misalignment<V>(shared) != misalignment<V>(global)) {
    CC_NO_UNROLL
    for (int i = thread_index(); i < count; i += threads) element(i);
    return;
  }
  const Packed packed(global, count);
  packed.each_edge(element);
  if constexpr (!BulkCopies::exist) {
    packed.each_pack<V>(threads, [&](int i) { Pack<T, V>::load(shared + i).store(global + i); });
  } else if (thread_index() == 0) {
    BulkCopies::store(global + packed.begin, shared + packed.begin,
                      (packed.end - packed.begin) * size);
  }
}

}  // namespace cc
