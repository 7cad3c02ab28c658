#ifndef CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SPMV_CUH
#define CUDACOMPAT_POLYFILL_CUB_DEVICE_DEVICE_SPMV_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/device/device_spmv.cuh>
#else
#include <cub/warp/warp_reduce.cuh>

namespace cudacompat {
namespace old_cub {

// One warp for each row.
template <class T>
__global__ void cudacompat_multiply_rows(const T *values, const int *starts, const int *columns,
                                         const T *x, T *y, int rows) {
  using Reduce = CUB_NS_QUALIFIER::WarpReduce<T>;
  __shared__ typename Reduce::TempStorage storage[8];
  const unsigned warp = threadIdx.x / 32, row = blockIdx.x * 8 + warp;
  if (row >= static_cast<unsigned>(rows)) return;
  T sum = 0;
  for (unsigned i = starts[row] + threadIdx.x % 32; i < static_cast<unsigned>(starts[row + 1]);
       i += 32) {
    sum += values[i] * x[columns[i]];
  }
  sum = Reduce(storage[warp]).Sum(sum);
  if (threadIdx.x % 32 == 0) y[row] = sum;
}

struct DeviceSpmv {
  template <class T>
  static cudaError_t CsrMV(void *storage, size_t &bytes, const T *values, const int *starts,
                           const int *columns, const T *x, T *y, int rows, int width,
                           int /*nonzeros*/, cudaStream_t stream = nullptr,
                           bool /*debug_synchronous*/ = false) {
    if (rows < 0 || width < 0) return cudaErrorInvalidValue;
    if (!storage) bytes = 1;
    if (!storage || rows == 0) return cudaSuccess;
    cudacompat_multiply_rows<<<DivideAndRoundUp(rows, 8), 256, 0, stream>>>(values, starts, columns,
                                                                            x, y, rows);
    return cudaPeekAtLastError();
  }
};

}  // namespace old_cub
}  // namespace cudacompat
#endif

#endif
