/* Put before a file with -include, it fails the build if the compiler finds another HIP than
 * EXPECTED_HIP (602 for 6.2), as it does where a distribution's is on the default path. */
#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR != EXPECTED_HIP
#error "these are the headers of another HIP release"
#endif

/* So that a file which forgets to include the header still fails. */
#undef HIP_VERSION_H
#undef HIP_VERSION
#undef HIP_VERSION_MAJOR
#undef HIP_VERSION_MINOR
#undef HIP_VERSION_PATCH
