/* What the planner needs to know about a GPU, or the part of one that a context has. */
#ifndef CC_DEVICE_LIMITS_H
#define CC_DEVICE_LIMITS_H

#include <stdbool.h>

#include "cudacompat/status.h"

typedef struct cc_limits {
  int multiprocessors;
  int warp_size;
  int max_threads;               /* in a block */
  int shared_per_block;          /* bytes, with the opt-in */
  int shared_per_multiprocessor; /* bytes */
  int max_cluster;               /* blocks; 1 without clusters */
  bool dependent_launch;         /* a kernel may start while the one before it ends */
  bool cooperative_launch;       /* a block on each multiprocessor can be promised to run at once */
  int architecture;              /* 90 for sm_90, and 0x90a for gfx90a */
} cc_limits;

#endif
