// Copies of whole, aligned packs between global and shared memory that one thread starts. They take
// no thread's time, and hold up none of its loads. They came with clusters.
#pragma once

#include "target.cuh"

namespace cc {

#if CC_CLUSTERS
struct BulkCopies {
  static constexpr bool exist = true;

  // One thread calls it, then start() so many times, and then await().
  static CC_DEVICE void open(int copies) {
    asm volatile(
        "mbarrier.init.shared::cta.b64 [%0], %1;\n"
        "fence.proxy.async.shared::cta;" ::"r"(barrier()),
        "r"(copies)
        : "memory");
  }

  static CC_DEVICE void start(void *shared, const void *global, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier()),
                 "r"(bytes)
                 : "memory");
    if (bytes == 0) return;
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
            "r"(shared_address(shared)),
        "l"(global), "r"(bytes), "r"(barrier())
        : "memory");
  }

  static CC_DEVICE void await() {
    unsigned done;
    do {
      asm volatile(
          "{ .reg .pred p;\n"
          "mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0;\n"
          "selp.u32 %0, 1, 0, p; }"
          : "=r"(done)
          : "r"(barrier())
          : "memory");
    } while (done == 0);
  }

  // Each thread that has written what store() will read calls it, before a barrier.
  static CC_DEVICE void publish() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

  // Returns once the shared memory has been read.
  static CC_DEVICE void store(void *global, const void *shared, int bytes) {
    if (bytes == 0) return;
    asm volatile(
        "cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;\n"
        "cp.async.bulk.commit_group;\n"
        "cp.async.bulk.wait_group.read 0;" ::"l"(global),
        "r"(shared_address(shared)), "r"(bytes)
        : "memory");
  }

  // Into the cache: the whole packs among those bytes.
  static CC_DEVICE void prefetch(const void *global, int bytes) {
    const auto skipped =
        static_cast<int>((0 - reinterpret_cast<uintptr_t>(global)) % CC_PACK_BYTES);
    const int whole = (bytes - skipped) & -CC_PACK_BYTES;
    if (whole <= 0) return;
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(
                     static_cast<const char *>(global) + skipped),
                 "r"(whole));
  }

 private:
  static CC_DEVICE unsigned barrier() {
    __shared__ uint64_t arrivals;
    return shared_address(&arrivals);
  }
};
#else
struct BulkCopies {
  static constexpr bool exist = false;
  static CC_DEVICE void open(int) {}
  static CC_DEVICE void start(void *, const void *, int) {}
  static CC_DEVICE void await() {}
  static CC_DEVICE void publish() {}
  static CC_DEVICE void store(void *, const void *, int) {}
  static CC_DEVICE void prefetch(const void *, int) {}
};
#endif

}  // namespace cc
