/* CUDA 13 removed this header, which by 12 had nothing public of its own. */
#pragma GCC system_header
#if __has_include_next(<cuda_surface_types.h>)
#include_next <cuda_surface_types.h>
#endif
