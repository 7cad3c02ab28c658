// Every algorithm and container includes this header. Until CCCL 3.1 they all brought these too.
#ifndef CUDACOMPAT_POLYFILL_THRUST_DETAIL_EXECUTION_POLICY_H
#define CUDACOMPAT_POLYFILL_THRUST_DETAIL_EXECUTION_POLICY_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include_next <thrust/detail/execution_policy.h>

#include "../../names/cccl/thrust_release.h"
#if CUDACOMPAT_RESTORES_THRUST_INCLUDES
#include <thrust/advance.h>
#include <thrust/distance.h>
#include <thrust/pair.h>
#include <thrust/tuple.h>
#ifndef __CUDACC_RTC__
#include <iostream>
#endif
#endif

#endif
