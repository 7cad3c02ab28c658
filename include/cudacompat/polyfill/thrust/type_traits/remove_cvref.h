#ifndef CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_REMOVE_CVREF_H
#define CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_REMOVE_CVREF_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/thrust_release.h"
#if !CUDACOMPAT_RESTORES_THRUST
#include_next <thrust/type_traits/remove_cvref.h>
#else
#include <thrust/detail/config.h>

#include <cuda/std/type_traits>

namespace cudacompat {
namespace old_thrust {

using ::cuda::std::remove_cvref;
using ::cuda::std::remove_cvref_t;

}  // namespace old_thrust
}  // namespace cudacompat
#endif

#endif
