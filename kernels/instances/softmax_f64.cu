#include "instantiate.cuh"

const void *cc_softmax_kernel_f64(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<double, CC_SOFTMAX_MODULE>(family, kernel);
}
