#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#include_next <vector_types.h>
#include "names/prepare.h"

#include "names/vector_types.h"
