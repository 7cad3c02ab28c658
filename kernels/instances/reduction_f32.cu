#include "instantiate.cuh"

const void *cc_reduction_kernel_f32(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<float, CC_REDUCTION_MODULE>(family, kernel);
}
