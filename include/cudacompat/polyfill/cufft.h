#pragma GCC system_header
#include_next <cufft.h>

#include "names/cufft.h"
