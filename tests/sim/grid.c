/* The order of a launch's blocks. */
#include "grid.h"

#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t launching = PTHREAD_MUTEX_INITIALIZER;
static uint64_t random_state;

sim_view sim_now;
sim_grid sim_running;

void sim_seed(uint64_t seed) { random_state = seed; }

__attribute__((constructor)) static void seed_from_environment(void) {
  const char *seed = getenv("CUDACOMPAT_SIM_SEED");
  if (seed) sim_seed(strtoull(seed, NULL, 0));
}

/* The upper half of Knuth's MMIX generator. */
uint32_t sim_random(void) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(random_state >> 32);
}

/* A step that visits each of `count` places once. */
static uint64_t random_coprime(uint64_t count) {
  for (;;) {
    const uint64_t step = sim_random() % count + 1;
    uint64_t a = step;
    uint64_t b = count;
    while (b) {
      const uint64_t rest = a % b;
      a = b;
      b = rest;
    }
    if (a == 1) return step;
  }
}

/* Runs `count` blocks on one multiprocessor, each `step` after the last. */
static void run_blocks(const sim_launch *launch, unsigned multiprocessor, uint64_t count,
                       uint64_t first, uint64_t step) {
  void *shared = NULL; /* of the exact size, for AddressSanitizer to guard */
  if (posix_memalign(&shared, 16, launch->shared_bytes))
    errx(EXIT_FAILURE, "HIP simulator: no memory for a block");
  sim_now = (sim_view){.block_size = launch->block,
                       .grid_size = launch->grid,
                       .multiprocessor = multiprocessor,
                       .dynamic_shared = shared};
  sim_place_threads();
  const uint64_t blocks = sim_volume(launch->grid);
  uint64_t block = first % blocks;
  for (uint64_t i = 0; i < count && !sim_running.is_deadlocked; i++) {
    sim_now.block = sim_position(block, launch->grid);
    memset(shared, SIM_GARBAGE, launch->shared_bytes);
    sim_run_block();
    block = (block + step) % blocks;
  }
  free(shared);
}

static void run_in_turn(const sim_launch *launch) {
  const uint64_t blocks = sim_volume(launch->grid);
  const uint64_t step = random_coprime(blocks);
  run_blocks(launch, 0, blocks, sim_random() + step, step);
}

/* A block of a cooperative launch. Its host thread gives it static shared memory of its own, and
 * only the one whose turn it is runs. */
typedef struct resident {
  const sim_launch *launch; /* NULL once it has ended */
  pthread_t thread;
  sem_t turn;
} resident;

static resident residents[SIM_MULTIPROCESSORS];
static unsigned resident_count; /* that have not ended */

static void pass_turn(void) {
  resident *next = NULL;
  while (!next || !next->launch) next = &residents[sim_random() % SIM_MULTIPROCESSORS];
  sem_post(&next->turn);
}

static void await_turn(resident *self) {
  while (sem_wait(&self->turn) != 0 && errno == EINTR) continue;
}

void sim_yield_block(void) {
  if (resident_count < 2 || sim_random() % 4) return;
  const sim_view own = sim_now;
  pass_turn();
  await_turn(&residents[own.multiprocessor]);
  sim_now = own;
}

static void *run_resident(void *argument) {
  resident *self = argument;
  const unsigned index = (unsigned)(self - residents);
  await_turn(self);
  run_blocks(self->launch, index, 1, index, 0);
  self->launch = NULL;
  if (--resident_count) pass_turn();
  return NULL;
}

static void run_together(const sim_launch *launch) {
  const unsigned blocks = resident_count = (unsigned)sim_volume(launch->grid);
  for (resident *r = residents; r < residents + blocks; r++) {
    r->launch = launch;
    if (sem_init(&r->turn, 0, 0) || pthread_create(&r->thread, NULL, run_resident, r))
      errx(EXIT_FAILURE, "HIP simulator: no host thread for a block");
  }
  pass_turn();
  for (unsigned i = 0; i < blocks; i++) pthread_join(residents[i].thread, NULL);
  for (unsigned i = 0; i < blocks; i++) sem_destroy(&residents[i].turn);
}

hipError_t sim_run(const sim_launch *launch) {
  if (launch->is_cooperative && sim_volume(launch->grid) > SIM_MULTIPROCESSORS)
    return hipErrorCooperativeLaunchTooLarge;
  pthread_mutex_lock(&launching);
  sim_running = (sim_grid){.kernel = launch->kernel, .arguments = launch->arguments};
  (launch->is_cooperative ? run_together : run_in_turn)(launch);
  const bool is_deadlocked = sim_running.is_deadlocked;
  pthread_mutex_unlock(&launching);
  return is_deadlocked ? hipErrorLaunchFailure : hipSuccess;
}
