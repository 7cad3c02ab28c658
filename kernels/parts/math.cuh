// Small steps on single values.
#pragma once

#include "target.cuh"

namespace cc {

template <class T>
inline constexpr bool is_16_bit = sizeof(T) == 2;

// The type that an element is computed in.
template <class T>
using Wide = std::conditional_t<is_16_bit<T>, float, T>;

template <class Value>
using WordOf = std::conditional_t<sizeof(Value) == 8, uint64_t, uint32_t>;

template <class T>
CC_DEVICE Wide<T> widen(T x) {
  if constexpr (is_16_bit<T>) {
    return widen_one(x);
  } else {
    return x;
  }
}

template <class Value>
CC_DEVICE Value least() {
  return cudacompat::identity<cudacompat::Max<Value>, Value>();
}

// A minimum is the maximum in the reversed order, and the greatest size is the maximum without
// signs, so one kernel serves all three.
struct Order {
  bool reversed = false, absolute = false;
  bool may_be_absolute = false;  // a constant

  // For a word of floating-point values whose sign bits are `signs`.
  template <class Word>
  CC_DEVICE Word apply(Word word, Word signs) const {
    return (word & ~(absolute ? signs : Word{0})) ^ (reversed ? signs : Word{0});
  }
};

// Its own inverse, but for the signs that it drops.
template <class Value>
CC_DEVICE Value oriented(Value x, Order order) {
  if constexpr (std::is_integral_v<Value>) {
    return x ^ (order.reversed ? ~Value{0} : Value{0});
  } else {
    // A product runs on another unit than the comparisons, and so costs less than a flip.
    if (!order.may_be_absolute) return x * (order.reversed ? Value{-1} : Value{1});
    return bit_cast<Value>(
        order.apply(bit_cast<WordOf<Value>>(x), bit_cast<WordOf<Value>>(-Value{0})));
  }
}

template <class Value, int N>
struct Unpacked {
  Value at[N];
  CC_DEVICE Value operator[](int slot) const { return at[slot]; }
};

// What a loop sets only in part holds its registers all through the loop, unless it is cleared.
template <bool Cleared, class Slots>
CC_DEVICE void clear_if(Slots &slots) {
  if constexpr (Cleared) slots = Slots{};
}

// Whether an operator gives the same if it takes an element twice. One that is not listed does not.
template <class Combine, class Value>
inline constexpr bool tolerates_repeats = std::is_same_v<Combine, cudacompat::Max<Value>> ||
                                          std::is_same_v<Combine, cudacompat::Min<Value>>;

CC_DEVICE const void *input_of(const cc_arguments &args, int which) {
  return which == 0 ? args.in : args.second_in;
}

// The start of one of the runs of a tensor that are `pitch` bytes apart.
template <class T>
CC_DEVICE T *run_of(std::conditional_t<std::is_const_v<T>, const void, void> *tensor, int64_t run,
                    int64_t pitch) {
  using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
  return reinterpret_cast<T *>(static_cast<Byte *>(tensor) + run * pitch);
}

template <class Value>
CC_DEVICE Value value_of(const cc_real &real) {
  return std::is_same_v<Value, float> ? static_cast<Value>(real.f32) : static_cast<Value>(real.f64);
}

template <class N>
CC_DEVICE N smaller(N a, N b) {
  return b < a ? b : a;
}

CC_DEVICE int divide(int n, cc_small_divider by) {
  return static_cast<int>(__umulhi(2U * n, by.magic));
}

CC_DEVICE int divide(int n, cc_int_divider by) {
  return static_cast<int>(__umulhi(2U * n, by.magic) >> by.shift);
}

// For a divisor that fits an int too.
CC_DEVICE int divide(int n, cc_divider by) {
  return divide(n, cc_int_divider{static_cast<uint32_t>(by.magic >> 32) + 1, by.shift});
}

CC_DEVICE int64_t divide(int64_t n, cc_divider by) {
  return static_cast<int64_t>(__umul64hi(2ULL * n, by.magic) >> by.shift);
}

// Calls f(0), f(1) and so on, while below N and test() holds. Not a loop, which clang will not
// unroll if it ends early.
template <int N, int Next = 0, class Test, class F>
CC_DEVICE void while_below(Test test, F f) {
  if constexpr (Next < N) {
    if (!test(Next)) return;
    f(Next);
    while_below<N, Next + 1>(test, f);
  }
}

// Reduces f(first) to f(first + N - 1) pairwise: a shorter chain and less rounding than a loop.
template <int N, class F, class Op>
CC_DEVICE auto tree(int first, F &f, Op op) {
  if constexpr (N == 1) {
    return f(first);
  } else {
    const auto left = tree<N / 2>(first, f, op);
    return static_cast<decltype(f(first))>(op(left, tree<N - N / 2>(first + N / 2, f, op)));
  }
}

}  // namespace cc
