#include "instantiate.cuh"

const void *cc_reduction_kernel_i32(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<int32_t, CC_REDUCTION_MODULE>(family, kernel);
}
