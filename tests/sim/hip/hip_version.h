/* The simulator follows the oldest HIP release that the library supports, unless told otherwise. */
#ifndef SIM_HIP_VERSION_H
#define SIM_HIP_VERSION_H

#ifndef HIP_VERSION_MAJOR
#define HIP_VERSION_MAJOR 5
#endif
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

#endif
