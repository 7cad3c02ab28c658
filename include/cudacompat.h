/* cudacompat: the C API in host code, and the device helpers under a CUDA or HIP compiler. */
#ifndef CUDACOMPAT_H
#define CUDACOMPAT_H

#include "cudacompat/platform.h"
#include "cudacompat/version.h"

#if !CUDACOMPAT_RTC
#include "cudacompat/advice.h"
#include "cudacompat/device.h"
#include "cudacompat/launchers.h"
#include "cudacompat/memory.h"
#include "cudacompat/status.h"
#include "cudacompat/tags.h"
#endif

#if CUDACOMPAT_CUDA || CUDACOMPAT_HIP
#include "cudacompat/advice.cuh"
#include "cudacompat/atomics.cuh"
#include "cudacompat/gpucub.cuh"
#include "cudacompat/numeric.cuh"
#include "cudacompat/operators.cuh"
#include "cudacompat/warp.cuh"
#endif

#endif
