#include "instantiate.cuh"

const void *cc_ragged_reduction_kernel(cudacompat_dtype dtype, cc_family family,
                                       cc_ragged_kernel kernel) {
  return cc::find_ragged_kernel<false>(dtype, family, kernel);
}
