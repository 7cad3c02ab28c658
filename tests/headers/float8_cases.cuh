#ifndef CC_TESTS_HEADERS_FLOAT8_CASES_CUH
#define CC_TESTS_HEADERS_FLOAT8_CASES_CUH

#include "values.cuh"

#if CUDACOMPAT_CUDA
#include <cuda_fp8.h>
#endif

template <class T, class From>
OUT_OF_LINE unsigned code_of(From value) {
  return cc::bit_cast<uint8_t>(cc::convert<T>(value));
}

template <class T>
OUT_OF_LINE float value_of(unsigned code) {
  return cc::convert<float>(cc::bit_cast<T>(static_cast<uint8_t>(code)));
}

// Every code up to `top`, the largest finite one, counts on from `smallest` as its format says.
// Between each two, the midpoint goes to the even one and its neighbours to the nearer.
template <class T>
__host__ __device__ void expect_float8(Report &report, unsigned top, float smallest, float largest,
                                       unsigned nan) {
  const unsigned per_binade = 1U << (cc::limits<T>::digits - 1);
  const bool has_negative_zero = nan != 0x80;
  float low = 0, step = smallest;
  for (unsigned code = 0; code < opaque(top); code++) {
    if (code > per_binade && code % per_binade == 0) step *= 2;
    const float middle = low + step / 2;
    EXPECT(value_of<T>(code) == low && value_of<T>((code + 1) | 0x80) == -(low + step));
    EXPECT(code_of<T>(middle) == code + code % 2);
    EXPECT(code_of<T>(with_bits<float>(bits_of(middle) - 1)) == code);
    EXPECT(code_of<T>(with_bits<float>(bits_of(-middle) + 1)) == ((code + 1) | 0x80));
    EXPECT(code_of<T>(with_bits<double>(bits_of(double{middle}) - 1)) == code);
    EXPECT(code_of<T>(with_bits<double>(bits_of(double{middle}) + 1)) == code + 1);
    const auto as_half = cc::convert<cc::half>(cc::bit_cast<T>(static_cast<uint8_t>(code)));
    EXPECT(code_of<T>(as_half) == code && cc::convert<float>(as_half) == low);
    low += step;
  }
  EXPECT(low == largest && cc::convert<float>(cc::limits<T>::highest()) == largest);
  EXPECT(cc::convert<float>(cc::limits<T>::epsilon()) * static_cast<float>(per_binade) == 1);
  EXPECT(code_of<T>(2 * largest) == top && code_of<T>(special<double>(0)) == (top | 0x80));
  EXPECT(code_of<T>(opaque(1 << 20)) == top && value_of<T>(code_of<T>(opaque(-6))) == -6);
  EXPECT(code_of<T>(special<float>(NEGATIVE_ZERO - 1)) == (has_negative_zero ? 0x80 : 0));
  EXPECT(code_of<T>(special<float>(NUMBERS)) == nan && cc::is_nan(value_of<T>(nan)));
  EXPECT(cc::is_nan(cc::limits<T>::quiet_NaN()) && !cc::is_nan(cc::limits<T>::top()));
}

BOTH_SIDES(eight_bit_floats_round_once_and_saturate) {
  expect_float8<cc::float8_e4m3>(report, 0x7e, 1.0F / 512, 448, 0x7f);
  expect_float8<cc::float8_e5m2>(report, 0x7b, 1.0F / 65536, 57344, 0x7f);
  expect_float8<cc::float8_e4m3_fnuz>(report, 0x7f, 1.0F / 1024, 240, 0x80);
  expect_float8<cc::float8_e5m2_fnuz>(report, 0x7f, 1.0F / 131072, 57344, 0x80);
  EXPECT(same(value_of<cc::float8_e5m2>(0xfc), special<float>(0)));
  EXPECT(code_of<cc::float8_e4m3>(cc::float8_e5m2{0x3d}) == 0x3a);
#if CUDACOMPAT_CUDA
  // CUDA's own conversions, from every half that is a number.
  for (unsigned i = 0; i < opaque(2 * 0x7c01U); i++) {
    const auto value = cc::convert<float>(with_bits<cc::half>(i / 2 | i % 2 << 15));
    EXPECT(code_of<__nv_fp8_e4m3>(value) == __nv_fp8_e4m3(value).__x);
    EXPECT(code_of<__nv_fp8_e5m2>(value) == __nv_fp8_e5m2(value).__x);
  }
#endif
}

#define FLOAT8_TESTS eight_bit_floats_round_once_and_saturate

#endif
