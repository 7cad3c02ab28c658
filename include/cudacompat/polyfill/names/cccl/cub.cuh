// The CUB names that CCCL 3 removed. They reach cub through a using-directive, so a project's own
// cub::Max hides ours and does not clash with it.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include <cuda/std/__functional/operations.h>
#include <cub/util_type.cuh>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

#include "../../../iterators.cuh"
#include "cub_utilities.cuh"
#if CUDACOMPAT_CUDA
#include "cub_intrinsics.cuh"
#endif

#ifndef CUB_IS_INT128_ENABLED
#define CUB_IS_INT128_ENABLED _CCCL_HAS_INT128()
#endif

namespace cudacompat {
namespace old_cub {

using Sum = ::cuda::std::plus<>;
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;

using ::cudacompat::ConstantInputIterator;
using ::cudacompat::CountingInputIterator;
using ::cudacompat::DiscardOutputIterator;
using ::cudacompat::TransformInputIterator;

template <bool Condition, class Then, class Else>
struct If {
  using Type = ::cuda::std::conditional_t<Condition, Then, Else>;
};
template <class A, class B>
struct Equals {
  static constexpr int VALUE = ::cuda::std::is_same_v<A, B>, NEGATE = !VALUE;
};
template <class T>
struct IsPointer : Int2Type<::cuda::std::is_pointer_v<T>> {};
template <class T>
struct IsVolatile : Int2Type<::cuda::std::is_volatile_v<T>> {};
template <class T, class Unused = T>
struct RemoveQualifiers {
  using Type = ::cuda::std::remove_cv_t<T>;
};
template <bool Condition, class T = void>
struct EnableIf {};
template <class T>
struct EnableIf<true, T> {
  using Type = T;
};

#if CUDACOMPAT_CUDA && !defined(__CUDACC_RTC__)
// Carves buffers aligned to 256 bytes out of `storage`, or if that is null says how large it must
// be.
template <int Count>
CUDACOMPAT_HOST_DEVICE cudaError_t AliasTemporaries(void *storage, size_t &bytes,
                                                    void *(&buffers)[Count],
                                                    const size_t (&sizes)[Count]) {
  size_t needed = 255;
  for (const size_t size : sizes) needed += CUB_ROUND_UP_NEAREST(size, 256);
  if (!storage) {
    bytes = needed;
    return cudaSuccess;
  }
  if (bytes < needed) return cudaErrorInvalidValue;
  char *next = static_cast<char *>(storage) + (0 - reinterpret_cast<size_t>(storage)) % 256;
  for (int i = 0; i < Count; i++) {
    buffers[i] = next;
    next += CUB_ROUND_UP_NEAREST(sizes[i], 256);
  }
  return cudaSuccess;
}
#endif

}  // namespace old_cub
}  // namespace cudacompat

CUB_NAMESPACE_BEGIN

using namespace ::cudacompat::old_cub;

// Declared here, because projects specialise it for their own floats.
template <class T>
struct FpLimits {
  static CUDACOMPAT_HOST_DEVICE T Max() { return (::cuda::std::numeric_limits<T>::max)(); }
  static CUDACOMPAT_HOST_DEVICE T Lowest() { return ::cuda::std::numeric_limits<T>::lowest(); }
};

CUB_NAMESPACE_END

#endif
