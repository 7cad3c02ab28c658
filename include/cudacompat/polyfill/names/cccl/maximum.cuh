// cuda::maximum and cuda::minimum before CCCL 2.8, with the results that they have in 2.8.
// Include it after any header of libcu++.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_MAXIMUM_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_MAXIMUM_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#if _LIBCUDACXX_CUDA_API_VERSION < 2008000 && !defined(CUDACOMPAT_NO_POLYFILL_LIBCUDACXX)
#include <cuda/std/type_traits>

// Not platform.h's macro: that header reads CUB's version, which warns under C++11.
#ifdef __CUDACC__
#define CUDACOMPAT_BOTH_SIDES __host__ __device__
#else
#define CUDACOMPAT_BOTH_SIDES
#endif

namespace cudacompat {
namespace new_cuda {

template <class T = void>
struct maximum {
  CUDACOMPAT_BOTH_SIDES constexpr T operator()(const T &a, const T &b) const {
    return a < b ? b : a;
  }
};
template <>
struct maximum<void> {
  template <class A, class B>
  CUDACOMPAT_BOTH_SIDES constexpr typename ::cuda::std::common_type<A, B>::type operator()(
      const A &a, const B &b) const {
    return a < b ? b : a;
  }
};

template <class T = void>
struct minimum {
  CUDACOMPAT_BOTH_SIDES constexpr T operator()(const T &a, const T &b) const {
    return a < b ? a : b;
  }
};
template <>
struct minimum<void> {
  template <class A, class B>
  CUDACOMPAT_BOTH_SIDES constexpr typename ::cuda::std::common_type<A, B>::type operator()(
      const A &a, const B &b) const {
    return a < b ? a : b;
  }
};

}  // namespace new_cuda
}  // namespace cudacompat

namespace cuda {
using namespace ::cudacompat::new_cuda;
}

#undef CUDACOMPAT_BOTH_SIDES
#endif

#endif
