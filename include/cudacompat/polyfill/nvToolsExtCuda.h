/* CUDA 12.9 removed NVTX 2. NVTX 3 has the same calls, and nothing to link. */
#pragma GCC system_header
#if __has_include_next(<nvToolsExtCuda.h>)
#include_next <nvToolsExtCuda.h>
#else
#include <nvtx3/nvToolsExtCuda.h>
#endif
