#include "instantiate.cuh"

const void *cc_reduction_kernel_f64(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<double, CC_REDUCTION_MODULE>(family, kernel);
}
