// Thrust and libcu++ as CCCL 2 has them. Built as C++ and as CUDA, and needs no GPU.
#include <thrust/sort.h>

// These came with any algorithm.
static_assert(sizeof(thrust::pair<int, int>) == sizeof(thrust::tuple<int, int>), "");

#include <thrust/functional.h>
#include <thrust/limits.h>
#include <thrust/optional.h>
#include <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#include <thrust/type_traits/is_operator_plus_function_object.h>
#include <thrust/type_traits/logical_metafunctions.h>
#include <thrust/type_traits/remove_cvref.h>
#include <thrust/type_traits/void_t.h>

#include <cuda/atomic>
#include <cuda/std/cmath>
#include <cuda/std/cstdlib>
#include <cuda/std/ctime>
#include <type_traits>

#include "report.h"

struct Odd : thrust::unary_function<int, bool> {
  __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};
struct Before : thrust::binary_function<int, int, bool> {
  __host__ __device__ bool operator()(int a, int b) const { return a < b; }
};

_LIBCUDACXX_BEGIN_NAMESPACE_STD
template <>
struct tuple_size<Odd> : _CUDA_VSTD::integral_constant<size_t, 7> {};
_LIBCUDACXX_END_NAMESPACE_STD

int main() {
  int items[] = {2, 3, 1};
  thrust::sort(items, items + 3,
               [](int a, int b) { return thrust::not2(Before())(a, b) && a != b; });
  EXPECT(items[0] * 100 + items[1] * 10 + items[2], 321);
  EXPECT(thrust::distance(items, items + 3), 3);
  EXPECT(thrust::not1(Odd())(4) && !thrust::unary_negate<Odd>(Odd())(3), 1);
  EXPECT(thrust::binary_negate<Before>(Before())(2, 1), 1);
  EXPECT(thrust::identity<int>()(5), 5);
  EXPECT(sizeof(thrust::unary_traits<Odd>::result_type) +
             sizeof(thrust::binary_traits<Before>::first_argument_type),
         5);
  EXPECT(thrust::null_type() == thrust::null_type(), 1);
  EXPECT(thrust::numeric_limits<short>::max(), 32767);

  thrust::optional<int> maybe = thrust::nullopt;
  EXPECT(maybe.value_or(8), 8);
  maybe = thrust::make_optional(3);
  EXPECT(*maybe + *thrust::optional<int>(thrust::in_place, 4), 7);

  EXPECT((std::is_same<thrust::remove_cvref_t<const int &>, int>::value), 1);
  EXPECT(std::is_void<thrust::void_t<int>>::value, 1);
  EXPECT((thrust::conjunction_value<true, false>::value), 0);
  EXPECT((thrust::disjunction_value_v<true, false> && thrust::negation_value<false>::value), 1);
  EXPECT(thrust::is_operator_plus_function_object<thrust::plus<int>>::value, 1);
  EXPECT(thrust::is_operator_less_or_greater_function_object_v<std::greater<int>>, 1);
  EXPECT(thrust::is_operator_less_function_object<Before>::value, 0);

  EXPECT(cuda::std::tuple_size<Odd>::value, 7);
  EXPECT(cuda::std::strtol("42", nullptr, 10) + cuda::std::sqrtl(16), 46);
  EXPECT(sizeof(cuda::std::tm), sizeof(tm));
  return failures != 0;
}
