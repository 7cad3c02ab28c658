/* Runs a grid on the CPU: what hipLaunchKernel and the device intrinsics are built on.
 *
 * Blocks run one at a time, in a seeded order, but those of a cooperative launch take turns. Within
 * a block one warp, picked at random, runs as far as it can, so that a missing barrier meets the
 * widest skew. Lanes do not run in step. */
#ifndef SIM_SCHEDULER_H
#define SIM_SCHEDULER_H

#include <stdbool.h>

#include "hip/hip_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
  SIM_LANES = __AMDGCN_WAVEFRONT_SIZE,
  SIM_MULTIPROCESSORS = 4, /* each holds one block */
  SIM_MAX_THREADS = 1024,
  SIM_SHARED_BYTES = 64 * 1024,
  SIM_GARBAGE = 0x7B /* fills new memory: a huge finite number in every type */
};

/* What the running thread sees. */
typedef struct sim_view {
  dim3 thread, block, block_size, grid_size;
  unsigned lane, multiprocessor;
  void *dynamic_shared;
} sim_view;

extern sim_view sim_now;

typedef void sim_kernel(void **arguments);

typedef struct sim_launch {
  sim_kernel *kernel;
  void **arguments;
  dim3 grid, block;
  size_t shared_bytes;
  bool is_cooperative;
} sim_launch;

/* Launches from several host threads take turns. Returns hipErrorLaunchFailure after a deadlock,
 * which it describes on stderr. */
hipError_t sim_run(const sim_launch *launch);

/* Restarts the order of threads and blocks. The first seed is $CUDACOMPAT_SIM_SEED, or 0. */
void sim_seed(uint64_t seed);

/* Waits for the threads of the block that have not returned. */
void sim_barrier(void);

/* A warp operation joins the lanes that have neither returned nor stopped at the barrier. */
uint64_t sim_ballot(int predicate);
uint64_t sim_shuffle(uint64_t value, unsigned source_lane);

/* Lets other threads run, so that atomics contend. */
void sim_yield(void);

/* The same in a loop that waits. It is a deadlock if no thread gets any further. */
void sim_sleep(void);

#ifdef __cplusplus
}
#endif

#endif
