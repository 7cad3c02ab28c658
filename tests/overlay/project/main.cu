#include <stdio.h>

#include "launch.cuh"

extern "C" int from_c();
float from_cxx();
__device__ int twice(int x);

__global__ void apply(int *x) { *x = twice(*x); }

int main(int count, char ** /*arguments*/) {
  // clang-format off
  if (count > 1) launch(nullptr), apply<< <1, 1>>>(nullptr);
  // clang-format on
  printf("C %d, C++ %g, CUDA %d\n", from_c(), from_cxx(), CUDART_VERSION);
}
