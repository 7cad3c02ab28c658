/* What scheduler.c, which runs a block's threads, and grid.c, which runs the blocks, share. */
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include "scheduler.h"

typedef struct sim_grid {
  sim_kernel *kernel;
  void **arguments;
  unsigned idle_sleeps; /* since any thread last ended or met others */
  bool is_deadlocked;
} sim_grid;

extern sim_grid sim_running;

/* Once in each launch, for the multiprocessor that sim_now names. */
void sim_place_threads(void);

/* Runs the block that sim_now names, until its threads end or the grid is deadlocked. */
void sim_run_block(void);

/* Perhaps lets the other blocks of a cooperative launch run. */
void sim_yield_block(void);

uint32_t sim_random(void);

static inline uint64_t sim_volume(dim3 size) { return (uint64_t)size.x * size.y * size.z; }

static inline dim3 sim_position(uint64_t index, dim3 size) {
  return (dim3){(uint32_t)(index % size.x), (uint32_t)(index / size.x % size.y),
                (uint32_t)(index / size.x / size.y)};
}

#endif
