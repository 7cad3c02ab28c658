#pragma GCC system_header
#include_next <vector_types.h>
#include "names/prepare.h"

#include "names/vector_types.h"
