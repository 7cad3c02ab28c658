// What only the overlay can be asked: cudacompat's own functions beside CUDA's, and the warp
// functions without a mask, which nvcc has dropped.
#include <cuda_bf16.h>

#include <cudacompat.h>
#include <cudacompat/warp.cuh>

#include "harness.h"

namespace {

__global__ void count_faults(int *faults) {
  const int thread = threadIdx.x, lanes = cudacompat::warp_size;
  const auto expect = [faults](bool holds) { atomicAdd(faults, !holds); };
  expect(cudacompat::lane_id() == thread % lanes);
  expect(cudacompat::count_lanes(cudacompat::ballot(true)) == lanes);
  expect(cudacompat::shuffle(thread, lanes - 1) == (thread | (lanes - 1)));
  expect(cudacompat::warp_reduce(1, cudacompat::Sum<>{}) == lanes);
  expect(cudacompat::block_reduce(thread, cudacompat::Max<>{}) == 127);
  const half2 pair = __floats2half2_rn(1, 2);
  expect(cudacompat::convert<float2>(pair).y == 2);
  const nv_bfloat16 largest = cudacompat::warp_reduce(nv_bfloat16(thread), cudacompat::Max<>{});
  expect(int(largest) == (thread | (lanes - 1)));

  expect(__shfl(thread, 31) == (thread | 31));
  expect(__shfl_xor(thread, 16) == (thread ^ 16));
  expect(__shfl_up(thread, 1) == (thread % 32 ? thread - 1 : thread));
  expect(__shfl_down(thread, 1) == (thread % 32 < 31 ? thread + 1 : thread));
  expect(__ballot(thread == 33) == (thread / 32 == 1 ? 2U : 0U));
  expect(__any(thread == 33) == (thread / 32 == 1));
  expect(__all(thread != 33) == (thread / 32 != 1));

  __shared__ float4 sums;
  if (thread == 0) sums = {0, 0, 0, 0};
  __syncthreads();
  atomicAdd(&sums, make_float4(1, 2, 3, 4));
  atomicAdd(reinterpret_cast<float2 *>(&sums), make_float2(1, 1));
  __syncthreads();
  expect(sums.x == 256 && sums.y == 384 && sums.z == 384 && sums.w == 512);
}

START_TEST(test_each_kind_of_warp_keeps_its_width) {
  void *faults = nullptr;
  ASSERT_SUCCESS(cudaMallocManaged(&faults, sizeof(int)));
  ASSERT_SUCCESS(cudaMemset(faults, 0, sizeof(int)));
  LAUNCH(count_faults, 2, 128, static_cast<int *>(faults));
  ASSERT_SUCCESS(cudaDeviceSynchronize());
  ASSERT_SUCCESS(cudaGetLastError());
  ck_assert_int_eq(*static_cast<int *>(faults), 0);
  ck_assert_int_eq(cudacompat::query_warp_size(0), SIM_LANES);
  ASSERT_SUCCESS(cudaFree(faults));
}
END_TEST

}  // namespace

int main() {
  Suite *suite = suite_create("beside the overlay");
  TCase *tests = tcase_create("beside");
  tcase_add_test(tests, test_each_kind_of_warp_keeps_its_width);
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
