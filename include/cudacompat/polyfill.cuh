/* Lets C, C++ and CUDA source written for one CUDA release build, unchanged, on another. The flags
 * of the cudacompat-polyfill package include this file first, and put polyfill/ on the include
 * path. The headers there add names as the source includes the toolkit's, so this one does little.
 */
#ifndef CUDACOMPAT_POLYFILL_CUH
#define CUDACOMPAT_POLYFILL_CUH

#include "version.h"

#if !defined(__HIP__) && !defined(__HIP_PLATFORM_AMD__)
#ifdef __CUDACC__
#include "polyfill/names/cuda_file.cuh"
#else
#include "polyfill/names/prepare.h"
#endif
#endif

#endif
