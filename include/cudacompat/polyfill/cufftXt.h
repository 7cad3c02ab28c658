#pragma GCC system_header
#include_next <cufftXt.h>

#include "names/cufft.h"
