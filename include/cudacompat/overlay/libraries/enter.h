// Until leave.h, code is read as plain HIP: lanes count in wavefronts, and nothing says CUDA.
#include "../cuda_runtime.h"
#include "../names/hide_lanes.h"

#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__NVCC__")
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef __NVCC__
