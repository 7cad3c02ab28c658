#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include_next <cuda.h>
#include "names/prepare.h"

#include "names/driver.h"
