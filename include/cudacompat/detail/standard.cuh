// What the device headers use of the standard library, as detail::std under every compiler.
#ifndef CUDACOMPAT_DETAIL_STANDARD_CUH
#define CUDACOMPAT_DETAIL_STANDARD_CUH

#include "compiler.h"
#include "hide_macros.h"

#if !CUDACOMPAT_RTC
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>
#define CUDACOMPAT_DETAIL_STD ::std
#elif CUDACOMPAT_CUDA
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#define CUDACOMPAT_DETAIL_STD ::cuda::std
#else
#include "standard_hiprtc.cuh"
#define CUDACOMPAT_DETAIL_STD ::cudacompat::detail::hiprtc_std
#endif

#include "restore_macros.h"

namespace cudacompat {
namespace detail {

namespace std = CUDACOMPAT_DETAIL_STD;

template <bool Value>
using flag = std::integral_constant<bool, Value>;

template <bool Condition>
using when = typename std::enable_if<Condition, int>::type;

// A parameter of this type takes no part in deduction, so atomic_add(&a_long, 1) compiles.
template <class T>
struct same {
  using type = T;
};
template <class T>
using same_t = typename same<T>::type;

// HIP's memcpy for device code is a loop, and MSVC and NVRTC lack the builtin.
template <std::size_t Bytes>
CUDACOMPAT_HOST_DEVICE void copy_bytes(void *to, const void *from) {
#if CUDACOMPAT_HIP
  __builtin_memcpy(to, from, Bytes);
#else
  ::memcpy(to, from, Bytes);
#endif
}

}  // namespace detail
}  // namespace cudacompat

#endif
