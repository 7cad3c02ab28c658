// One namespace name for CUB and hipCUB. Include the library's own headers as usual, or cub.cuh.
#ifndef CUDACOMPAT_GPUCUB_CUH
#define CUDACOMPAT_GPUCUB_CUH

#include "platform.h"

/// cudacompat::gpucub exists: always under CUDA, and under HIP where hipCUB is installed.
#if CUDACOMPAT_HAS_CUB
#define CUDACOMPAT_HAS_GPUCUB 1
#include <cub/util_namespace.cuh>
namespace cudacompat {
/// CUB's namespace, wherever CUB_WRAPPED_NAMESPACE has put it.
namespace gpucub = CUB_NS_QUALIFIER;
}  // namespace cudacompat
#elif __has_include(<hipcub/hipcub.hpp>)
#define CUDACOMPAT_HAS_GPUCUB 1
namespace hipcub {}
namespace cudacompat {
/// hipCUB's namespace.
namespace gpucub = ::hipcub;
}  // namespace cudacompat
#else
#define CUDACOMPAT_HAS_GPUCUB 0
#endif

#endif
