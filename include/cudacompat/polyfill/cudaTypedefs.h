#pragma GCC system_header
#include_next <cudaTypedefs.h>

#include "names/driver/entry_points.h"
