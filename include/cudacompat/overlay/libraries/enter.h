// Until leave.h, code is read as plain HIP: lanes count in wavefronts, and nothing says CUDA.
// The 16-bit floats come first, since they add to the names that are about to be hidden.
#include "../cuda_bf16.h"
#include "../names/hide_collectives.h"

#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__NVCC__")
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef __NVCC__
