// Times the warp's reductions, scans, shuffles and votes beside CUB's and CUDA's.
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <cudacompat/warp.cuh>

#include "timing.cuh"

namespace {

constexpr unsigned all = ~0U;
using pair = cc::KeyValuePair<int, float>;

// The result stays in each group's first lane, where ours reaches all of them.
template <int Width = 32, class T, class Op, class... Count>
__device__ T cub_reduce(T value, Op op, Count... count) {
  using Reduce = cub::WarpReduce<T, Width>;
  __shared__ typename Reduce::TempStorage storage;
  return Reduce(storage).Reduce(value, op, count...);
}

template <int Width = 32, class T, class Op>
__device__ T cub_scan(T value, Op op) {
  using Scan = cub::WarpScan<T, Width>;
  __shared__ typename Scan::TempStorage storage;
  Scan(storage).InclusiveScan(value, value, op);
  return value;
}

__device__ unsigned eight_lanes() { return 0xffU << (threadIdx.x & 24); }
__device__ int most_lanes() { return static_cast<int>(blockDim.x) / 4 - 3; }

#define REDUCE(name, T, Width, Op) \
  COMPARISON(name, T, cub_reduce<Width>(x, Op()), cc::warp_reduce<Width>(x, Op()))
#define SCAN(name, T, Width, Op) \
  COMPARISON(name, T, cub_scan<Width>(x, Op()), cc::warp_scan<Width>(x, Op()))

REDUCE(warp_reduce_sum_f32, float, 32, cc::Sum<float>);
REDUCE(warp_reduce_sum_f64, double, 32, cc::Sum<double>);
REDUCE(warp_reduce_sum_i32, int, 32, cc::Sum<int>);
REDUCE(warp_reduce_sum_i64, int64_t, 32, cc::Sum<int64_t>);
REDUCE(warp_reduce_sum_f16, cc::half, 32, cc::Sum<cc::half>);
REDUCE(warp_reduce_max_f32, float, 32, cc::Max<float>);
REDUCE(warp_reduce_argmax_f32, pair, 32, cc::ArgMax);
REDUCE(warp_reduce_8_sum_f32, float, 8, cc::Sum<float>);
REDUCE(warp_reduce_8_sum_i32, int, 8, cc::Sum<int>);
REDUCE(warp_reduce_16_sum_i32, int, 16, cc::Sum<int>);
COMPARISON(warp_reduce_count_sum_f32, float,
           __shfl_sync(all, cub_reduce(x, cc::Sum<float>(), most_lanes()), 0),
           cc::warp_reduce(x, cc::Sum<float>(), most_lanes()));

SCAN(warp_scan_sum_f32, float, 32, cc::Sum<float>);
SCAN(warp_scan_sum_f64, double, 32, cc::Sum<double>);
SCAN(warp_scan_sum_i32, int, 32, cc::Sum<int>);
SCAN(warp_scan_sum_i64, int64_t, 32, cc::Sum<int64_t>);
SCAN(warp_scan_max_f32, float, 32, cc::Max<float>);
SCAN(warp_scan_8_sum_f32, float, 8, cc::Sum<float>);

COMPARISON(shuffle_f32, float, __shfl_sync(all, x, threadIdx.x + 3),
           cc::shuffle(x, threadIdx.x + 3));
COMPARISON(shuffle_xor_f64, double, __shfl_xor_sync(all, x, 4), cc::shuffle_xor(x, 4));
COMPARISON(shuffle_xor_f16, cc::half, __shfl_xor_sync(all, x, 4), cc::shuffle_xor(x, 4));
COMPARISON(shuffle_up_i32, int, __shfl_up_sync(all, x, 2), cc::shuffle_up(x, 2));
COMPARISON(shuffle_down_f16x2, cc::half2, __shfl_down_sync(all, x, 2), cc::shuffle_down(x, 2));

COMPARISON(ballot, int, __ballot_sync(all, x > 7), cc::ballot(x > 7));
COMPARISON(any_lane, int, __any_sync(all, x > 7) != 0, cc::any(x > 7));
COMPARISON(all_lanes, int, __all_sync(all, x > 7) != 0, cc::all(x > 7));
COMPARISON(any_of_8_lanes, int, __any_sync(eight_lanes(), x > 7) != 0, cc::any<8>(x > 7));
COMPARISON(all_of_8_lanes, int, __all_sync(eight_lanes(), x > 7) != 0, cc::all<8>(x > 7));

}  // namespace

int main() {
  print_chain_heading("CUB or CUDA, ours");
  for (const auto compare : comparisons) compare();
}
