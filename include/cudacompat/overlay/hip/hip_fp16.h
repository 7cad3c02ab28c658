// HIP's libraries and cudacompat's headers get the same __half as the program does.
#include "../float16/types.h"
#ifndef CUDACOMPAT_OVERLAY_TYPES_ONLY
#include "../cuda_fp16.h"
#endif
