/* CUDA's bfloat16 types and intrinsics. Like CUDA's, it gives C nothing. */
#if defined(__cplusplus) && !defined(__CUDA_BF16_H__)
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

/* Macros, so that `struct __nv_bfloat16;` names the same type. */
#define __nv_bfloat16 __hip_bfloat16
#define __nv_bfloat162 __hip_bfloat162
typedef __hip_bfloat16_raw __nv_bfloat16_raw;
typedef __hip_bfloat162_raw __nv_bfloat162_raw;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDACOMPAT_ONE __nv_bfloat16
#define CUDACOMPAT_TWO __nv_bfloat162
#define CUDACOMPAT_FORMAT cudacompat::overlay::brain16
#define CUDACOMPAT_NAME(before, after) before##bfloat16##after
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define CUDACOMPAT_NO_OPERATORS_OF_ONE
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define CUDACOMPAT_NO_OPERATORS_OF_TWO
#endif
#include "float16/functions.h"

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
