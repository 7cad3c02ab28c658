// The intrinsics of one 16-bit float type. cuda_fp16.h and cuda_bf16.h each include this, with
//   CUDACOMPAT_ONE, _TWO                the type and its pair
//   CUDACOMPAT_FORMAT                   its format in rounding.h
//   CUDACOMPAT_NAME(before, after)      a name with "half" or "bfloat16" in the middle
//   CUDACOMPAT_NO_OPERATORS_OF_ONE, _TWO   if the program has turned the operators off
#include "../host/exact.h"

// clang-format off
#include "conversions.h"
#include "arithmetic.h"
#include "comparisons.h"
// clang-format on
#if CUDACOMPAT_HIP
#include "device.h"
#endif

#undef CUDACOMPAT_ONE
#undef CUDACOMPAT_TWO
#undef CUDACOMPAT_FORMAT
#undef CUDACOMPAT_NAME
#undef CUDACOMPAT_NO_OPERATORS_OF_ONE
#undef CUDACOMPAT_NO_OPERATORS_OF_TWO
