// Types other than the library's own: those that stand for one, those that only compare, vectors.
#ifndef CC_TESTS_HEADERS_OTHER_TYPE_CASES_CUH
#define CC_TESTS_HEADERS_OTHER_TYPE_CASES_CUH

#include "cudacompat/operators.cuh"
#include "stand_ins.cuh"
#include "values.cuh"

// Mine gives the bits that T gives, on every pair of T's special values.
template <template <class> class Op, class Mine, class T>
__host__ __device__ bool agrees(const T &a, const T &b) {
  const auto left = cc::bit_cast<Mine>(a), right = cc::bit_cast<Mine>(b);
  return same(cc::bit_cast<T>(Op<Mine>{}(left, right)), static_cast<T>(Op<T>{}(a, b))) &&
         same(cc::bit_cast<T>(Op<void>{}(left, right)), static_cast<T>(Op<T>{}(a, b)));
}

template <class Mine, class T>
__host__ __device__ void expect_same_order(Report &report) {
  struct Candidate {
    int key;
    Mine value;
  };
  for (int i = 0; i < opaque<int>(SPECIALS * SPECIALS); i++) {
    const T a = special<T>(i / SPECIALS), b = special<T>(i % SPECIALS);
    EXPECT(agrees<cc::Max, Mine>(a, b) && agrees<cc::Min, Mine>(a, b));
    EXPECT(agrees<cc::MaxSkipNan, Mine>(a, b) && agrees<cc::MinSkipNan, Mine>(a, b));
    const Candidate left{1, cc::bit_cast<Mine>(a)}, right{0, cc::bit_cast<Mine>(b)};
    const cc::KeyValuePair<int, T> first(1, a), second(0, b);
    EXPECT(cc::ArgMax{}(left, right).key == cc::ArgMax{}(first, second).key);
    EXPECT(cc::ArgMin{}(left, right).key == cc::ArgMin{}(first, second).key);
    EXPECT(cc::Equality{}(left.value, right.value) == cc::Equality{}(a, b));
  }
}

template <class Mine, class T>
__host__ __device__ void expect_stand_in(Report &report) {
  expect_same_order<Mine, T>(report);
  const T three = number<T>(3), five = number<T>(5);
  EXPECT(agrees<cc::Sum, Mine>(three, five) && agrees<cc::Product, Mine>(three, five));
  EXPECT(same(cc::bit_cast<T>(cc::convert<Mine>(opaque(3))), three));
  EXPECT(cc::convert<int>(cc::bit_cast<Mine>(five)) == 5);
  EXPECT(cc::Max<>{}(cc::bit_cast<Mine>(three), opaque(3.5F)) == 3.5F);
  EXPECT(same(cc::bit_cast<T>(cc::limits<Mine>::lowest()), special<T>(1)));
  EXPECT(same(cc::bit_cast<T>(cc::identity<cc::Max<Mine>, Mine>()), special<T>(0)));
  EXPECT(cc::is_nan(cc::identity<cc::MinSkipNan<>, Mine>()) && cc::is_float<Mine>::value);
}

BOTH_SIDES(a_stand_in_works_as_its_type_does) {
  expect_stand_in<StandIn<cc::half>, cc::half>(report);
  expect_stand_in<StandIn<StandIn<float>>, float>(report);
  using Count = StandIn<int>;
  EXPECT(cc::convert<int>(cc::Sum<Count>{}(cc::convert<Count>(2.0), cc::convert<Count>(3))) == 5);
  EXPECT(cc::convert<int>(cc::identity<cc::Min<Count>, Count>()) == INT32_MAX);
#if CUDACOMPAT_HIP
  expect_stand_in<__hip_bfloat16, cc::bfloat16>(report);
  const auto pair = cc::convert<__hip_bfloat162>(make_float2(1, special<float>(NUMBERS)));
  const auto larger = cc::convert<float2>(
      cc::Max<__hip_bfloat162>{}(cc::convert<__hip_bfloat162>(make_float2(2, 2)), pair));
  EXPECT(larger.x == 2 && cc::is_nan(static_cast<float>(larger.y)));
#endif
}

// As c10::Half, which compares by converting to float.
struct ConvertsToFloat {
  cc::half value;
  __host__ __device__ operator float() const { return cc::convert<float>(value); }
};

// Its comparisons are on the bits, so that fast-math flags leave them alone.
struct OnlyCompares {
  double value;
  __host__ __device__ bool operator==(const OnlyCompares &other) const {
    return cc::Equality{}(value, other.value);
  }
  __host__ __device__ bool operator<(const OnlyCompares &other) const {
    return cc::Inequality{}(value, other.value) && !cc::is_nan(value) && !cc::is_nan(other.value) &&
           same(cc::Max<double>{}(value, other.value), other.value);
  }
};

struct OnlyOrders {
  int value;
  __host__ __device__ constexpr bool operator<(const OnlyOrders &other) const {
    return value < other.value;
  }
};

BOTH_SIDES(any_type_with_comparisons_keeps_nan) {
  expect_same_order<ConvertsToFloat, cc::half>(report);
  const OnlyCompares one{opaque(1.0)}, two{opaque(2.0)}, nan{special<double>(NUMBERS)};
  EXPECT(cc::Max<>{}(one, two) == two && cc::Min<>{}(two, one) == one);
  EXPECT(cc::is_nan(cc::Max<>{}(one, nan).value) && cc::is_nan(cc::Max<>{}(nan, one).value));
  EXPECT(cc::is_nan(cc::Min<>{}(one, nan).value) && cc::is_nan(cc::Min<>{}(nan, one).value));
  EXPECT(cc::MaxSkipNan<>{}(nan, one) == one && cc::MinSkipNan<>{}(one, nan) == one);
  EXPECT(cc::is_nan(cc::Max<const float>{}(opaque(1.0F), special<float>(NUMBERS))));
  static_assert(cc::Max<>{}(OnlyOrders{3}, OnlyOrders{5}).value == 5, "`<` is enough");
}

BOTH_SIDES(vectors_add_element_by_element) {
  const float4 four =
      cc::Sum<float4>{}(make_float4(opaque(1.0F), 2, 3, 4), make_float4(8, 7, 9, 2));
  EXPECT(four.x == 9 && four.y == 9 && four.z == 12 && four.w == 6);
  const float2 two = cc::Sum<>{}(make_float2(opaque(1.0F), 2), cc::identity<cc::Sum<>, float2>());
  EXPECT(two.x == 1 && two.y == 2);
  const double2 wide = cc::Sum<>{}(make_double2(opaque(1.0), 2), make_double2(4, 8));
  EXPECT(wide.x == 5 && wide.y == 10);
}

#define OTHER_TYPE_TESTS                                                  \
  a_stand_in_works_as_its_type_does, any_type_with_comparisons_keeps_nan, \
      vectors_add_element_by_element

#endif
