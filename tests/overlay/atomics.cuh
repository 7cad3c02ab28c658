// Atomics on managed memory, where AMD's own instructions would be lost.
#ifndef CC_TESTS_OVERLAY_ATOMICS_CUH
#define CC_TESTS_OVERLAY_ATOMICS_CUH

#include "recorder.cuh"

// A thread's own cell, which holds `value`, in the row about to be written.
template <class T>
__device__ T *own_cell(const Recorder &out, T value) {
  T *cell = reinterpret_cast<T *>(&out.row->values[out.column]);
  *cell = value;
  return cell;
}

// What each leaves in the cell, and what it returns.
#define ALONE(name, T, first, ...)                                               \
  {                                                                              \
    T *cell = own_cell<T>(out, first);                                           \
    const T old = name(cell, __VA_ARGS__);                                       \
    out.add(#name "(" #T ")", false, value_of(*cell) * 1000003 + value_of(old)); \
  }
#define SCOPES(name, ...) \
  ALONE(name, __VA_ARGS__) ALONE(name##_block, __VA_ARGS__) ALONE(name##_system, __VA_ARGS__)
#define OF_INTEGER(name, T) SCOPES(atomic##name, T, T(wide.a), T(wide.b))
#define OF_INTEGERS(name) OF_INTEGER(name, int) OF_INTEGER(name, unsigned) OF_INTEGER(name, Wide)
#define SWAP(T) SCOPES(atomicCAS, T, T(wide.a), T(wide.c % 2 ? wide.a : wide.b), T(wide.c))

__device__ inline void atomics_alone(Recorder out, Operands &in) {
  using Wide = unsigned long long;
  const Three<Wide> wide = in.longs;
  const float x = 0.25F * float(in.words.a % 999), y = 0.1F * float(in.words.b % 999);
  // clang-format off
  OF_INTEGERS(Add) OF_INTEGERS(Exch) OF_INTEGERS(Min) OF_INTEGERS(Max) OF_INTEGERS(And)
  OF_INTEGERS(Or) OF_INTEGERS(Xor) OF_INTEGER(Sub, int) OF_INTEGER(Sub, unsigned)
  OF_INTEGER(Inc, unsigned) OF_INTEGER(Dec, unsigned) SWAP(int) SWAP(unsigned) SWAP(Wide)
  SCOPES(atomicMin, long long, wide.a, (long long)wide.b)
  SCOPES(atomicMax, long long, wide.a, (long long)wide.b)
  SCOPES(atomicAnd, long long, wide.a, (long long)wide.b)
  SCOPES(atomicOr, long long, wide.a, (long long)wide.b)
  SCOPES(atomicXor, long long, wide.a, (long long)wide.b)
  ALONE(atomicCAS, unsigned short, in.halves.a, wide.c % 2 ? in.halves.a : in.halves.b, in.halves.c)
  SCOPES(atomicExch, float, x, y) SCOPES(atomicAdd, float, x, y)
  SCOPES(atomicAdd, double, in.doubles.a, in.doubles.b)
  ALONE(atomicAdd, half, x, half(y)) ALONE(atomicAdd, nv_bfloat16, x, nv_bfloat16(y))
  ALONE(atomicAdd, half2, half2(x, y), half2(y, y))
  ALONE(atomicAdd, nv_bfloat162, nv_bfloat162(x, y), nv_bfloat162(y, y))
  // clang-format on
}

struct Contended {
  int sum, lowest, highest;
  unsigned all, any, parity, up, down, tickets[192], next;
  long long wide_highest;
  float single;
  double twice;
  half halves[2];
  nv_bfloat16 brains[2];
  half2 half_pair;
  nv_bfloat162 brain_pair;
  float2 two;
  float4 four;
};

// For 192 threads.
__global__ void contend(Contended *cells) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicSub(&cells->sum, i);
  atomicMin(&cells->lowest, -i);
  atomicMax_system(&cells->highest, i);
  atomicAnd(&cells->all, ~(1U << i % 31));
  atomicOr(&cells->any, 1U << i % 31);
  atomicXor(&cells->parity, i + 1U);
  atomicInc(&cells->up, 99);
  atomicDec(&cells->down, 99);
  cells->tickets[atomicAdd(&cells->next, 1U)]++;
  atomicMax(&cells->wide_highest, 1LL * i << 40);
  atomicAdd(&cells->single, 0.5F);
  atomicAdd(&cells->twice, 0.25);
  atomicAdd(&cells->halves[i % 2], half(1.0F));
  atomicAdd(&cells->brains[i % 2], nv_bfloat16(1.0F));
  atomicAdd(&cells->half_pair, __floats2half2_rn(1, -2));
  atomicAdd(&cells->brain_pair, __floats2bfloat162_rn(1, -2));
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  atomicAdd(&cells->two, make_float2(1, 2));
  atomicAdd(&cells->four, make_float4(1, 2, 3, 4));
#else
  atomicAdd(&cells->two.y, 2.0F);
  atomicAdd(&cells->four.w, 4.0F);
#endif
}

#endif
