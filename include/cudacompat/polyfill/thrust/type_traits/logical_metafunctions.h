#ifndef CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_LOGICAL_METAFUNCTIONS_H
#define CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_LOGICAL_METAFUNCTIONS_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include_next <thrust/type_traits/logical_metafunctions.h>

#include "../../names/cccl/thrust_release.h"
#if CUDACOMPAT_RESTORES_THRUST
namespace cudacompat {
namespace old_thrust {

template <bool... B>
constexpr bool conjunction_value_v = (B && ...);
template <bool... B>
using conjunction_value = ::cuda::std::bool_constant<conjunction_value_v<B...>>;
template <bool... B>
constexpr bool disjunction_value_v = (B || ...);
template <bool... B>
using disjunction_value = ::cuda::std::bool_constant<disjunction_value_v<B...>>;
template <bool B>
constexpr bool negation_value_v = !B;
template <bool B>
using negation_value = ::cuda::std::bool_constant<negation_value_v<B>>;

}  // namespace old_thrust
}  // namespace cudacompat
#endif

#endif
