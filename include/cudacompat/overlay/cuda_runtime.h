/* CUDA's runtime on HIP, and in a device file CUDA's device language. */
#ifndef CUDACOMPAT_OVERLAY_CUDA_RUNTIME_H
#define CUDACOMPAT_OVERLAY_CUDA_RUNTIME_H

#define __CUDA_RUNTIME_H__

#include "names/hide_letters.h"

#include "cuda_runtime_api.h"

/* The simulator has no textures. */
#if defined(__cplusplus) && defined(HIP_INCLUDE_HIP_HIP_TEXTURE_TYPES_H)
extern "C++" {
#include "host/channels.h"
}
#endif

#if CUDACOMPAT_HIP
#include <math.h>
#include <time.h>

/* Our own headers get the 16-bit types, but the program no `half` that it did not ask for. */
#define CUDACOMPAT_OVERLAY_TYPES_ONLY
#include "../numeric.cuh"
#ifdef __HIP__
#include "device/indices.h"
#include "device/textures.h"
#endif
#include "device/integers.h"
/* cudacompat's atomics use the above. */
#include "device/atomics.h"
#undef CUDACOMPAT_OVERLAY_TYPES_ONLY

#include "device/conversions.h"
#include "device/host_math.h"
#include "device/language.h"
#include "device/memory.h"
#include "device/minmax.h"
#include "device/rounded_arithmetic.h"
#include "device/simd.h"
#include "device/warp.h"
/* Last, so that no header of HIP's or of cudacompat's takes this for nvcc. */
#include "device/compiler_macros.h"
#endif

#include "names/show_letters.h"

#endif
