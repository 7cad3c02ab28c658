#include "../abi/probe.h"

#include <cudacompat/platform.h>

static __global__ void probe() {}

const void *cc_probe_kernel(void) { return reinterpret_cast<const void *>(&probe); }
