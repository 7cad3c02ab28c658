/* threadIdx and its kin, which every device file has already. */
#include "cuda_runtime.h"
