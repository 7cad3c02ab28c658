/* What has to be defined before the toolkit's types are read. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_PREPARE_H
#define CUDACOMPAT_POLYFILL_NAMES_PREPARE_H

/* CUDA 13 deprecates long4, double4 and their kin, which fails -Werror. */
#if !defined(CUDACOMPAT_NO_POLYFILL_VECTOR_TYPES) && !defined(__NV_NO_VECTOR_DEPRECATION_DIAG)
#define __NV_NO_VECTOR_DEPRECATION_DIAG /* NOLINT(bugprone-reserved-identifier) */
#endif

#if !defined(CUDACOMPAT_NO_POLYFILL_DEVICE_PROP) && !defined(__DRIVER_TYPES_H__) && \
    !defined(__CUDACC_RTC__)
#include "runtime/device_prop_fields.h"
#endif

#endif
