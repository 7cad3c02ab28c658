// The portable headers, as a user includes them. The CUB matrix builds this for every release.
#include <cudacompat.h>

#if defined(CUB_MAX) != CUDACOMPAT_HAS_LEGACY_CUB
#error "CUDACOMPAT_HAS_LEGACY_CUB is wrong, or cudacompat.h has pulled in the polyfill"
#endif

#include <cudacompat/iterators.cuh>

#define ITERATORS cudacompat
#include "float8_cases.cuh"
#include "iterator_cases.cuh"
#include "numeric_cases.cuh"
#include "operator_cases.cuh"
#include "other_type_cases.cuh"

#if CUDACOMPAT_HAS_CUB
#include <thrust/iterator/iterator_traits.h>

#include "collectives.cuh"
#include "iterator_algorithms.cuh"
#define CUB_TESTS operators_in_collectives, iterators_in_device_algorithms

START_TEST(iterators_in_device_algorithms) {
  expect_iterators_in_algorithms(Squares(Counting(0), Square{}));
}
END_TEST

static_assert(std::is_convertible<THRUST_NS_QUALIFIER::iterator_system<Squares>::type,
                                  THRUST_NS_QUALIFIER::device_system_tag>::value,
              "Thrust must be free to run these iterators on the GPU");

static_assert(CUDACOMPAT_CUB_VERSION == CUB_VERSION, "");
static_assert(CUDACOMPAT_CUB_AT_LEAST(CUB_MAJOR_VERSION, CUB_MINOR_VERSION), "");
static_assert(!CUDACOMPAT_CUB_AT_LEAST(CUB_MAJOR_VERSION, CUB_MINOR_VERSION + 1), "");
static_assert(CUDACOMPAT_CUDA_AT_LEAST(CUDART_VERSION / 1000, CUDART_VERSION / 10 % 100), "");
static_assert(!CUDACOMPAT_CUDA_AT_LEAST(CUDART_VERSION / 1000, CUDART_VERSION / 10 % 100 + 1), "");
static_assert(!CUDACOMPAT_HIP_AT_LEAST(0, 0) && CUDACOMPAT_HIP_VERSION == 0, "");
#else
#define CUB_TESTS
static_assert(CUDACOMPAT_HIP_AT_LEAST(HIP_VERSION_MAJOR, HIP_VERSION_MINOR), "");
static_assert(!CUDACOMPAT_HIP_AT_LEAST(HIP_VERSION_MAJOR, HIP_VERSION_MINOR + 1), "");
static_assert(!CUDACOMPAT_CUB_AT_LEAST(0, 0), "");
static_assert(!CUDACOMPAT_CUDA_AT_LEAST(0, 0), "");
#endif

#include <cstdio>

#include "config.h"

START_TEST(version_is_the_packages) {
  char parts[32];
  snprintf(parts, sizeof parts, "%d.%d.%d", CUDACOMPAT_VERSION_DECODE_MAJOR(CUDACOMPAT_VERSION),
           CUDACOMPAT_VERSION_DECODE_MINOR(CUDACOMPAT_VERSION),
           CUDACOMPAT_VERSION_DECODE_PATCH(CUDACOMPAT_VERSION));
  ck_assert_str_eq(parts, PACKAGE_VERSION);
  ck_assert_str_eq(CUDACOMPAT_VERSION_STRING, PACKAGE_VERSION);
  ck_assert_int_eq(CUDACOMPAT_VERSION_ENCODE(2, 8, 5), 200805);
  ck_assert(CUDACOMPAT_AT_LEAST(0, 1) && !CUDACOMPAT_AT_LEAST(CUDACOMPAT_VERSION_MAJOR + 1, 0));
}
END_TEST

// What our iterators do beyond CUB's.
BOTH_SIDES(iterators_are_random_access) {
  const cc::CountingInputIterator<unsigned> low(opaque(2U)), high(7);
  EXPECT(low - high == -5 && low < high && high > low && low <= low && !(low >= high));
  auto it = cc::make_transform_input_iterator(Counting(opaque(5)), Square{});
  EXPECT(*it-- == 25 && *--it == 9 && *(2 + it) == 25 && it[-1] == 4);
}

int main(int argc, char **argv) {
  return run_tests("headers", argc, argv,
                   {version_is_the_packages, NUMERIC_TESTS, OPERATOR_TESTS, OTHER_TYPE_TESTS,
                    FLOAT8_TESTS, iterators_read_and_move, iterators_are_random_access},
                   {CUB_TESTS});
}
