#include "instantiate.cuh"

const void *cc_reduction_kernel_i64(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<int64_t, CC_REDUCTION_MODULE>(family, kernel);
}
