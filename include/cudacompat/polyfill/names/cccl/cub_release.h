// Whether the CUB on the include path needs its old names. Only CUB's own headers lead here, since
// CUB 3 refuses any dialect before C++17.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_RELEASE_H
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_RELEASE_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

// A project's own CUB may be older than version.cuh, and must not get the toolkit's.
#include <cub/util_namespace.cuh>
#ifdef CUB_NAMESPACE_BEGIN
#include <cub/version.cuh>
#endif

#if defined(CUB_VERSION) && CUB_VERSION >= 300000 && !defined(CUDACOMPAT_NO_POLYFILL_CUB)
#define CUDACOMPAT_RESTORES_CUB 1
#else
#define CUDACOMPAT_RESTORES_CUB 0
#endif

#endif
