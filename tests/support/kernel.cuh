// Runs a function object as a kernel, on any backend, for the tests of the headers.
#ifndef CC_TESTS_KERNEL_CUH
#define CC_TESTS_KERNEL_CUH

#include <cudacompat/platform.h>

#include "runtime/runtime.h"

template <class Body>
__global__ void __launch_bounds__(1024) run_body(Body body) {
  body();
}

// Waits for the kernel to end.
template <class Body>
cc_gpu_error run_kernel(dim3 grid, dim3 block, Body body) {
#if CUDACOMPAT_HIP
  const auto *kernel = reinterpret_cast<const void *>(HIP_KERNEL_NAME(run_body<Body>));
#else
  const auto *kernel = reinterpret_cast<const void *>(run_body<Body>);
#endif
  void *arguments[] = {&body};
  const cc_gpu_error error = GPU(LaunchKernel)(kernel, grid, block, arguments, 0, nullptr);
  return error == GPU(Success) ? GPU(DeviceSynchronize)() : error;
}

#endif
