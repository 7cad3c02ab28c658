#include "instantiate.cuh"

const void *cc_reduction_kernel_i32(cc_family family, cc_kernel kernel) {
  return cc::reduction_kernel<int32_t>(family, kernel);
}
