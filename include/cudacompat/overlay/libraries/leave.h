// Ends what enter.h began.
#pragma pop_macro("__NVCC__")
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__CUDACC__")

#include "../names/show_collectives.h"
