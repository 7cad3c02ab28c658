#ifndef CC_TESTS_HEADERS_NUMERIC_CASES_CUH
#define CC_TESTS_HEADERS_NUMERIC_CASES_CUH

#include "values.cuh"

template <class T>
__host__ __device__ void expect_limits(Report &report, uint64_t smallest_normal, uint64_t epsilon,
                                       int digits) {
  using L = cc::limits<T>;
  EXPECT(same(L::bottom(), special<T>(0)) && same(L::top(), special<T>(NUMBERS - 1)));
  EXPECT(same(L::lowest(), special<T>(1)) && same(L::highest(), special<T>(NUMBERS - 2)));
  EXPECT(same(L::infinity(), L::top()) && same((L::max)(), L::highest()));
  EXPECT(bits_of((L::min)()) == smallest_normal && bits_of(L::denorm_min()) == 1);
  EXPECT(bits_of(L::epsilon()) == epsilon && L::digits == digits);
  EXPECT(cc::is_nan(L::quiet_NaN()));
  for (int i = 0; i < SPECIALS; i++) EXPECT(cc::is_nan(special<T>(i)) == (i >= NUMBERS));
}

BOTH_SIDES(limits_are_those_of_ieee_754) {
  expect_limits<cc::half>(report, 0x0400, 0x1400, 11);
  expect_limits<cc::bfloat16>(report, 0x0080, 0x3c00, 8);
  expect_limits<float>(report, 0x00800000, 0x34000000, 24);
  expect_limits<double>(report, 0x0010000000000000, 0x3cb0000000000000, 53);
  static_assert(cc::limits<int8_t>::bottom() == -128 && cc::limits<int8_t>::top() == 127, "");
  static_assert(cc::limits<uint64_t>::lowest() == 0 && cc::limits<uint64_t>::top() == ~0ULL, "");
  EXPECT(!cc::is_nan(0x7fc00000));
}

// Between each two neighbours from `first` up: the midpoint goes to the even one, and the Wide
// values next to the midpoint go to the nearer one. A second rounding would lose those.
template <class T, class Wide>
__host__ __device__ void expect_nearest_even(Report &report, unsigned first) {
  for (unsigned low = first; low + 1 < PatternsOf<T>::infinity; low++) {
    const auto below = cc::convert<double>(with_bits<T>(low));
    const auto above = cc::convert<double>(with_bits<T>(low + 1));
    const unsigned sign = low % 3 == 0 ? 0x8000 : 0;
    const uint64_t middle =
        bits_of(static_cast<Wide>((below + above) / 2)) | (sign ? PatternsOf<Wide>::sign : 0);
    EXPECT(bits_of(cc::convert<T>(with_bits<Wide>(middle - 1))) == (sign | low));
    EXPECT(bits_of(cc::convert<T>(with_bits<Wide>(middle))) == (sign | (low + low % 2)));
    EXPECT(bits_of(cc::convert<T>(with_bits<Wide>(middle + 1))) == (sign | (low + 1)));
  }
}

template <class To, class From>
__host__ __device__ void expect_specials_kept(Report &report) {
  for (int i : {0, 2, int{NEGATIVE_ZERO}, int{POSITIVE_ZERO}, 7, 9, 10, 11, 12, 13}) {
    EXPECT(same(cc::convert<To>(special<From>(i)), special<To>(i)));
    EXPECT(same(cc::convert<From>(special<To>(i)), special<From>(i)));
  }
}

