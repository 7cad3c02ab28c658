#include "instantiate.cuh"

const void *cc_reduction_kernel_f16(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<cc::half, CC_REDUCTION_MODULE>(family, kernel);
}

const void *cc_reduction_kernel_bf16(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<cc::bfloat16, CC_REDUCTION_MODULE>(family, kernel);
}
