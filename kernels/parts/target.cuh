// All that the kernels use of one vendor or architecture, under names that work on every one.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include <cudacompat/atomics.cuh>
#include <cudacompat/numeric.cuh>
#include <cudacompat/operators.cuh>
#include <cudacompat/warp.cuh>

#include "../abi/arguments.h"
#include "../abi/toolkit.h"

#define CC_DEVICE __device__ __forceinline__
#define CC_ASYNC_COPY (CUDACOMPAT_CUDA_ARCH >= 800)
#define CC_CLUSTERS (CUDACOMPAT_CUDA_ARCH >= CC_CLUSTER_ARCH * 10 && CC_TOOLKIT_HAS_CLUSTERS)

#if defined(__CUDACC__) || defined(__clang__)
#define CC_UNROLL _Pragma("unroll")
#define CC_NO_UNROLL _Pragma("unroll 1")
#else
#define CC_UNROLL
#define CC_NO_UNROLL
#endif

#if CUDACOMPAT_CUDA
// The registers are limited by asking for room for two blocks, within the threads that an SM has.
#define CC_HALF_SM (CUDACOMPAT_CUDA_ARCH == 750 ? 512 : 768)
#define CC_KERNEL(threads, registers) \
  __global__ void __launch_bounds__(  \
      1024 / (registers)*32 < CC_HALF_SM ? 1024 / (registers)*32 : CC_HALF_SM, 2)
#define CC_KERNEL_ADDRESS(...) ((const void *)__VA_ARGS__)
#define CC_DYNAMIC_SHARED(name) extern __shared__ uint4 name[];
// For long steps in double precision, whose copies would be a tenth of the library.
#define CC_CALLED inline __device__ __noinline__
#else
#define CC_KERNEL(threads, registers) __global__ void __launch_bounds__(threads)
#define CC_KERNEL_ADDRESS(...) ((const void *)HIP_KERNEL_NAME(__VA_ARGS__))
#define CC_DYNAMIC_SHARED(name) HIP_DYNAMIC_SHARED(uint4, name)
#define CC_CALLED __device__ inline
#endif

namespace cc {

using cudacompat::bfloat16;
using cudacompat::bit_cast;
using cudacompat::convert;
using cudacompat::half;
using cudacompat::warp_size;

CC_DEVICE char *dynamic_shared() {
  CC_DYNAMIC_SHARED(memory)
  return reinterpret_cast<char *>(memory);
}

// Widens 16 bits, or two such in a word. Each type takes one statement, so that the kernels of the
// two have the same text around it, and compress to little more than those of one.
template <class T>
CC_DEVICE float widen_one(T x) {
#if CUDACOMPAT_CUDA_ARCH
  if constexpr (std::is_same_v<T, bfloat16>) {
    float wide;
    asm("mov.b32 %0, {0, %1};" : "=f"(wide) : "h"(bit_cast<uint16_t>(x)));
    return wide;
  }
#endif
  return convert<float>(x);
}

template <class Pair>
CC_DEVICE float widen_part(uint32_t word, bool is_high) {
#if CUDACOMPAT_CUDA_ARCH
  float wide;
  if constexpr (std::is_same_v<Pair, cudacompat::half2>) {
    if (is_high) {
      asm("{.reg .b16 l, h; mov.b32 {l, h}, %1; cvt.f32.f16 %0, h;}" : "=f"(wide) : "r"(word));
    } else {
      asm("{.reg .b16 l, h; mov.b32 {l, h}, %1; cvt.f32.f16 %0, l;}" : "=f"(wide) : "r"(word));
    }
  } else if (is_high) {
    asm("and.b32 %0, %1, -65536;" : "=f"(wide) : "r"(word));
  } else {
    asm("shl.b32 %0, %1, 16;" : "=f"(wide) : "r"(word));
  }
  return wide;
#else
  const float2 both = convert<float2>(bit_cast<Pair>(word));
  return is_high ? both.y : both.x;
#endif
}

// Results below 2^-126 may be flushed to zero, which the accuracy bounds allow.
CC_DEVICE float power_of_two(float exponent) {
#if CUDACOMPAT_CUDA_ARCH
  float power;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(exponent));
  return power;
#else
  return exp2f(exponent);
#endif
}

// e^(x * slope)
CC_DEVICE float exponential(float x, float slope = 1) {
  return power_of_two(x * (slope * 1.44269504088896340736F));
}

#if CUDACOMPAT_CUDA_ARCH

