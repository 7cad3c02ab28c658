// Comes after each of rocThrust's headers.
#include "leave.h"

#if CUDACOMPAT_HAS_ROCTHRUST && !defined(CUDACOMPAT_OVERLAY_LIBRARIES_THRUST_END_H)
#define CUDACOMPAT_OVERLAY_LIBRARIES_THRUST_END_H

namespace thrust {
namespace hip {}
namespace cuda = hip;  // for thrust::cuda::par
}  // namespace thrust

// The polyfill's old names, for a rocThrust that follows Thrust 3 in dropping them.
#include <thrust/version.h>
#if THRUST_VERSION >= 300000
#include "../../polyfill/names/cccl/thrust.cuh"
namespace thrust {
using namespace ::cudacompat::old_thrust;
}
#endif

#endif
