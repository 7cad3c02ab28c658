// CUB and Thrust through the overlay, for a GPU of 64 lanes.
#include <thrust/sort.h>

#include <cub/warp/warp_reduce.cuh>

using namespace cub;

static_assert(std::is_same<WarpReduce<int>, cub::WarpReduce<int, 32>>::value, "");
static_assert(std::is_same<WarpScan<int>, cub::WarpScan<int, 32>>::value, "");
static_assert(!std::is_same<WarpReduce<int>, cub::WarpReduce<int, 16>>::value, "");
static_assert(warpSize == 32 && __CUDACC__, "CUDA's names are back");

__global__ void use(int *out, half *x) {
  static_assert(sizeof(__ballot(1)) == 4, "");
  static_assert(std::is_same<decltype(__shfl_sync(1, *x, 0)), half>::value, "");
  *out = cub::Max()(cub::LaneId(), ShuffleDown<8>(*out, 1, 7, ~0U)) + thrust::identity<int>()(1) +
         cub::DivideAndRoundUp(*out, 3) + *cub::CountingInputIterator<int>(2) + int(*x);
}
