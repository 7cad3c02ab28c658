// AMD's atomic instructions, and when they are right. cuda.cuh has the same names.
#ifndef CUDACOMPAT_DETAIL_ATOMICS_HIP_CUH
#define CUDACOMPAT_DETAIL_ATOMICS_HIP_CUH

#include "../../numeric.cuh"
#include "options.cuh"

/// system_scope can be used in this pass.
#define CUDACOMPAT_HAS_SYSTEM_ATOMICS 1

// PCIe carries only integer add, exchange and compare-and-swap, and most GPUs silently drop any
// other atomic on managed or host memory, or a peer's. These keep it, atomic within the device.
#if defined(__gfx942__) || defined(__gfx950__) || defined(__GFX12__)
#define CUDACOMPAT_HAS_REMOTE_ATOMICS 1
#else
#define CUDACOMPAT_HAS_REMOTE_ATOMICS 0
#endif

namespace cudacompat {
namespace detail {

// Whether instructions other than those three are right in global memory.
template <class Options>
CUDACOMPAT_HOST_DEVICE constexpr bool all_instructions_work() {
  return Options::scope != atomic_scope::system &&
         (Options::in_device_memory || CUDACOMPAT_HAS_REMOTE_ATOMICS);
}

// Shared memory has instructions of its own, which are always right.
CUDACOMPAT_DEVICE bool has_shared_instructions(const void *cell) {
#if CUDACOMPAT_DEVICE_PASS
  return __builtin_amdgcn_is_shared(cell);
#else
  return static_cast<void>(cell), false;
#endif
}

// clang deprecates the __hip_atomic builtins for the __scoped_atomic ones, which clang 18 added.
// The two number their scopes differently.
#ifdef __MEMORY_SCOPE_DEVICE
template <class Options>
CUDACOMPAT_HOST_DEVICE constexpr int hip_scope() {
  return Options::scope == atomic_scope::block    ? __MEMORY_SCOPE_WRKGRP
         : Options::scope == atomic_scope::device ? __MEMORY_SCOPE_DEVICE
                                                  : __MEMORY_SCOPE_SYSTEM;
}
#define CUDACOMPAT_BUILTIN(scoped, hip) __scoped_atomic_##scoped
#define CUDACOMPAT_COMPARE_EXCHANGE(cell, expected, desired, ...) \
  __scoped_atomic_compare_exchange_n(cell, expected, desired, false, __VA_ARGS__)
#else
template <class Options>
CUDACOMPAT_HOST_DEVICE constexpr int hip_scope() {
  return Options::scope == atomic_scope::block ? __HIP_MEMORY_SCOPE_WORKGROUP
         : Options::scope == atomic_scope::device ? __HIP_MEMORY_SCOPE_AGENT
                                                  : __HIP_MEMORY_SCOPE_SYSTEM;
}
#define CUDACOMPAT_BUILTIN(scoped, hip) __hip_atomic_##hip
#define CUDACOMPAT_COMPARE_EXCHANGE __hip_atomic_compare_exchange_strong
#endif

template <class Options, class Word>
CUDACOMPAT_DEVICE Word load(Word *cell) {
  return CUDACOMPAT_BUILTIN(load_n, load)(cell, __ATOMIC_RELAXED, hip_scope<Options>());
}

template <class Options, class Word>
CUDACOMPAT_DEVICE Word compare_and_swap(Word *cell, Word expected, Word desired) {
  CUDACOMPAT_COMPARE_EXCHANGE(cell, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                              hip_scope<Options>());
  return expected;
}

#define CUDACOMPAT_ATOMIC(op, scoped, hip)                                                       \
  template <class Options, class Word>                                                           \
  CUDACOMPAT_DEVICE Word instruction(op_tag<atomic_op::op>, Word *cell, Word value) {            \
    return CUDACOMPAT_BUILTIN(scoped, hip)(cell, value, __ATOMIC_RELAXED, hip_scope<Options>()); \
  }
CUDACOMPAT_ATOMIC(add, fetch_add, fetch_add)
CUDACOMPAT_ATOMIC(min, fetch_min, fetch_min)
CUDACOMPAT_ATOMIC(max, fetch_max, fetch_max)
CUDACOMPAT_ATOMIC(exchange, exchange_n, exchange)
CUDACOMPAT_ATOMIC(bit_and, fetch_and, fetch_and)
CUDACOMPAT_ATOMIC(bit_or, fetch_or, fetch_or)
CUDACOMPAT_ATOMIC(bit_xor, fetch_xor, fetch_xor)
#undef CUDACOMPAT_ATOMIC
#undef CUDACOMPAT_COMPARE_EXCHANGE
#undef CUDACOMPAT_BUILTIN

// A float type's add in global memory. The builtins need no -munsafe-fp-atomics. gfx908's adds are
// left out because they do not return the old value.
template <class T>
struct float_adder : std::false_type {
  static CUDACOMPAT_DEVICE T add(T * /*cell*/, const T &value) { return value; }
};

#define CUDACOMPAT_FLOAT_ADDER(T, Operand, suffix)                                           \
  template <>                                                                                \
  struct float_adder<T> : std::true_type {                                                   \
    static CUDACOMPAT_DEVICE T add(same_t<T> *cell, const T &value) {                        \
      return cudacompat::bit_cast<T>(__builtin_amdgcn_global_atomic_fadd_##suffix(           \
          reinterpret_cast<same_t<Operand> *>(cell), cudacompat::bit_cast<Operand>(value))); \
    }                                                                                        \
  };
// Before clang 20 the builtins have the scope of one compute unit on gfx12.
#if defined(__GFX12__) && __clang_major__ < 20
#define CUDACOMPAT_HAS_REMOTE_FLOAT_ADD 0
#else
#define CUDACOMPAT_HAS_REMOTE_FLOAT_ADD CUDACOMPAT_HAS_REMOTE_ATOMICS
#endif
#if defined(__gfx90a__) || defined(__GFX11__) || CUDACOMPAT_HAS_REMOTE_FLOAT_ADD
CUDACOMPAT_FLOAT_ADDER(float, float, f32)
#endif
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
CUDACOMPAT_FLOAT_ADDER(double, double, f64)
#endif
#if defined(__gfx90a__) || CUDACOMPAT_HAS_REMOTE_FLOAT_ADD
CUDACOMPAT_FLOAT_ADDER(half2, _Float16_2, v2f16)
#endif
#if CUDACOMPAT_HAS_REMOTE_FLOAT_ADD
using short_pair = short __attribute__((ext_vector_type(2)));
CUDACOMPAT_FLOAT_ADDER(bfloat162, short_pair, v2bf16)
#endif
#undef CUDACOMPAT_FLOAT_ADDER

template <class T, class Options>
CUDACOMPAT_HOST_DEVICE constexpr bool has_float_add() {
  return float_adder<T>::value && all_instructions_work<Options>();
}

template <class Options, class T, when<std::is_floating_point<T>::value> = 0>
CUDACOMPAT_DEVICE bool try_shared_add(T *cell, const T &value, T &old) {
  old = instruction<Options>(op_tag<atomic_op::add>{}, cell, value);
  return true;
}
template <class Options, class T, when<!std::is_floating_point<T>::value> = 0>
CUDACOMPAT_DEVICE bool try_shared_add(T * /*cell*/, const T & /*value*/, T & /*old*/) {
  return false;
}

// Adds and sets `old`, or does nothing and returns false.
template <class Options, class T>
CUDACOMPAT_DEVICE bool try_float_add(T *cell, const T &value, T &old) {
  if (has_shared_instructions(cell)) return try_shared_add<Options>(cell, value, old);
  if (has_float_add<T, Options>()) old = float_adder<T>::add(cell, value);
  return has_float_add<T, Options>();
}

}  // namespace detail
}  // namespace cudacompat

#endif
