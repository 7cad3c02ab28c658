// One kernel for each operation, type and option, for assembly.sh to read. The headers are included
// among the hacks that users' own code has, since none of them may change an instruction.
#ifdef __HIP__
#define __CUDA_ARCH__ 350  // NOLINT(bugprone-reserved-identifier)
#define cub hipcub
#endif

#define WARP_SIZE 7
#define min(a, b) a macro named min was expanded
#define max(a, b) a macro named max was expanded

#include <cudacompat.h>

// Declared and never defined, so that a call would take the place of the expected instruction.
#if CUDACOMPAT_CUDA_ARCH && CUDACOMPAT_CUDA_ARCH < 600
__device__ double atomicAdd(double *cell, double value);
#endif
#if CUDACOMPAT_HIP || (CUDACOMPAT_CUDA_ARCH && CUDACOMPAT_CUDA_ARCH < 700)
__device__ __half atomicAdd(__half *cell, __half value);
#endif

namespace cc = cudacompat;
using cc::bfloat16;
using cc::bfloat162;
using int8 = std::int8_t;
using int16 = std::int16_t;
using int32 = std::int32_t;
using int64 = std::int64_t;
using uint32 = std::uint32_t;
using uint64 = std::uint64_t;
template <class T>
using pointer = T *;

#if CUDACOMPAT_HIP
#define COMMENT ";"
#else
#define COMMENT "//"
#endif
#define STATE(name, constant) asm volatile(COMMENT " stated " name " %0" ::"n"(int{constant}))

#define KERNEL(op, T, variant, options, ...)                                                 \
  extern "C" __global__ void op##_on_##T##_on_##variant(pointer<T> cell, pointer<T> value) { \
    STATE("native", (cc::atomic_is_native<cc::atomic_op::op, T>(options)));                  \
    *value = cc::__VA_ARGS__;                                                                \
  }
#define BOTH(op, T, function, ...)                                \
  KERNEL(op, T, default, cc::device_scope, function(__VA_ARGS__)) \
  KERNEL(op, T, promised, cc::device_memory, function(__VA_ARGS__, cc::device_memory))

#if CUDACOMPAT_HAS_SYSTEM_ATOMICS
#define SYSTEM(op, T) \
  KERNEL(op, T, system, cc::system_scope, atomic_##op(cell, *value, cc::system_scope))
#else
#define SYSTEM(op, T)
#endif
#define ELSEWHERE(op, T)                                    \
  SYSTEM(op, T)                                             \
  KERNEL(op, T, block, cc::block_scope | cc::device_memory, \
         atomic_##op(cell, *value, cc::device_memory | cc::block_scope))

#define NUMBER(T)                                                            \
  BOTH(add, T, atomic_add, cell, *value)                                     \
  BOTH(sub, T, atomic_sub, cell, *value)                                     \
  BOTH(mul, T, atomic_mul, cell, *value)                                     \
  BOTH(min, T, atomic_min, cell, *value)                                     \
  BOTH(max, T, atomic_max, cell, *value)                                     \
  BOTH(exchange, T, atomic_exchange, cell, *value)                           \
  BOTH(compare_exchange, T, atomic_compare_exchange, cell, value[1], *value) \
  ELSEWHERE(add, T)                                                          \
  ELSEWHERE(max, T)
#define INTEGER(T)                           \
  NUMBER(T)                                  \
  BOTH(bit_and, T, atomic_and, cell, *value) \
  BOTH(bit_or, T, atomic_or, cell, *value)   \
  BOTH(bit_xor, T, atomic_xor, cell, *value)

INTEGER(int8)
INTEGER(int16)
INTEGER(int32)
INTEGER(int64)
NUMBER(half)
NUMBER(bfloat16)
NUMBER(half2)
NUMBER(bfloat162)
NUMBER(float)
NUMBER(double)

#define IN_SHARED(op, T)                                           \
  extern "C" __global__ void shared_##op##_##T(pointer<T> value) { \
    __shared__ T cells[64];                                        \
    *value = cc::atomic_##op(cells + threadIdx.x, *value);         \
  }
IN_SHARED(add, float)
IN_SHARED(max, float)
IN_SHARED(min, uint64)
IN_SHARED(xor, uint32)

extern "C" __global__ void flushing_add(float *cell, float *value) {
  *value = cc::atomic_add(cell, *value, cc::flush_subnormals | cc::device_memory);
}

extern "C" __global__ void vector_add(float4 *cell, float4 *value, bool *flag) {
  *value = cc::atomic_add(cell, *value, cc::flush_subnormals);
  cc::atomic_max(flag, true);
}

struct alignas(8) range {
  float low, high;
};
enum class state : char { idle, busy };

extern "C" __global__ void other_types(range *widest, int **pointer, state *flag, int *target) {
  cc::atomic_update(widest, [](range r) { return range{r.low - 1, r.high + 1}; });
  cc::atomic_exchange(pointer, target);
  cc::atomic_compare_exchange(flag, state::idle, state::busy);
}

extern "C" __global__ void array_add(half *array, half *value) {
  *value = cc::atomic_add_at(array, gridDim.x, threadIdx.x, *value, cc::device_memory);
}

extern "C" __global__ void aggregated_add(float *cells, const int *slots) {
  cc::atomic_add_aggregated(cells + slots[threadIdx.x], 1);
}

extern "C" __global__ void warp_sum_int(int *values) {
  STATE("lanes", cc::warp_size);
  values[threadIdx.x] = cc::warp_reduce(values[threadIdx.x], cc::Sum<int>{});
}

extern "C" __global__ void warp_max_float(float *values) {
  values[threadIdx.x] = cc::warp_reduce(values[threadIdx.x], cc::Max<>{});
}

extern "C" __global__ void block_min_double(double *values) {
  cc::sync_warp();
  values[threadIdx.x] =
      cc::block_scan(cc::block_reduce(values[threadIdx.x], cc::Min<>{}), cc::Sum<>{});
}

// assembly.sh puts a stand-in for hipCUB on the include path.
#if CUDACOMPAT_HAS_CUB
static_assert(sizeof(cc::gpucub::NullType) == 1, "gpucub is CUB");
#elif CUDACOMPAT_HAS_GPUCUB
#include <cudacompat/cub.cuh>
static_assert(CUDACOMPAT_HIPCUB_AT_LEAST(3, 2) && !CUDACOMPAT_HIPCUB_AT_LEAST(3, 3), "");
static_assert(cc::gpucub::stand_in, "gpucub is hipCUB");
#endif
