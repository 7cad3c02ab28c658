// Written for CUDA 11. nvcc 13 rejects its architecture, its CUB operator and two runtime names.
//   cudacompat-nvcc -arch=sm_60 old_program.cu -o old_program
#include <cstdio>
#include <cub/block/block_reduce.cuh>

__managed__ int largest;

__global__ void find_largest() {
  const int value = static_cast<int>(threadIdx.x) * 7 % 100;
  const int best = cub::BlockReduce<int, 128>().Reduce(value, cub::Max());
  if (threadIdx.x == 0) largest = best;
}

int main() {
  cudaDeviceProp properties;
  cudaError_t error = cudaGetDeviceProperties(&properties, 0);
  if (error == cudaSuccess) {
    find_largest<<<1, 128>>>();
    error = cudaThreadSynchronize();
  }
  if (error != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("%s, at %d MHz: the largest is %d\n", properties.name, properties.clockRate / 1000,
              largest);
}