// Unlike exp() it has no branch, so that several overlap: subnormal results may be flushed.
CC_DEVICE double exponential(double x) {
  constexpr double taylor_terms[] = {1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880,
                                     1.0 / 40320,     1.0 / 5040,     1.0 / 720,     1.0 / 120,
                                     1.0 / 24,        1.0 / 6,        1.0 / 2};
  constexpr double rounder = 0x1.8p52;
  // About 768 with the sign of x. Two comparisons would become a branch.
  const int bound = (__double2hiint(x) & INT32_MIN) | 0x40880000;
  const double clamped =
      __hiloint2double(fabs(x) > 768 ? bound : __double2hiint(x), __double2loint(x));
  const double rounded = fma(clamped, 0x1.71547652b82fep0, rounder);
  const double twos = rounded - rounder;
  const double rest = fma(twos, -0x1.abc9e3b39803fp-56, fma(twos, -0x1.62e42fefa39efp-1, clamped));
  double series = taylor_terms[0];
  CC_UNROLL
  for (int i = 1; i < 11; ++i) series = fma(series, rest, taylor_terms[i]);
  const int exponent = min(max(__double2loint(rounded) + 1023, 0), 2047);
  return fma(fma(series, rest, 1.0), rest, 1.0) * __hiloint2double(exponent << 20, 0);
}
#else
CC_DEVICE double exponential(double x) { return exp(x); }
#endif

CC_DEVICE double exponential(double x, double slope) { return exponential(x * slope); }

// For a sum of powers: at least about 1, or else the result is NaN whatever this gives.
CC_DEVICE float logarithm(float x) {
#if CUDACOMPAT_CUDA_ARCH
  // The error of the quick logarithm grows with its result: one Newton step takes that out.
  float exponent;
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(exponent) : "f"(x));
  return fmaf(exponent, 0.693147180559945309F, fmaf(x, power_of_two(-exponent), -1.0F));
#else
  return logf(x);
#endif
}
CC_CALLED double logarithm(double x) { return log(x); }

CC_DEVICE float reciprocal(float x) {
#if CUDACOMPAT_CUDA_ARCH
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  return inverse;
#else
  return 1.0F / x;
#endif
}
CC_DEVICE double reciprocal(double x) { return 1.0 / x; }

// 1 / (1 + e^(x * slope))
CC_DEVICE float logistic_tail(float x, float slope) {
  return reciprocal(1 + exponential(x, slope));
}
CC_CALLED double logistic_tail(double x, double slope) {
  return reciprocal(1 + exponential(x, slope));
}

// Keeps nvcc from moving the work on a value across this point, or from taking it apart.
template <class T>
CC_DEVICE T pinned(T x) {
#if CUDACOMPAT_CUDA_ARCH
  if constexpr (sizeof(T) == 4) {
    auto bits = bit_cast<uint32_t>(x);
    asm volatile("" : "+r"(bits));
    return bit_cast<T>(bits);
  }
#endif
  return x;
}

// A place in dynamic shared memory as an int, which takes one register and 32-bit arithmetic. nvcc
// would otherwise work out that memory's start again at each use.
CC_DEVICE int shared_place(int offset) {
#if CUDACOMPAT_CUDA_ARCH
  return pinned(static_cast<int>(__cvta_generic_to_shared(dynamic_shared()))) + offset;
#else
  return offset;
#endif
}

template <class T>
CC_DEVICE T *at_place(int place) {
#if CUDACOMPAT_CUDA_ARCH
  return static_cast<T *>(__cvta_shared_to_generic(static_cast<unsigned>(place)));
#else
  return reinterpret_cast<T *>(dynamic_shared() + place);
#endif
}

// nvcc splits a wide store in a loop into narrow ones, unless it is spelled out.
template <class Word>
CC_DEVICE void store_whole(Word *to, Word word) {
#if CUDACOMPAT_CUDA_ARCH
  if constexpr (std::is_same_v<Word, uint4>) {
    asm volatile("st.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(word.x), "r"(word.y),
                 "r"(word.z), "r"(word.w)
                 : "memory");
    return;
  } else if constexpr (std::is_same_v<Word, uint2>) {
    asm volatile("st.v2.b32 [%0], {%1, %2};" ::"l"(to), "r"(word.x), "r"(word.y) : "memory");
    return;
  }
#endif
  *to = word;
}

#if CC_ASYNC_COPY
CC_DEVICE unsigned shared_address(const void *pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}
#endif

// Starts a copy of one aligned word from global to shared memory.
template <class Word>
CC_DEVICE void copy_async(Word *to, const Word *from) {
#if CC_ASYNC_COPY
  if constexpr (sizeof(Word) == 16) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from)
                 : "memory");
    return;
  } else if constexpr (sizeof(Word) >= 4) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared_address(to)), "l"(from),
                 "n"(sizeof(Word))
                 : "memory");
    return;
  }
#endif
  *to = *from;
}

