#ifndef CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_IS_OPERATOR_LESS_OR_GREATER_FUNCTION_OBJECT_H
#define CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_IS_OPERATOR_LESS_OR_GREATER_FUNCTION_OBJECT_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/thrust_release.h"
#if !CUDACOMPAT_RESTORES_THRUST
#include_next <thrust/type_traits/is_operator_less_or_greater_function_object.h>
#else
#include <thrust/functional.h>

#include <functional>

namespace cudacompat {
namespace old_thrust {

template <class Function>
constexpr bool is_operator_less_function_object_v = false;
template <class T>
constexpr bool is_operator_less_function_object_v<::std::less<T>> = true;
template <class T>
constexpr bool is_operator_less_function_object_v<::cuda::std::less<T>> = true;
template <class Function>
using is_operator_less_function_object =
    ::cuda::std::bool_constant<is_operator_less_function_object_v<Function>>;

template <class Function>
constexpr bool is_operator_greater_function_object_v = false;
template <class T>
constexpr bool is_operator_greater_function_object_v<::std::greater<T>> = true;
template <class T>
constexpr bool is_operator_greater_function_object_v<::cuda::std::greater<T>> = true;
template <class Function>
using is_operator_greater_function_object =
    ::cuda::std::bool_constant<is_operator_greater_function_object_v<Function>>;

template <class Function>
constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<Function> || is_operator_greater_function_object_v<Function>;
template <class Function>
using is_operator_less_or_greater_function_object =
    ::cuda::std::bool_constant<is_operator_less_or_greater_function_object_v<Function>>;

}  // namespace old_thrust
}  // namespace cudacompat
#endif

#endif
