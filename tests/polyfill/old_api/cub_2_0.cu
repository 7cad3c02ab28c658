// What CUB had in CUDA 12.0 and lost before 12.9.
#include <cub/block/block_adjacent_difference.cuh>
#include <cub/iterator/tex_ref_input_iterator.cuh>

#include "report.h"

static_assert(
    cub::Equals<cub::If<true, int, char>::Type, cub::RemoveQualifiers<const int>::Type>::VALUE, "");
static_assert(cub::IsPointer<cub::EnableIf<true, int *>::Type>::VALUE &&
                  !cub::IsVolatile<int>::VALUE,
              "");
struct CUB_ALIGN(32) Aligned {};
static_assert(alignof(Aligned) == 32, "");

__managed__ int flags[32];

struct Greater {
  __device__ bool operator()(int a, int b) const { return a > b; }
};
struct GreaterAtOddIndex {
  __device__ bool operator()(int a, int b, int index) const { return a > b && index % 2; }
};

__global__ void flag(cub::TexRefInputIterator<int, 1> numbers) {
  using Difference = cub::BlockAdjacentDifference<int, 32>;
  __shared__ Difference::TempStorage storage;
  int items[] = {numbers[2 * threadIdx.x], numbers[2 * threadIdx.x + 1]}, found[5][2];
  Difference(storage).FlagHeads(found[0], items, Greater());
  __syncthreads();
  Difference(storage).FlagHeads(found[1], items, GreaterAtOddIndex(), 3);
  Difference().FlagTails(found[2], items, Greater());
  __syncthreads();
  Difference(storage).FlagHeadsAndTails(found[3], found[4], items, Greater());
  for (int i = 0; i < 10; i++) flags[threadIdx.x] |= found[i / 2][i % 2] << i;
}

int main() {
  int numbers[64], *on_device = nullptr;
  for (int i = 0; i < 64; i++) numbers[i] = i * i % 11;
  OK(cudaMalloc(&on_device, sizeof numbers));
  OK(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice));
  cub::TexRefInputIterator<int, 1> iterator;
  OK(iterator.BindTexture(on_device, sizeof numbers));
  flag<<<1, 32>>>(iterator);
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 32; i++) SHOW(flags[i]);
  return failures != 0;
}
