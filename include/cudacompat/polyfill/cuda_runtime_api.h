#pragma GCC system_header
#include_next <cuda_runtime_api.h>
#include "names/prepare.h"

#include "names/runtime.h"
