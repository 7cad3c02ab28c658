// The kernels for several axes. In one file they compress far better than in one for each type.
#include "../ops/arg_extreme.cuh"
#include "../ops/extreme.cuh"
#include "../ops/softmax.cuh"
#include "../traversals/axes.cuh"

namespace cc {

template <cudacompat_dtype Dtype, class Op, int Kernel = 0>
const void *axes_kernel_of(int kernel) {
  if constexpr (Kernel == CC_AXES_KERNEL_COUNT) {
    return nullptr;
  } else {
    if constexpr (cc_has_axes_kernel(Dtype, Op::family, Kernel)) {
      if (kernel == Kernel) return CC_KERNEL_ADDRESS(axes<Op, static_cast<cc_axes_kernel>(Kernel)>);
    }
    return axes_kernel_of<Dtype, Op, Kernel + 1>(kernel);
  }
}

template <cudacompat_dtype Dtype, class T>
const void *find_axes_kernel(cc_family family, int kernel) {
  if (family == CC_TOTAL) return axes_kernel_of<Dtype, Total<T, CC_TOTAL>>(kernel);
  if (family == CC_EXTREME) return axes_kernel_of<Dtype, Extreme<T, CC_EXTREME>>(kernel);
  if (family == CC_ARG_EXTREME) return axes_kernel_of<Dtype, ArgExtreme<T, CC_ARG_EXTREME>>(kernel);
  if constexpr (!std::is_integral_v<T>) {
    if (family == CC_SCALED_SOFTMAX)
      return axes_kernel_of<Dtype, Softmax<T, CC_SCALED_SOFTMAX>>(kernel);
  }
  return nullptr;
}

}  // namespace cc

const void *cc_find_view_kernel(cudacompat_dtype dtype, cc_family family, int kernel) {
  using cc::find_axes_kernel;
  constexpr const void *(*finders[])(cc_family, int) = {
      find_axes_kernel<CUDACOMPAT_F32, float>,         find_axes_kernel<CUDACOMPAT_F16, cc::half>,
      find_axes_kernel<CUDACOMPAT_BF16, cc::bfloat16>, find_axes_kernel<CUDACOMPAT_F64, double>,
      find_axes_kernel<CUDACOMPAT_I32, int32_t>,       find_axes_kernel<CUDACOMPAT_I64, int64_t>};
  return finders[dtype](family, kernel);
}
