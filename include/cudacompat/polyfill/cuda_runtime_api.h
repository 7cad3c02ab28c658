#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include_next <cuda_runtime_api.h>
#include "names/prepare.h"

#include "names/runtime.h"
