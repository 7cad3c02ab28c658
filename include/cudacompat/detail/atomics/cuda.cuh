// NVIDIA's atomic instructions, and when they are right. hip.cuh has the same names.
#ifndef CUDACOMPAT_DETAIL_ATOMICS_CUDA_CUH
#define CUDACOMPAT_DETAIL_ATOMICS_CUDA_CUH

#include "../../numeric.cuh"
#include "options.cuh"

/// system_scope can be used in this pass. sm_62 is a Tegra, and those have it only from sm_72.
#define CUDACOMPAT_HAS_SYSTEM_ATOMICS \
  (!CUDACOMPAT_DEVICE_PASS || (CUDACOMPAT_CUDA_ARCH >= 600 && CUDACOMPAT_CUDA_ARCH != 620))

/// This pass has one instruction that adds a float2 or a float4 in global memory.
#define CUDACOMPAT_HAS_VECTOR_ATOMICS \
  (CUDACOMPAT_CUDA_ARCH >= 900 && CUDACOMPAT_CUDA_AT_LEAST(12, 1))

namespace cudacompat {
namespace detail {

template <class Options>
CUDACOMPAT_DEVICE void check_scope() {
  static_assert(CUDACOMPAT_HAS_SYSTEM_ATOMICS || Options::scope != atomic_scope::system,
                "cudacompat::system_scope needs sm_60 or newer, and on Tegra sm_72 or newer");
}

template <class Options>
CUDACOMPAT_HOST_DEVICE constexpr bool all_instructions_work() {
  return true;
}

CUDACOMPAT_DEVICE bool has_shared_instructions(const void * /*cell*/) { return false; }

// As assembly, since a volatile read may pass an earlier store of another type.
template <class Options>
CUDACOMPAT_DEVICE unsigned load(unsigned *cell) {
  unsigned value;
  asm volatile("ld.volatile.u32 %0, [%1];" : "=r"(value) : "l"(cell) : "memory");
  return value;
}
template <class Options>
CUDACOMPAT_DEVICE unsigned long long load(unsigned long long *cell) {
  unsigned long long value;
  asm volatile("ld.volatile.u64 %0, [%1];" : "=l"(value) : "l"(cell) : "memory");
  return value;
}

#if CUDACOMPAT_CUDA_ARCH >= 600
#define CUDACOMPAT_RETURN_SCOPED(name, ...)                                        \
  check_scope<Options>();                                                          \
  if (Options::scope == atomic_scope::block) return ::name##_block(__VA_ARGS__);   \
  if (Options::scope == atomic_scope::system) return ::name##_system(__VA_ARGS__); \
  return ::name(__VA_ARGS__)
#else
#define CUDACOMPAT_RETURN_SCOPED(name, ...) \
  check_scope<Options>();                   \
  return ::name(__VA_ARGS__)
#endif

template <class Options, class Word>
CUDACOMPAT_DEVICE Word compare_and_swap(Word *cell, Word expected, Word desired) {
  CUDACOMPAT_RETURN_SCOPED(atomicCAS, cell, expected, desired);
}

#define CUDACOMPAT_ATOMIC(op, name)                                                   \
  template <class Options, class Word>                                                \
  CUDACOMPAT_DEVICE Word instruction(op_tag<atomic_op::op>, Word *cell, Word value) { \
    CUDACOMPAT_RETURN_SCOPED(name, cell, value);                                      \
  }
CUDACOMPAT_ATOMIC(add, atomicAdd)
CUDACOMPAT_ATOMIC(min, atomicMin)
CUDACOMPAT_ATOMIC(max, atomicMax)
CUDACOMPAT_ATOMIC(exchange, atomicExch)
CUDACOMPAT_ATOMIC(bit_and, atomicAnd)
CUDACOMPAT_ATOMIC(bit_or, atomicOr)
CUDACOMPAT_ATOMIC(bit_xor, atomicXor)
#undef CUDACOMPAT_ATOMIC
#undef CUDACOMPAT_RETURN_SCOPED

// A float type's add. try_add() adds and sets `old`, or does nothing and returns false.
template <class T>
struct float_adder : std::false_type {
  template <class Options>
  static CUDACOMPAT_DEVICE bool try_add(T * /*cell*/, const T & /*value*/, T & /*old*/) {
    return false;
  }
};

// The instruction flushes subnormals. From 2^-101 up an operand can neither feel a subnormal in the
// cell nor leave one there, so the instruction is exact.
template <class Options>
CUDACOMPAT_DEVICE bool needs_loop(float value) {
  return !Options::may_flush && fabsf(value) < 3.9443045e-31F;
}

template <>
struct float_adder<float> : std::true_type {
  template <class Options>
  static CUDACOMPAT_DEVICE bool try_add(float *cell, const float &value, float &old) {
    if (needs_loop<Options>(value)) return false;
    old = instruction<Options>(op_tag<atomic_op::add>{}, cell, value);
    return true;
  }
};

// CUDA's own 16-bit adds have no scopes.
#define CUDACOMPAT_ADD_ASSEMBLY(scope, constraint, suffix)                          \
  asm volatile("atom" scope ".add.noftz." suffix " %0, [%1], %2;"                   \
               : "=" constraint(bits)                                               \
               : "l"(cell), constraint(cudacompat::bit_cast<decltype(bits)>(value)) \
               : "memory")
#define CUDACOMPAT_FLOAT_ADDER(T, Register, constraint, suffix)                              \
  template <>                                                                                \
  struct float_adder<T> : std::true_type {                                                   \
    template <class Options>                                                                 \
    static CUDACOMPAT_DEVICE bool try_add(same_t<T> *cell, const T &value, same_t<T> &old) { \
      check_scope<Options>();                                                                \
      Register bits;                                                                         \
      if (Options::scope == atomic_scope::block) {                                           \
        CUDACOMPAT_ADD_ASSEMBLY(".cta", constraint, suffix);                                 \
      } else if (Options::scope == atomic_scope::system) {                                   \
        CUDACOMPAT_ADD_ASSEMBLY(".sys", constraint, suffix);                                 \
      } else {                                                                               \
        CUDACOMPAT_ADD_ASSEMBLY("", constraint, suffix);                                     \
      }                                                                                      \
      old = cudacompat::bit_cast<T>(bits);                                                   \
      return true;                                                                           \
    }                                                                                        \
  };

#if CUDACOMPAT_CUDA_ARCH >= 600
template <>
struct float_adder<double> : std::true_type {
  template <class Options>
  static CUDACOMPAT_DEVICE bool try_add(double *cell, const double &value, double &old) {
    old = instruction<Options>(op_tag<atomic_op::add>{}, cell, value);
    return true;
  }
};
CUDACOMPAT_FLOAT_ADDER(half2, std::uint32_t, "r", "f16x2")
#endif
#if CUDACOMPAT_CUDA_ARCH >= 700
CUDACOMPAT_FLOAT_ADDER(half, std::uint16_t, "h", "f16")
#endif
#if CUDACOMPAT_CUDA_ARCH >= 900
CUDACOMPAT_FLOAT_ADDER(bfloat16, std::uint16_t, "h", "bf16")
CUDACOMPAT_FLOAT_ADDER(bfloat162, std::uint32_t, "r", "bf16x2")
#endif
#if CUDACOMPAT_HAS_VECTOR_ATOMICS
template <class Vector>
struct vector_adder : std::true_type {
  template <class Options>
  static CUDACOMPAT_DEVICE bool try_add(Vector *cell, const Vector &value, Vector &old) {
    if (!__isGlobal(cell) || needs_loop<Options>(smallest(value))) return false;
    old = instruction<Options>(op_tag<atomic_op::add>{}, cell, value);
    return true;
  }
  static CUDACOMPAT_DEVICE float smallest(float2 v) { return fminf(fabsf(v.x), fabsf(v.y)); }
  static CUDACOMPAT_DEVICE float smallest(float4 v) {
    return fminf(smallest(make_float2(v.x, v.y)), smallest(make_float2(v.z, v.w)));
  }
};
template <>
struct float_adder<float2> : vector_adder<float2> {};
template <>
struct float_adder<float4> : vector_adder<float4> {};
#endif
#undef CUDACOMPAT_FLOAT_ADDER
#undef CUDACOMPAT_ADD_ASSEMBLY

template <class T, class Options>
CUDACOMPAT_HOST_DEVICE constexpr bool has_float_add() {
  return float_adder<T>::value;
}

template <class Options, class T>
CUDACOMPAT_DEVICE bool try_float_add(T *cell, const T &value, T &old) {
  return float_adder<T>::template try_add<Options>(cell, value, old);
}

}  // namespace detail
}  // namespace cudacompat

#endif
