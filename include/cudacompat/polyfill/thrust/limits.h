#ifndef CUDACOMPAT_POLYFILL_THRUST_LIMITS_H
#define CUDACOMPAT_POLYFILL_THRUST_LIMITS_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../names/cccl/thrust_release.h"
#if !CUDACOMPAT_RESTORES_THRUST
#include_next <thrust/limits.h>
#else
#include <thrust/detail/config.h>

#include <cuda/std/limits>

namespace cudacompat {
namespace old_thrust {

template <class T>
struct numeric_limits : ::cuda::std::numeric_limits<T> {};

}  // namespace old_thrust
}  // namespace cudacompat
#endif

#endif
