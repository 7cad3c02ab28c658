#pragma GCC system_header
#include_next <cudaProfilerTypedefs.h>

#include "names/driver/entry_point.h"
#ifndef CUDACOMPAT_POLYFILL_CUDA_PROFILER_TYPEDEFS_H
#define CUDACOMPAT_POLYFILL_CUDA_PROFILER_TYPEDEFS_H
CUDACOMPAT_ENTRY_POINT(cuProfilerInitialize)
CUDACOMPAT_ENTRY_POINT(cuProfilerStart)
CUDACOMPAT_ENTRY_POINT(cuProfilerStop)
#endif
