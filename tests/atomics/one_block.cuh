// Runs a function in each thread of one block, for the tests of the warp and block functions.
#ifndef CC_TESTS_ATOMICS_ONE_BLOCK_CUH
#define CC_TESTS_ATOMICS_ONE_BLOCK_CUH

#include <cudacompat/warp.cuh>

#include <algorithm>
#include <vector>

#include "harness.h"
#include "kernel.cuh"

namespace cc = cudacompat;

inline int lanes() { return cc::query_warp_size(0); }

template <class In, class Out, class F>
struct each_thread {
  const In *in;
  Out *out;
  F f;
  __device__ void operator()() const {
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[thread] = f(in[thread]);
  }
};

// What each thread of one block makes of its own element of `in`.
template <class Out, class In, class F>
std::vector<Out> map(const std::vector<In> &in, F f, dim3 block = 0) {
  if (block.x == 0) block = dim3(in.size());
  void *from = nullptr;
  void *to = nullptr;
  std::vector<Out> out(in.size());
  ck_assert(!GPU(Malloc)(&from, in.size() * sizeof(In)) &&
            !GPU(Malloc)(&to, in.size() * sizeof(Out)));
  ck_assert(!GPU(Memcpy)(from, in.data(), in.size() * sizeof(In), GPU(MemcpyDefault)));
  const each_thread<In, Out, F> body{static_cast<const In *>(from), static_cast<Out *>(to), f};
  ck_assert_int_eq(run_kernel(1, block, body), GPU(Success));
  ck_assert(!GPU(Memcpy)(out.data(), to, in.size() * sizeof(Out), GPU(MemcpyDefault)));
  ck_assert(!GPU(Free)(from) && !GPU(Free)(to));
  return out;
}

// Small numbers of both signs in no order, whose sums are exact in every type but the 16-bit ones.
template <class T>
std::vector<T> numbers(int count) {
  std::vector<T> values(count);
  for (int i = 0; i < count; i++) values[i] = cc::convert<T>((i * 7919 + count) % 251 - 130);
  return values;
}

template <class T>
bool same(const T &a, const T &b) {
  if constexpr (cc::is_float<T>::value) {
    if (cc::is_nan(a)) return cc::is_nan(b);
  }
  return memcmp(static_cast<const void *>(&a), static_cast<const void *>(&b), sizeof(T)) == 0;
}

template <class Op, class T>
T fold(const std::vector<T> &values, int first, int count) {
  T result = values[first];
  for (int i = 1; i < count; i++) result = Op{}(result, values[first + i]);
  return result;
}

// The second call, on other values, would spoil the first if they shared memory carelessly.
template <class Op, int Threads = 0>
struct reduce_block {
  template <class T>
  __device__ T operator()(const T &value) const {
    const T result = cc::block_reduce<Threads>(value, Op{});
    cc::block_reduce<Threads>(T{}, Op{});
    return result;
  }
};

template <class Op, int Threads = 0, class T>
void check_block_reduce(const std::vector<T> &in, dim3 block = 0) {
  const T expected = fold<Op>(in, 0, static_cast<int>(in.size()));
  const std::vector<T> out = map<T>(in, reduce_block<Op, Threads>{}, block);
  ck_assert_msg(
      std::all_of(out.begin(), out.end(), [&](const T &got) { return same(got, expected); }),
      "%s, %zu threads", __PRETTY_FUNCTION__, in.size());
}

#endif
