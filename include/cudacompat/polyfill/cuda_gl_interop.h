#pragma GCC system_header
#include_next <cuda_gl_interop.h>
#include "names/prepare.h"

#include "names/runtime.h"
