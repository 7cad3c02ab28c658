#include "instantiate.cuh"

const void *cc_softmax_kernel_bf16(cc_family family, cc_kernel kernel) {
  return cc::softmax_kernel<cc::bfloat16>(family, kernel);
}
