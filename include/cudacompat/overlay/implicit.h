/* What nvcc reads before every .cu file. Given to -include; other files get nothing from it. */
#if defined(__HIP__) || defined(__HIPCC__)
#include "cuda_runtime.h"
#endif
