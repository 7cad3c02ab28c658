// The macros by which source tells that it is compiled as CUDA, and for the device.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_COMPILER_MACROS_H
#define CUDACOMPAT_OVERLAY_DEVICE_COMPILER_MACROS_H

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#ifndef __NVCC__
#define __NVCC__ 1
#endif
#define __CUDACC_VER_MAJOR__ 11
#define __CUDACC_VER_MINOR__ 7
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
#endif

#if CUDACOMPAT_DEVICE_PASS
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ CUDACOMPAT_HIP_CUDA_ARCH
#endif

#endif
