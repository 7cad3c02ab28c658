__device__ int twice(int x) { return x + __shfl_sync(0xffffffff, x, 0); }
