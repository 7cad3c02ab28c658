// Every Thrust header includes this one, so the removed names come with it.
#ifndef CUDACOMPAT_POLYFILL_THRUST_DETAIL_CONFIG_H
#define CUDACOMPAT_POLYFILL_THRUST_DETAIL_CONFIG_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include_next <thrust/detail/config.h>

#include "../../names/cccl/thrust_namespace.h"

#endif
