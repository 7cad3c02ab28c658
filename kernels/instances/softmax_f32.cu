#include "instantiate.cuh"

const void *cc_softmax_kernel_f32(cc_family family, cc_kernel kernel) {
  return cc::find_kernel<float, CC_SOFTMAX_MODULE>(family, kernel);
}
