// HIP's libraries and cudacompat's headers get the same __hip_bfloat16 as the program does.
#include "../float16/types.h"
#ifndef CUDACOMPAT_OVERLAY_TYPES_ONLY
#include "../cuda_bf16.h"
#endif
