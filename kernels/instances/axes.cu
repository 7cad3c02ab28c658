// The kernels for several axes. In one file they compress far better than in one for each type.
#include "../ops/arg_extreme.cuh"
#include "../ops/extreme.cuh"
#include "../ops/softmax.cuh"
#include "../traversals/axes.cuh"

namespace cc {

template <class Op>
const void *axes_kernel_of(int kernel) {
  if (kernel == CC_SINGLES) return CC_KERNEL_ADDRESS(axes<Op, CC_SINGLES>);
  if (kernel == CC_ROW_PACKS) return CC_KERNEL_ADDRESS(axes<Op, CC_ROW_PACKS>);
  if (kernel == CC_COLUMN_PACKS) return CC_KERNEL_ADDRESS(axes<Op, CC_COLUMN_PACKS>);
  return nullptr;
}

template <class T>
const void *find_axes_kernel(cc_family family, int kernel) {
  if (family == CC_TOTAL) return axes_kernel_of<Total<T, CC_TOTAL>>(kernel);
  if (family == CC_EXTREME) return axes_kernel_of<Extreme<T, CC_EXTREME>>(kernel);
  if (family == CC_ARG_EXTREME) return axes_kernel_of<ArgExtreme<T, CC_ARG_EXTREME>>(kernel);
  if constexpr (!std::is_integral_v<T>) {
    if (family == CC_SCALED_SOFTMAX) return axes_kernel_of<Softmax<T, CC_SCALED_SOFTMAX>>(kernel);
  }
  return nullptr;
}

}  // namespace cc

const void *cc_find_view_kernel(cudacompat_dtype dtype, cc_family family, int kernel) {
  using namespace cc;
  constexpr decltype(&find_axes_kernel<float>) finders[] = {
      find_axes_kernel<float>,  find_axes_kernel<cc::half>, find_axes_kernel<cc::bfloat16>,
      find_axes_kernel<double>, find_axes_kernel<int32_t>,  find_axes_kernel<int64_t>};
  return finders[dtype](family, kernel);
}
