/* Start-up, and finding out about the GPUs. Every function is thread-safe. */
#ifndef CUDACOMPAT_DEVICE_H
#define CUDACOMPAT_DEVICE_H

#include <stdint.h>

#include "api.h"
#include "status.h"

/** Checks that there is a driver and a GPU, then starts the current device's context and loads the
 * kernels into it. Optional, but loading waits for the context's queued work, and otherwise a first
 * launcher call takes that wait. Calls that succeed are counted. */
CUDACOMPAT_API cudacompat_status cudacompat_init(void);

/** Undoes one cudacompat_init(). The last one, or one without any, releases the library's scratch
 * memory and forgets a registered allocator; it may wait for queued work. It never resets a
 * context: your memory, streams and graphs stay valid, and the library can be used again. */
CUDACOMPAT_API cudacompat_status cudacompat_shutdown(void);

/** The number of GPUs. With none, `*count` is 0 and the status says why. */
CUDACOMPAT_API cudacompat_status cudacompat_device_count(int *count);

/** Get and set this thread's current device, which is the same as the runtime's. */
CUDACOMPAT_API cudacompat_status cudacompat_get_device(int *device);
CUDACOMPAT_API cudacompat_status cudacompat_set_device(int device);

/** One GPU. Versions are encoded as by CUDACOMPAT_VERSION_ENCODE. */
typedef struct cudacompat_device_info {
  char name[256];  /**< such as "NVIDIA H100 80GB HBM3" */
  char uuid[48];   /**< "GPU-" and then as nvidia-smi or rocminfo has it */
  char pci_id[32]; /**< domain:bus:device.function, in lower case */
  char arch[32];   /**< such as "sm_90" or "gfx90a" */

  int64_t total_memory;   /**< bytes */
  int64_t free_memory;    /**< bytes; -1 if the device is full, or another process has it alone */
  int64_t l2_cache;       /**< bytes */
  int64_t peak_bandwidth; /**< bytes a second, from the memory's clock and bus width */

  int multiprocessors;
  int warp_size;
  int max_threads_per_block;
  int max_threads_per_multiprocessor;
  int registers_per_block;       /**< of 32 bits */
  int shared_per_block;          /**< bytes that any kernel may use */
  int shared_per_block_optin;    /**< bytes that a kernel may ask for */
  int shared_per_multiprocessor; /**< bytes */

  int clock_khz;
  int memory_clock_khz;
  int memory_bus_bits;

  int managed_memory;            /**< 1 if it can allocate managed memory */
  int concurrent_managed_access; /**< 1 if it takes advice and prefetches */
  int clusters;                  /**< 1 if it can launch thread-block clusters */

  int driver_version;  /**< the newest CUDA or HIP that the driver supports */
  int runtime_version; /**< of CUDA or HIP */
  int cub_version;     /**< that the library was built with; 0 under HIP */

  int reserved[31]; /**< zero; room to grow */
} cudacompat_device_info;

/** Describes a device. To learn the free memory it starts that device's context. */
CUDACOMPAT_API cudacompat_status cudacompat_get_device_info(int device,
                                                            cudacompat_device_info *info);

/** How the library was built. It owns this, and may add fields at the end. */
typedef struct cudacompat_build_info {
  int version; /**< the library's CUDACOMPAT_VERSION, which may be newer than the header's */
  const char *backend; /**< "cuda", "hip" or "sim" */
  const char *targets; /**< the architectures that have kernels, such as "sm_80 sm_90" */
  int toolkit_version; /**< of CUDA or HIP */
  int cub_version;     /**< 0 under HIP */
} cudacompat_build_info;

/** Never NULL. Needs no GPU. */
CUDACOMPAT_API const cudacompat_build_info *cudacompat_get_build_info(void);

#endif
