/* CUDA 12.9 removed NVTX 2. NVTX 3 has the same calls, and nothing to link. */
#pragma GCC system_header
#if __has_include_next(<nvToolsExt.h>)
#include_next <nvToolsExt.h>
#else
#include <nvtx3/nvToolsExt.h>
#endif
