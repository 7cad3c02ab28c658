// Comes before each of rocThrust's headers. NVIDIA's Thrust has the same file names.
#ifndef CUDACOMPAT_HAS_ROCTHRUST
#if __has_include(<thrust/rocthrust_version.hpp>)
#define CUDACOMPAT_HAS_ROCTHRUST 1
#else
#define CUDACOMPAT_HAS_ROCTHRUST 0
#error "cudacompat: on AMD GPUs Thrust is rocThrust, which is not installed"
#endif
#endif

#include "enter.h"
