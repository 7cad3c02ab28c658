/* CUDA's half types and intrinsics. Like CUDA's, it gives C nothing. */
#if defined(__cplusplus) && !defined(__CUDA_FP16_H__)
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "cuda_runtime.h"
#include "float16/types.h"

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
typedef __half nv_half;
typedef __half2 nv_half2;
#endif

#define CUDACOMPAT_ONE __half
#define CUDACOMPAT_TWO __half2
#define CUDACOMPAT_FORMAT cudacompat::overlay::binary16
#define CUDACOMPAT_NAME(before, after) before##half##after
#if defined(__CUDA_NO_HALF_OPERATORS__) || defined(__HIP_NO_HALF_OPERATORS__)
#define CUDACOMPAT_NO_OPERATORS_OF_ONE
#endif
#if defined(__CUDA_NO_HALF2_OPERATORS__) || defined(__HIP_NO_HALF_OPERATORS__)
#define CUDACOMPAT_NO_OPERATORS_OF_TWO
#endif
#include "float16/functions.h"

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#endif
