#ifndef CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_VOID_T_H
#define CUDACOMPAT_POLYFILL_THRUST_TYPE_TRAITS_VOID_T_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/thrust_release.h"
#if !CUDACOMPAT_RESTORES_THRUST
#include_next <thrust/type_traits/void_t.h>
#else
#include <thrust/detail/config.h>
#endif

#endif
