#ifndef CUDACOMPAT_POLYFILL_THRUST_OPTIONAL_H
#define CUDACOMPAT_POLYFILL_THRUST_OPTIONAL_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../names/cccl/thrust_release.h"
#if !CUDACOMPAT_RESTORES_THRUST
#include_next <thrust/optional.h>
#else
#include <thrust/detail/config.h>

#include <cuda/std/optional>
#include <cuda/std/variant>

namespace cudacompat {
namespace old_thrust {

using ::cuda::std::in_place;
using ::cuda::std::in_place_t;
using ::cuda::std::make_optional;
using ::cuda::std::monostate;
using ::cuda::std::nullopt;
using ::cuda::std::nullopt_t;
using ::cuda::std::optional;
#if __cpp_exceptions && !defined(__CUDACC_RTC__) && !defined(CCCL_DISABLE_EXCEPTIONS)
using ::cuda::std::bad_optional_access;
#endif

}  // namespace old_thrust
}  // namespace cudacompat
#endif

#endif
