// The simulator finds the faults that it is there to find.
#include <hip/hip_runtime.h>

#include <set>
#include <vector>

#include "harness.h"
#include "kernel.cuh"

// Lets a test take one of the library's own barriers out, by its place in the source.
namespace {
int barrier_to_drop = -1;
std::set<int> barriers_met;

void droppable_barrier(int place) {
  barriers_met.insert(place);
  if (place != barrier_to_drop) sim_barrier();
}
}  // namespace
#define __syncthreads() droppable_barrier(__COUNTER__)  // NOLINT
#include <cudacompat/warp.cuh>
#undef __syncthreads

namespace {

template <class Body>
void must_run(dim3 grid, dim3 block, Body body) {
  ck_assert_int_eq(run_kernel(grid, block, body), hipSuccess);
}

int wrong_block_sums() {
  int wrong = 0;
  must_run(4, 512, [&] {
    const unsigned sum = cudacompat::block_reduce(blockIdx.x + 1, cudacompat::Sum<>{});
    wrong += sum != 512 * (blockIdx.x + 1);
  });
  return wrong;
}

START_TEST(a_missing_barrier_shows_under_every_seed) {
  sim_seed(_i);
  barrier_to_drop = -1;
  ck_assert_int_eq(wrong_block_sums(), 0);
  ck_assert_uint_eq(barriers_met.size(), 2);
  for (const int place : barriers_met) {
    barrier_to_drop = place;
    ck_assert_int_gt(wrong_block_sums(), 0);
  }
}
END_TEST

std::vector<unsigned> order(uint64_t seed) {
  std::vector<unsigned> visits;
  sim_seed(seed);
  must_run(dim3(2, 3, 4), dim3(5, 6, 7), [&] {
    const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (thread % warpSize == __lane_id()) visits.push_back(block * 210 + thread);
  });
  return visits;
}

START_TEST(each_thread_runs_once_in_an_order_that_the_seed_fixes) {
  const std::vector<unsigned> visits = order(1);
  const std::set<unsigned> distinct(visits.begin(), visits.end());
  ck_assert(visits.size() == 5040 && distinct.size() == 5040 && *distinct.rbegin() == 5039);
  ck_assert(order(1) == visits);
  ck_assert(order(2) != visits);
}
END_TEST

START_TEST(a_barrier_does_not_wait_for_threads_that_have_returned) {
  int before = 0;
  int early = 0;
  must_run(1, 1024, [&] {
    if (threadIdx.x % 3 == 0 || threadIdx.x >= 300) return;
    before++;
    __syncthreads();
    early += before != 200;
  });
  ck_assert(before == 200 && early == 0);
}
END_TEST

START_TEST(a_deadlock_fails_the_launch_and_spares_the_next) {
  const auto half_shuffle = [] {
    if (threadIdx.x % 2) __shfl_xor(1, 1);
    __syncthreads();
  };
  ck_assert_int_eq(run_kernel(3, 128, half_shuffle), hipErrorLaunchFailure);
  ck_assert_int_eq(wrong_block_sums(), 0);
}
END_TEST

__global__ void count_garbage(int *count, int bytes) {
  HIP_DYNAMIC_SHARED(unsigned char, shared)
  for (int i = 0; i < bytes; i++) *count += std::exchange(shared[i], 0) == SIM_GARBAGE;
}

START_TEST(launch_limits_and_dynamic_shared_memory) {
  int count = 0;
  int *counter = &count;
  int bytes = SIM_SHARED_BYTES;
  void *arguments[] = {&counter, &bytes};
  const auto launch = [&](dim3 grid, dim3 block, size_t shared) {
    const auto *kernel = reinterpret_cast<const void *>(HIP_KERNEL_NAME(count_garbage));
    return hipLaunchKernel(kernel, grid, block, arguments, shared, nullptr);
  };
  ck_assert_int_eq(launch(1, 1, bytes + 1), hipErrorInvalidValue);
  ck_assert_int_eq(launch(1, 1025, bytes), hipErrorInvalidConfiguration);
  ck_assert_int_eq(launch(1, dim3(32, 33), bytes), hipErrorInvalidConfiguration);
  ck_assert_int_eq(launch(0, 1, bytes), hipErrorInvalidConfiguration);
  ck_assert_int_eq(launch(1 << 22, 1024, bytes), hipErrorInvalidConfiguration);
  ck_assert_int_eq(count, 0);
  ck_assert_int_eq(launch(2, 1, bytes), hipSuccess);
  ck_assert_int_eq(count, bytes + bytes);
}
END_TEST

// Each block hands its number to the next, and waits for that of the one before.
__global__ void pass_around(volatile unsigned *handed, unsigned *sums) {
  __shared__ unsigned own;
  HIP_DYNAMIC_SHARED(unsigned, received)
  if (threadIdx.x == 0) {
    handed[(blockIdx.x + 1) % gridDim.x] = own = blockIdx.x + 1;
    while ((*received = handed[blockIdx.x]) == 0) __builtin_amdgcn_s_sleep(1);
  }
  __syncthreads();
  atomicAdd(&sums[blockIdx.x], 10 * own + *received);
}

START_TEST(only_a_cooperative_launch_lets_blocks_wait_for_one_another) {
  sim_seed(_i);
  std::vector<unsigned> handed, sums;
  const auto launch = [&](auto start, unsigned blocks) {
    handed = sums = std::vector<unsigned>(blocks);
    unsigned *arrays[] = {handed.data(), sums.data()};
    void *arguments[] = {arrays, arrays + 1};
    const auto *kernel = reinterpret_cast<const void *>(HIP_KERNEL_NAME(pass_around));
    return start(kernel, blocks, 100, arguments, sizeof(unsigned), nullptr);
  };
  ck_assert_int_eq(launch(hipLaunchKernel, 4), hipErrorLaunchFailure);
  ck_assert_int_eq(launch(hipLaunchCooperativeKernel, 5), hipErrorCooperativeLaunchTooLarge);
  ck_assert_int_eq(launch(hipLaunchCooperativeKernel, 4), hipSuccess);
  ck_assert((sums == std::vector<unsigned>{1400, 2100, 3200, 4300}));
}
END_TEST

__global__ void wait_for_ever() {
  while (blockIdx.x != 0) __builtin_amdgcn_s_sleep(1);
}

START_TEST(an_endless_wait_fails_a_cooperative_launch) {
  const auto *kernel = reinterpret_cast<const void *>(HIP_KERNEL_NAME(wait_for_ever));
  const auto launch = [&](unsigned blocks) {
    return hipLaunchCooperativeKernel(kernel, blocks, 70, nullptr, 0, nullptr);
  };
  ck_assert_int_eq(launch(4), hipErrorLaunchFailure);
  ck_assert_int_eq(launch(1), hipSuccess);
}
END_TEST

START_TEST(an_update_that_is_not_atomic_gets_lost) {
  int cell = 0;
  must_run(1, 256, [&] {
    const int seen = __hip_atomic_load(&cell, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    __hip_atomic_exchange(&cell, seen + 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  });
  ck_assert_int_lt(cell, 256);
}
END_TEST

START_TEST(managed_memory_drops_a_hardware_float_add) {
  void *memory = nullptr;
  ck_assert_int_eq(hipMallocManaged(&memory, sizeof(double)), hipSuccess);
  auto *cell = static_cast<double *>(memory);
  *cell = 1;
  must_run(1, 1, [=] { __builtin_amdgcn_global_atomic_fadd_f64(cell, 2); });
  ck_assert(*cell == 1);
  ck_assert_int_eq(hipFree(memory), hipSuccess);
}
END_TEST

}  // namespace

int main() {
  TCase *tests = tcase_create("simulator");
  tcase_add_loop_test(tests, a_missing_barrier_shows_under_every_seed, 0, 8);
  tcase_add_test(tests, each_thread_runs_once_in_an_order_that_the_seed_fixes);
  tcase_add_test(tests, a_barrier_does_not_wait_for_threads_that_have_returned);
  tcase_add_test(tests, a_deadlock_fails_the_launch_and_spares_the_next);
  tcase_add_test(tests, launch_limits_and_dynamic_shared_memory);
  tcase_add_loop_test(tests, only_a_cooperative_launch_lets_blocks_wait_for_one_another, 0, 8);
  tcase_add_test(tests, an_endless_wait_fails_a_cooperative_launch);
  tcase_add_test(tests, an_update_that_is_not_atomic_gets_lost);
  tcase_add_test(tests, managed_memory_drops_a_hardware_float_add);
  Suite *suite = suite_create("simulator");
  suite_add_tcase(suite, tests);
  return run_suite(suite);
}
