#pragma GCC system_header
#include_next <cuda.h>
#include "names/prepare.h"

#include "names/driver.h"
