// Each thread records the value of each expression in a table, a row to an expression.
#ifndef CC_TESTS_OVERLAY_RECORDER_CUH
#define CC_TESTS_OVERLAY_RECORDER_CUH

#include <type_traits>

#include "inputs.cuh"

constexpr unsigned most_rows = 400;

struct Row {
  char expression[200];
  bool must_hold;  // it is a claim, and needs no record
  unsigned long long values[case_count];
};

// A value's bits, with every NaN the same.
template <class T>
__device__ unsigned long long bits_of(T value) {
  unsigned long long bits = 0;
  static_assert(sizeof value <= sizeof bits, "too wide for a row");
  memcpy(&bits, &value, sizeof value);
  return bits;
}
__device__ inline unsigned long long bits_of(double x) { return x != x ? ~0ULL : bits_of<>(x); }
__device__ inline unsigned long long bits_of(float x) { return x != x ? ~0U : bits_of<>(x); }
__device__ inline unsigned long long bits_of(half x) { return bits_of(__half2float(x)); }
__device__ inline unsigned long long bits_of(nv_bfloat16 x) { return bits_of(__bfloat162float(x)); }
#define BITS_OF_PAIR(T)                                  \
  __device__ inline unsigned long long bits_of(T pair) { \
    return bits_of(pair.x) << 32 | bits_of(pair.y);      \
  }
BITS_OF_PAIR(float2)
BITS_OF_PAIR(half2)
BITS_OF_PAIR(nv_bfloat162)

// Widened by its own sign, so that a result of the wrong type shows.
template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
__device__ unsigned long long value_of(T value) {
  return static_cast<unsigned long long>(static_cast<long long>(value));
}
template <class T, typename std::enable_if<!std::is_integral<T>::value, int>::type = 0>
__device__ unsigned long long value_of(T value) {
  return bits_of(value);
}

struct Recorder {
  Row *row;
  unsigned column;
  bool in_step;  // the block meets after each row

  __device__ __attribute__((noinline)) void add(const char *expression, bool must_hold,
                                                unsigned long long value) {
    if (column == 0) {
      for (unsigned i = 0; i + 1 < sizeof row->expression && expression[i]; i++) {
        row->expression[i] = expression[i];
      }
      row->must_hold = must_hold;
    }
    row++->values[column] = value;
    if (in_step) __syncthreads();
  }
};

#define RECORD(...) out.add(#__VA_ARGS__, false, value_of(__VA_ARGS__))
#define CLAIM(...) out.add(#__VA_ARGS__, true, !(__VA_ARGS__))
#define RECORD_DIRECTIONS(name, ...) \
  RECORD(name##_rn(__VA_ARGS__));    \
  RECORD(name##_rz(__VA_ARGS__));    \
  RECORD(name##_ru(__VA_ARGS__));    \
  RECORD(name##_rd(__VA_ARGS__))

#endif
