// Puts the names of thrust.cuh into NVIDIA's Thrust.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_THRUST_NAMESPACE_H
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_THRUST_NAMESPACE_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "thrust_release.h"
#if CUDACOMPAT_RESTORES_THRUST
#include <thrust/detail/config.h>

#include "thrust.cuh"

THRUST_NAMESPACE_BEGIN
using namespace ::cudacompat::old_thrust;
THRUST_NAMESPACE_END
#endif

#endif
