/* What the simulator's host API shares between its files. */
#ifndef SIM_RUNTIME_H
#define SIM_RUNTIME_H

#include <stdbool.h>

#include "controls.h"

#define SIM_MEMORY_BYTES ((size_t)2 << 30)

/* Returns `error`, and keeps it for hipGetLastError: from HIP 7 only if it is a failure. */
hipError_t sim_result(hipError_t error);

/* A copy, or without `from` a fill. */
typedef struct sim_transfer {
  void *to;
  const void *from;
  int value;
  size_t bytes;
} sim_transfer;

/* Does it at once, unless the stream is being captured. */
hipError_t sim_enqueue(hipStream_t stream, sim_transfer transfer);
bool sim_is_capturing(hipStream_t stream);

#endif
