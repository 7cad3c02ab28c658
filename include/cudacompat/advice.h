/* Advice on managed memory, the same on CUDA 12, CUDA 13 and HIP. It changes where pages live, and
 * (but for coarse grain) never a result.
 *
 * A range must lie within one managed allocation, from cudacompat_malloc() or from the runtime.
 * Other memory gives CUDACOMPAT_ERROR_NOT_MANAGED, a range that is empty or too long
 * CUDACOMPAT_ERROR_BAD_RANGE, and a device without concurrent managed access
 * CUDACOMPAT_ERROR_UNSUPPORTED. The driver rounds a range out to whole pages. */
#ifndef CUDACOMPAT_ADVICE_H
#define CUDACOMPAT_ADVICE_H

#include <stddef.h>
#include <stdint.h>

#include "api.h"
#include "status.h"

/** Locations other than a device's number. */
enum { CUDACOMPAT_HOST = -1, CUDACOMPAT_NOWHERE = -2 };

/** Only the values that end in _DEVICE use the `device` argument. A range has one preferred
 * location, which either of its two UNSET values clears. */
typedef enum cudacompat_advice {
  CUDACOMPAT_ADVISE_SET_READ_MOSTLY = 0, /**< each reader gets a copy */
  CUDACOMPAT_ADVISE_UNSET_READ_MOSTLY = 1,
  CUDACOMPAT_ADVISE_SET_PREFERRED_DEVICE = 2, /**< pages stay on the device */
  CUDACOMPAT_ADVISE_UNSET_PREFERRED_DEVICE = 3,
  CUDACOMPAT_ADVISE_SET_PREFERRED_HOST = 4, /**< pages stay on the host */
  CUDACOMPAT_ADVISE_UNSET_PREFERRED_HOST = 5,
  CUDACOMPAT_ADVISE_SET_ACCESSED_BY_DEVICE = 6, /**< pages stay mapped on the device */
  CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_DEVICE = 7,
  CUDACOMPAT_ADVISE_SET_ACCESSED_BY_HOST = 8, /**< pages stay mapped on the host */
  CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_HOST = 9,
  CUDACOMPAT_ADVISE_SET_COARSE_GRAIN = 10, /**< HIP only: coherent between kernels, not in them */
  CUDACOMPAT_ADVISE_UNSET_COARSE_GRAIN = 11,
  CUDACOMPAT_ADVISE_RESET = 12 /**< unsets all of the above, for every device */
} cudacompat_advice;

/** The advice that holds for every page of a range. */
typedef struct cudacompat_advice_info {
  int read_mostly;              /**< 0 or 1 */
  int preferred_location;       /**< a device, CUDACOMPAT_HOST or CUDACOMPAT_NOWHERE */
  uint64_t accessed_by_devices; /**< bit n stands for device n */
  int accessed_by_host;         /**< 0 or 1; always 0 on HIP, whose host needs no such advice */
  int coarse_grain;             /**< 0 or 1; always 0 on CUDA */
  int last_prefetch_location;   /**< a device, CUDACOMPAT_HOST or CUDACOMPAT_NOWHERE */
  int reserved[9];              /**< zero; room to grow */
} cudacompat_advice_info;

/** Gives or withdraws advice. */
CUDACOMPAT_API cudacompat_status cudacompat_mem_advise(const void *memory, size_t bytes,
                                                       cudacompat_advice advice, int device);

/** Queues moving the range to `location`: a device, or CUDACOMPAT_HOST. */
CUDACOMPAT_API cudacompat_status cudacompat_mem_prefetch(const void *memory, size_t bytes,
                                                         int location, cudacompat_stream stream);

/** Reads the advice back from the driver. */
CUDACOMPAT_API cudacompat_status cudacompat_mem_get_advice(const void *memory, size_t bytes,
                                                           cudacompat_advice_info *info);

#if CUDACOMPAT_PER_THREAD_STREAM
#include "detail/per_thread.h"
#endif

#endif
