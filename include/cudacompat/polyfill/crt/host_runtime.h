/* nvcc's last host pass reads the toolkit's types again, through this header. */
#pragma GCC system_header
#include "../names/prepare.h"

/* CUDA 13's launch stubs need libstdc++, so gcc could no longer link them with -lcudart alone. */
#ifndef __NV_LEGACY_LAUNCH
#define __NV_LEGACY_LAUNCH
#endif
#include_next <crt/host_runtime.h>