BOTH_SIDES(floats_round_once_to_nearest_even) {
  expect_nearest_even<cc::half, float>(report, 0);
  expect_nearest_even<cc::half, double>(report, 0);
  // The subnormals of bfloat16 are those of float, which --use_fast_math flushes.
  expect_nearest_even<cc::bfloat16, float>(report, 0x80);
  expect_nearest_even<cc::bfloat16, double>(report, 0x80);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(with_bits<float>(0x00018000))) == 2);
  EXPECT(bits_of(cc::convert<float>(with_bits<cc::bfloat16>(1))) == 0x00010000);
  EXPECT(bits_of(cc::convert<cc::half>(opaque(65519.0F))) == 0x7bff);
  EXPECT(bits_of(cc::convert<cc::half>(opaque(65520.0F))) == 0x7c00);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(-1e300))) == 0xff80);
  EXPECT(bits_of(cc::convert<cc::half>(opaque(-1e-300))) == 0x8000);
  expect_specials_kept<cc::half, float>(report);
  expect_specials_kept<cc::half, double>(report);
  expect_specials_kept<cc::bfloat16, float>(report);
  expect_specials_kept<cc::bfloat16, double>(report);
  expect_specials_kept<cc::bfloat16, cc::half>(report);
}

template <class T>
__host__ __device__ void expect_nan_to_zero(Report &report) {
  const T nan = special<T>(NUMBERS);
  EXPECT(cc::convert<short>(nan) == 0 && cc::convert<int>(nan) == 0);
  EXPECT(cc::convert<unsigned>(nan) == 0 && cc::convert<int64_t>(nan) == 0);
  EXPECT(cc::convert<uint64_t>(nan) == 0);
}

BOTH_SIDES(integers_round_once_and_saturate) {
  const int64_t tie = (int64_t{1} << 60) + (int64_t{1} << 52);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(tie))) == 0x5d80);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(tie + 1))) == 0x5d81);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(-tie - 1))) == 0xdd81);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(-tie + 1))) == 0xdd80);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque((1 << 30) + (1 << 22) + 1))) == 0x4e81);
  EXPECT(bits_of(cc::convert<cc::bfloat16>(opaque(~0ULL))) == 0x5f80);
  EXPECT(bits_of(cc::convert<cc::half>(opaque<short>(-2049))) == 0xe800);
  EXPECT(cc::convert<int>(opaque(2.5F)) == 2 && cc::convert<int>(opaque(-3.5)) == -4);
  EXPECT(cc::convert<int>(opaque(3e9F)) == INT32_MAX);
  EXPECT(cc::convert<int64_t>(opaque(-1e30)) == INT64_MIN);
  EXPECT(cc::convert<uint8_t>(number<cc::half>(-7)) == 0);
  EXPECT(cc::convert<int8_t>(opaque(127.5)) == 127 && cc::convert<int8_t>(opaque(-1e9F)) == -128);
  EXPECT(cc::convert<unsigned>(opaque(-0.7F)) == 0 && cc::convert<uint64_t>(opaque(2e19)) == ~0ULL);
  EXPECT(cc::convert<int>(special<cc::bfloat16>(0)) == INT32_MIN);
  EXPECT(bits_of(cc::convert<cc::half>(opaque(int64_t{1} << 40))) == 0x7c00);
  expect_nan_to_zero<cc::half>(report);
  expect_nan_to_zero<cc::bfloat16>(report);
  expect_nan_to_zero<float>(report);
  expect_nan_to_zero<double>(report);
}

BOTH_SIDES(pairs_keep_their_order) {
  const float2 floats = make_float2(opaque(1.0F), opaque(-2.0001F));
  const auto halves = cc::convert<cc::half2>(floats);
  const auto brains = cc::convert<cc::bfloat162>(floats);
  EXPECT(cc::bit_cast<uint32_t>(halves) == 0xc0003c00);
  EXPECT(cc::bit_cast<uint32_t>(brains) == 0xc0003f80);
  EXPECT(cc::bit_cast<uint64_t>(cc::convert<float2>(halves)) == 0xc00000003f800000);
  EXPECT(cc::bit_cast<uint64_t>(cc::convert<float2>(brains)) == 0xc00000003f800000);
  EXPECT(cc::bit_cast<uint32_t>(cc::convert<cc::half2>(brains)) == 0xc0003c00);
}

#define NUMERIC_TESTS                                              \
  limits_are_those_of_ieee_754, floats_round_once_to_nearest_even, \
      integers_round_once_and_saturate, pairs_keep_their_order

#endif
