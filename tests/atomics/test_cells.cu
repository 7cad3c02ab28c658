// Atomics on cells that the model of test_atomics.c lacks, and sums that it cannot order.
#include <cudacompat/atomics.cuh>

#include <array>
#include <cstring>

#include "harness.h"
#include "kernel.cuh"
#include "stand_ins.cuh"

namespace cc = cudacompat;

namespace {

constexpr int lanes = 32;

template <class T>
struct state {
  T cell;
  T old[lanes];
};

template <class T, class Atomic>
struct call_in_each_thread {
  state<T> *memory;
  T operand;
  __device__ void operator()() const {
    const T old = Atomic{}(&memory->cell, operand);
    if (threadIdx.x < lanes) memory->old[threadIdx.x] = old;
  }
};

// What one block's threads leave in the cell, and what the first of them got.
template <class Atomic, class T>
state<T> after(int threads, T initial, T operand) {
  std::array<char, sizeof(state<T>)> bytes{};
  std::memcpy(bytes.data(), static_cast<const void *>(&initial), sizeof initial);
  void *memory = nullptr;
  ASSERT_SUCCESS(GPU(Malloc)(&memory, bytes.size()));
  ASSERT_SUCCESS(GPU(Memcpy)(memory, bytes.data(), bytes.size(), GPU(MemcpyDefault)));
  ASSERT_SUCCESS(run_kernel(
      1, threads, call_in_each_thread<T, Atomic>{static_cast<state<T> *>(memory), operand}));
  ASSERT_SUCCESS(GPU(Memcpy)(bytes.data(), memory, bytes.size(), GPU(MemcpyDefault)));
  ASSERT_SUCCESS(GPU(Free)(memory));
  return cc::bit_cast<state<T>>(bytes);
}

#define ATOMIC(name, ...)                              \
  struct name {                                        \
    template <class T>                                 \
    __device__ T operator()(T cell[], T value) const { \
      return cc::__VA_ARGS__;                          \
    }                                                  \
  }
ATOMIC(add, atomic_add(cell, value));
ATOMIC(add_flushing, atomic_add(cell, value, cc::flush_subnormals | cc::device_memory));
ATOMIC(add_at, atomic_add_at(cell, 2, 0, value));
ATOMIC(aggregate, atomic_add_aggregated(cell, value));
ATOMIC(subtract, atomic_sub(cell, value));
ATOMIC(multiply, atomic_mul(cell, value));
ATOMIC(least, atomic_min(cell, value));
ATOMIC(greatest, atomic_max(cell, value));
ATOMIC(flip, atomic_xor(cell, value));

// The cell's result, for types that convert to and from float.
template <class Atomic, class T>
float result(int threads, float initial, float operand) {
  return cc::convert<float>(
      after<Atomic>(threads, cc::convert<T>(initial), cc::convert<T>(operand)).cell);
}

START_TEST(aggregated_halves_add_as_floats) {
  const auto got =
      after<aggregate>(lanes, cc::convert<cc::half>(-49152), cc::convert<cc::half>(2048));
  ck_assert_int_eq(cc::convert<int>(got.cell), 16384);
  for (int i = 0; i < lanes; i++) ck_assert_int_eq(cc::convert<int>(got.old[i]), 2048 * i - 49152);
  // The totals, 3 * 683 and 3 * 87, have one bit too many for their types.
  ck_assert((result<aggregate, cc::half>(3, -2048, 683) == 1));
  ck_assert((result<aggregate, cc::bfloat16>(3, -260, 87) == 1));

  const auto pair = [](float x, float y) { return cc::convert<cc::half2>(make_float2(x, y)); };
  const auto both =
      cc::convert<float2>(after<aggregate>(3, pair(-49152, -2048), pair(32768, 683)).cell);
  ck_assert(both.x == 49152 && both.y == 1);
}
END_TEST

// Each lane has a cell to itself, but for one that takes another's.
struct add_one_with_a_guest {
  cc::half *cells;
  unsigned guest, host;
  __device__ void operator()() const {
    cc::atomic_add_aggregated(cells + (threadIdx.x == guest ? host : threadIdx.x),
                              cc::convert<cc::half>(1));
  }
};

// 2048 + 1 rounds to 2048, so only an aggregated pair of ones moves a cell that starts there.
START_TEST(two_lanes_among_strangers_are_aggregated) {
  std::array<cc::half, lanes> cells{};
  void *memory = nullptr;
  ASSERT_SUCCESS(GPU(Malloc)(&memory, sizeof cells));
  for (unsigned guest = 0; guest < lanes; guest++) {
    const unsigned host = guest * 7 % lanes;
    cells.fill(cc::convert<cc::half>(5));
    cells[host] = cc::convert<cc::half>(2048);
    ASSERT_SUCCESS(GPU(Memcpy)(memory, cells.data(), sizeof cells, GPU(MemcpyDefault)));
    const add_one_with_a_guest body{static_cast<cc::half *>(memory), guest, host};
    ASSERT_SUCCESS(run_kernel(1, lanes, body));
    ASSERT_SUCCESS(GPU(Memcpy)(cells.data(), memory, sizeof cells, GPU(MemcpyDefault)));
    for (unsigned i = 0; i < lanes; i++) {
      const int expected = i == host ? (guest == host ? 2048 : 2050) : i == guest ? 5 : 6;
      ck_assert_int_eq(cc::convert<int>(cells[i]), expected);
    }
  }
  ASSERT_SUCCESS(GPU(Free)(memory));
}
END_TEST

START_TEST(an_aggregated_sum_overflows_only_if_the_cell_does) {
  ck_assert((result<aggregate, float>(4, -0x3p126F, 0x1p126F) == 0x1p126F));
  ck_assert((result<aggregate, cc::bfloat16>(4, -0x3p126F, 0x1p126F) == 0x1p126F));
  ck_assert(after<aggregate>(4, -0x3p1022, 0x1p1022).cell == 0x1p1022);
  ck_assert((result<aggregate, float>(4, 0, 0x1p126F) == cc::limits<float>::infinity()));
}
END_TEST

template <class T>
void check_number() {
  ck_assert((result<add, T>(100, -50, 1) == 50));
  ck_assert((result<add_at, T>(100, -50, 1) == 50));
  ck_assert((result<aggregate, T>(100, -50, 1) == 50));
  ck_assert((result<subtract, T>(100, 50, 1) == -50));
  ck_assert((result<multiply, T>(5, 3, -2) == -96));
  ck_assert((result<least, T>(9, 3, -2) == -2 && result<greatest, T>(9, -3, -2) == -2));
}

START_TEST(stand_ins_are_cells) {
  check_number<StandIn<cc::half>>();
  check_number<StandIn<int>>();
  const float nan = cc::limits<float>::quiet_NaN();
  ck_assert(cc::is_nan(result<greatest, StandIn<float>>(9, 1, nan)));
#if CUDACOMPAT_HIP
  check_number<__hip_bfloat16>();
  ck_assert(cc::is_nan(result<greatest, __hip_bfloat16>(9, 1, nan)));
  const auto ones = cc::convert<__hip_bfloat162>(make_float2(1, -1));
  const auto sum = cc::convert<float2>(after<add>(9, ones, ones).cell);
  ck_assert(sum.x == 10 && sum.y == -10);
#endif
}
END_TEST

START_TEST(a_bool_gets_what_cpp_would_store) {
  for (const bool cell : {false, true}) {
    for (const bool value : {false, true}) {
      const state<bool> sum = after<add>(1, cell, value);
      ck_assert(sum.cell == (cell || value) && sum.old[0] == cell && !sum.old[1]);
      ck_assert(after<aggregate>(lanes, cell, value).cell == (cell || value));
      ck_assert(after<greatest>(2, cell, value).cell == (cell || value));
      ck_assert(after<least>(2, cell, value).cell == (cell && value));
      ck_assert(after<multiply>(2, cell, value).cell == (cell && value));
      ck_assert(after<subtract>(3, cell, value).cell == (cell != value));
      ck_assert(after<flip>(3, cell, value).cell == (cell != value));
    }
  }
}
END_TEST

// As c10::complex, thrust::complex and cuda::std::complex are.
template <class T>
struct alignas(2 * sizeof(T)) complex {
  T re, im;
  __host__ __device__ T real() const { return re; }
  __host__ __device__ T imag() const { return im; }
  __device__ complex operator*(const complex &z) const {
    return {re * z.re - im * z.im, re * z.im + im * z.re};
  }
};

template <class Atomic, class T>
void check_complex(int sign) {
  const auto make = [](int re, int im) {
    return complex<T>{cc::convert<T>(re), cc::convert<T>(im)};
  };
  const complex<T> sum = after<Atomic>(200, make(5, 7), make(sign, -2 * sign)).cell;
  ck_assert(cc::convert<int>(sum.re) == 205 && cc::convert<int>(sum.im) == -393);
}

START_TEST(complex_numbers_and_vectors_add_part_by_part) {
  check_complex<add, float>(1);
  check_complex<subtract, double>(-1);
  check_complex<aggregate, double>(1);
  check_complex<add, StandIn<cc::half>>(1);
  const auto turned = after<multiply>(101, complex<float>{3, 4}, complex<float>{0, 1}).cell;
  ck_assert(turned.re == -4 && turned.im == 3);

  const auto two = after<subtract>(1, make_float2(1, 2), make_float2(3, 5));
  ck_assert(two.cell.x == -2 && two.cell.y == -3 && two.old[0].x == 1 && two.old[0].y == 2);
  const float4 four = after<add>(200, make_float4(1, 2, 3, 4), make_float4(1, -1, 2, 3)).cell;
  ck_assert(four.x == 201 && four.y == -198 && four.z == 403 && four.w == 604);
  const float4 tiny =
      after<add>(200, make_float4(0, 0, 0, 0), make_float4(1, 1, 1, 0x1p-149F)).cell;
  ck_assert(tiny.x == 200 && cc::bit_cast<int>(static_cast<float>(tiny.w)) == 200);
}
END_TEST

START_TEST(subnormals_are_flushed_only_on_request) {
  ck_assert(after<add>(3, 0x1p-149F, 0x1p-149F).cell == 0x1p-147F);
  ck_assert(after<add_flushing>(200, 1.0F, 2.0F).cell == 401);
#if CUDACOMPAT_CUDA
  ck_assert(after<add_flushing>(3, 0x1p-149F, 0x1p-149F).cell == 0);
#endif
}
END_TEST

}  // namespace

int main() {
  TCase *tests = tcase_create("cells");
  tcase_add_test(tests, aggregated_halves_add_as_floats);
  tcase_add_test(tests, two_lanes_among_strangers_are_aggregated);
  tcase_add_test(tests, an_aggregated_sum_overflows_only_if_the_cell_does);
  tcase_add_test(tests, stand_ins_are_cells);
  tcase_add_test(tests, a_bool_gets_what_cpp_would_store);
  tcase_add_test(tests, complex_numbers_and_vectors_add_part_by_part);
  tcase_add_test(tests, subnormals_are_flushed_only_on_request);
  Suite *suite = suite_create("cells");
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
