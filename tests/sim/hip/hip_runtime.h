// HIP's device language for a host C++17 compiler.
#ifndef SIM_HIP_RUNTIME_H
#define SIM_HIP_RUNTIME_H

#include "hip_runtime_api.h"

#ifdef __cplusplus

#include <math.h>
#include <string.h>

#include <type_traits>
#include <utility>

#include "../device_memory.h"
#include "../scheduler.h"

// NOLINTBEGIN(bugprone-reserved-identifier): these names are HIP's

#if __AMDGCN_WAVEFRONT_SIZE == 64
#define __gfx90a__ 1
#else
#define __gfx1030__ 1
#endif

#define __host__
#define __device__
#define __global__
#define __shared__ static thread_local  // a host thread runs one block at a time
// Forcing it would make the sanitizers take minutes over the kernels.
#define __forceinline__ inline
#define __launch_bounds__(...)
#define HIP_DYNAMIC_SHARED(type, name) \
  auto *const name = static_cast<std::add_pointer_t<type>>(sim_now.dynamic_shared);
#define HIP_KERNEL_NAME(...) (&::sim::Entry<__VA_ARGS__>::run)

#define threadIdx (sim_now.thread)
#define blockIdx (sim_now.block)
#define blockDim (sim_now.block_size)
#define gridDim (sim_now.grid_size)
constexpr int warpSize = SIM_LANES;

namespace sim {

// Gives every kernel the one signature that the scheduler calls.
template <auto Kernel>
struct Entry;

template <typename... Parameters, void (*Kernel)(Parameters...)>
struct Entry<Kernel> {
  static void run(void **arguments) { unpack(arguments, std::index_sequence_for<Parameters...>()); }

  template <size_t... I>
  static void unpack([[maybe_unused]] void **arguments, std::index_sequence<I...> /*indices*/) {
    Kernel(*static_cast<Parameters *>(arguments[I])...);
  }
};

template <typename T>
T shuffle(T value, unsigned source_lane) {
  static_assert(sizeof(T) <= sizeof(uint64_t));
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  bits = sim_shuffle(bits, source_lane);
  memcpy(&value, &bits, sizeof value);
  return value;
}

template <typename T, typename F>
T atomic(T *cell, F update) {
  sim_yield();
  const T old = *cell;
  *cell = update(old);
  return old;
}

// An atomic that PCIe cannot carry. As on gfx90a and gfx1030, managed and host memory drop it.
template <typename T, typename F>
T device_atomic(T *cell, F update) {
  return sim_memory_at(cell) == SIM_FINE_GRAINED ? *cell : atomic(cell, update);
}

}  // namespace sim

// Vectors, aligned as on the GPU so that UBSan sees a misaligned access.

#define SIM_VECTORS(name, T)                                 \
  struct alignas(2 * sizeof(T)) name##2 {                    \
    T x, y;                                                  \
  };                                                         \
  struct alignas(4 * sizeof(T)) name##4 {                    \
    T x, y, z, w;                                            \
  };                                                         \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
SIM_VECTORS(int, int)
SIM_VECTORS(uint, unsigned)
SIM_VECTORS(float, float)
SIM_VECTORS(double, double)

// Barriers, votes and shuffles

inline void __syncthreads() { sim_barrier(); }
inline void __builtin_amdgcn_wave_barrier() { sim_ballot(0); }
inline void __builtin_amdgcn_fence(int /*order*/, const char * /*scope*/) {}
inline void __builtin_amdgcn_s_sleep(int /*time*/) { sim_sleep(); }
inline unsigned __lane_id() { return sim_now.lane; }
inline unsigned long long __ballot(int predicate) { return sim_ballot(predicate); }

template <typename T>
T __shfl(T value, int lane, int width = warpSize) {
  return sim::shuffle(value, (__lane_id() & -width) + lane);
}

template <typename T>
T __shfl_xor(T value, int mask, int width = warpSize) {
  const unsigned source = __lane_id() ^ mask;
  return sim::shuffle(value, source < (__lane_id() & -width) + width ? source : __lane_id());
}

template <typename T>
T __shfl_up(T value, unsigned delta, int width = warpSize) {
  return sim::shuffle(value, __lane_id() - (__lane_id() % width >= delta ? delta : 0));
}

template <typename T>
T __shfl_down(T value, unsigned delta, int width = warpSize) {
  return sim::shuffle(value, __lane_id() + (__lane_id() % width + delta < 0U + width ? delta : 0));
}

// Atomics: clang's builtins, on which HIP's own are built

#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5

// Macros, because clang and its tools let nothing else take these names.
#define __hip_atomic_load sim_atomic_load
#define __hip_atomic_exchange sim_atomic_exchange
#define __hip_atomic_compare_exchange_strong sim_atomic_compare_exchange_strong
#define __hip_atomic_fetch_add sim_atomic_fetch_add
#define __hip_atomic_fetch_and sim_atomic_fetch_and
#define __hip_atomic_fetch_or sim_atomic_fetch_or
#define __hip_atomic_fetch_xor sim_atomic_fetch_xor
#define __hip_atomic_fetch_min sim_atomic_fetch_min
#define __hip_atomic_fetch_max sim_atomic_fetch_max

#define SIM_ATOMIC(name, access, result)                                      \
  template <typename T>                                                       \
  T sim_atomic_##name(T *cell, T value, int /*order*/, int /*scope*/) {       \
    return sim::access(cell, [=]([[maybe_unused]] T old) { return result; }); \
  }
SIM_ATOMIC(exchange, atomic, value)
SIM_ATOMIC(fetch_add, atomic, old + value)
SIM_ATOMIC(fetch_and, device_atomic, (old & value))
SIM_ATOMIC(fetch_or, device_atomic, old | value)
SIM_ATOMIC(fetch_xor, device_atomic, old ^ value)
SIM_ATOMIC(fetch_min, device_atomic, value < old ? value : old)
SIM_ATOMIC(fetch_max, device_atomic, value > old ? value : old)

inline bool __builtin_amdgcn_is_shared(const void *pointer) {
  return sim_memory_at(pointer) == SIM_UNALLOCATED;
}
inline float __builtin_amdgcn_global_atomic_fadd_f32(float *cell, float value) {
  return sim::device_atomic(cell, [=](float old) { return old + value; });
}
inline double __builtin_amdgcn_global_atomic_fadd_f64(double *cell, double value) {
  return sim::device_atomic(cell, [=](double old) { return old + value; });
}

template <typename T>
T sim_atomic_load(const T *cell, int /*order*/, int /*scope*/) {
  sim_yield();
  return *cell;
}

template <typename T>
bool sim_atomic_compare_exchange_strong(T *cell, T *expected, T desired, int /*success*/,
                                        int /*failure*/, int /*scope*/) {
  const T wanted = *expected;
  *expected = sim::atomic(cell, [=](T old) { return old == wanted ? desired : old; });
  return *expected == wanted;
}

template <typename T>
T atomicAdd(T *cell, decltype(+T()) value) {
  return __hip_atomic_fetch_add(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

// Arithmetic

inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline unsigned __ffs(unsigned x) { return __builtin_ffs(static_cast<int>(x)); }
inline unsigned __popc(unsigned x) { return __builtin_popcount(x); }
inline unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline unsigned __umulhi(unsigned x, unsigned y) { return uint64_t{x} * y >> 32; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __uint128_t{x} * y >> 64;
}
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }

template <typename T>
T min(T a, T b) {
  return b < a ? b : a;
}

template <typename T>
T max(T a, T b) {
  return a < b ? b : a;
}

// NOLINTEND(bugprone-reserved-identifier)

#endif
#endif