// Waits for this thread's copies.
CC_DEVICE void await_copies() {
#if CC_ASYNC_COPY
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

// The second launch of a split may start while the first still runs, and then waits for it.
CC_DEVICE void let_finish_start() {
#if CC_CLUSTERS
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

CC_DEVICE void await_partials() {
#if CC_CLUSTERS
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

CC_DEVICE void prefetch([[maybe_unused]] const void *address) {
#if CUDACOMPAT_CUDA_ARCH
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

struct alignas(16) WordPair {
  uint64_t first, second;
};

// Accesses that other blocks see while they run. Each word is whole, and no order is kept.
#if CUDACOMPAT_CUDA
CC_DEVICE void store_coherent(WordPair *to, WordPair pair) {
  asm volatile("st.volatile.v2.u64 [%0], {%1, %2};" ::"l"(to), "l"(pair.first), "l"(pair.second)
               : "memory");
}

CC_DEVICE WordPair load_coherent(const WordPair *from) {
  WordPair pair;
  asm volatile("ld.volatile.v2.u64 {%0, %1}, [%2];"
               : "=l"(pair.first), "=l"(pair.second)
               : "l"(from)
               : "memory");
  return pair;
}

// Between two looks at what another block will write.
CC_DEVICE void back_off() {}
#else
CC_DEVICE void store_coherent(WordPair *to, WordPair pair) {
  cudacompat::atomic_exchange(&to->first, pair.first);
  cudacompat::atomic_exchange(&to->second, pair.second);
}

CC_DEVICE WordPair load_coherent(const volatile WordPair *from) {
  return {from->first, from->second};
}

CC_DEVICE void back_off() { __builtin_amdgcn_s_sleep(1); }
#endif

// One exchange of states among the blocks of a cluster. Every thread calls open() and then
// await_peers(), after which it may send(). A block that is sent anything must receive().
#if CC_CLUSTERS
struct Cluster {
  static constexpr bool exists = true;

  static CC_DEVICE int rank() {
    int rank;
    asm("mov.u32 %0, %%cluster_ctarank;" : "=r"(rank));
    return rank;
  }

  // Which of the clusters that share a row this is.
  static CC_DEVICE int index() {
    int index;
    asm("mov.u32 %0, %%clusterid.y;" : "=r"(index));
    return index;
  }

  static CC_DEVICE void open() {
    if (threadIdx.x == 0) {
      asm volatile(
          "mbarrier.init.shared::cta.b64 [%0], 1;\n"
          "fence.mbarrier_init.release.cluster;" ::"r"(barrier())
          : "memory");
    }
    asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
  }

  // Some of the bytes may be here already: the phase cannot end before this thread arrives.
  static CC_DEVICE void await_peers(int expected_bytes) {
    asm volatile("barrier.cluster.wait;" ::: "memory");
    if (threadIdx.x == 0) {
      asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier()),
                   "r"(expected_bytes)
                   : "memory");
    }
  }

  // Writes `state` to where `slot` is in the shared memory of block `peer`.
  template <class State>
  static CC_DEVICE void send(int peer, State *slot, State state) {
    const unsigned address = at_peer(shared_address(slot), peer);
    const unsigned arrivals = at_peer(barrier(), peer);
#define CC_SEND "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes"
    if constexpr (sizeof(State) == 4) {
      asm volatile(CC_SEND ".b32 [%0], %2, [%1];" ::"r"(address), "r"(arrivals),
                   "r"(bit_cast<uint32_t>(state))
                   : "memory");
    } else if constexpr (sizeof(State) == 8) {
      asm volatile(CC_SEND ".b64 [%0], %2, [%1];" ::"r"(address), "r"(arrivals),
                   "l"(bit_cast<uint64_t>(state))
                   : "memory");
    } else {
      const auto words = bit_cast<ulonglong2>(state);
      asm volatile(CC_SEND ".v2.b64 [%0], {%2, %3}, [%1];" ::"r"(address), "r"(arrivals),
                   "l"(words.x), "l"(words.y)
                   : "memory");
    }
#undef CC_SEND
  }

  // Returns once all the expected bytes are here. Other blocks wrote them, hence the scope.
  static CC_DEVICE void receive() {
    unsigned done;
    do {
      asm volatile(
          "{ .reg .pred p;\n"
          "mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 p, [%1], 0;\n"
          "selp.u32 %0, 1, 0, p; }"
          : "=r"(done)
          : "r"(barrier())
          : "memory");
    } while (done == 0);
  }

 private:
  static CC_DEVICE unsigned barrier() {
    __shared__ uint64_t arrivals;
    return shared_address(&arrivals);
  }

  static CC_DEVICE unsigned at_peer(unsigned address, int peer) {
    unsigned mapped;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(mapped) : "r"(address), "r"(peer));
    return mapped;
  }
};
#else
// Every block is a cluster of one, with nothing to exchange.
struct Cluster {
  static constexpr bool exists = false;
  static CC_DEVICE int rank() { return 0; }
  static CC_DEVICE int index() { return static_cast<int>(blockIdx.y); }
  static CC_DEVICE void open() {}
  static CC_DEVICE void await_peers(int) {}
  template <class State>
  static CC_DEVICE void send(int, State *, State) {}
  static CC_DEVICE void receive() {}
};
#endif

}  // namespace cc
