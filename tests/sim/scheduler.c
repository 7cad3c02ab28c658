/* The order of a block's threads. */
#include <stdio.h>
#include <string.h>

#include "fiber.h"
#include "grid.h"

enum { MAX_WARPS = SIM_MAX_THREADS / SIM_LANES, MOST_IDLE_SLEEPS = 10000 };

typedef struct thread {
  dim3 index;
  unsigned source_lane;
  uint64_t offered, received;
  sim_fiber *fiber; /* NULL unless it has started and not returned */
} thread;

/* Lane masks. A lane that has returned is in none. */
typedef struct warp {
  uint64_t ready, voting, shuffling, at_barrier;
} warp;

typedef struct multiprocessor {
  /* A thread takes a fiber when it starts, so threads that never wait all share one. */
  sim_fiber host, fibers[SIM_MAX_THREADS], *idle_fibers[SIM_MAX_THREADS];
  unsigned fiber_count, idle_count;

  thread threads[SIM_MAX_THREADS];
  warp warps[MAX_WARPS];
  unsigned warp_count, running_warp;
  uint64_t ready_warps;
} multiprocessor;

static multiprocessor *here(void) {
  static multiprocessor all[SIM_MULTIPROCESSORS];
  return &all[sim_now.multiprocessor];
}

static uint64_t bit(unsigned index) { return (uint64_t)1 << index; }
static unsigned lowest(uint64_t mask) { return (unsigned)__builtin_ctzll(mask); }

static unsigned random_member(uint64_t mask, unsigned width) {
  const uint64_t upper = mask & -bit((unsigned)((uint64_t)sim_random() * width >> 32));
  return lowest(upper ? upper : mask);
}

static warp *running_warp(void) { return &here()->warps[here()->running_warp]; }

static thread *lane_of_running_warp(unsigned lane) {
  return &here()->threads[here()->running_warp * SIM_LANES + lane];
}

/* Begins the report; the caller says what the lane waits for. */
static void report_deadlock(unsigned lane) {
  (void)fprintf(stderr, "HIP simulator: deadlock in block (%u, %u, %u), warp %u: lane %u waits ",
                sim_now.block.x, sim_now.block.y, sim_now.block.z, here()->running_warp, lane);
  sim_running.is_deadlocked = true;
}

static void finish_vote(warp *w) {
  uint64_t votes = 0;
  for (uint64_t m = w->voting; m; m &= m - 1) {
    votes |= lane_of_running_warp(lowest(m))->offered << lowest(m);
  }
  for (uint64_t m = w->voting; m; m &= m - 1) lane_of_running_warp(lowest(m))->received = votes;
  w->ready = w->voting;
  w->voting = 0;
}

static void finish_shuffle(warp *w) {
  for (uint64_t m = w->shuffling; m && !sim_running.is_deadlocked; m &= m - 1) {
    thread *t = lane_of_running_warp(lowest(m));
    const uint64_t source = bit(t->source_lane);
    if (w->shuffling & source) {
      t->received = lane_of_running_warp(t->source_lane)->offered;
    } else if ((w->at_barrier | w->voting) & source) {
      report_deadlock(lowest(m));
      (void)fprintf(stderr, "in a shuffle for lane %u, which waits in %s\n", t->source_lane,
                    w->voting & source ? "a vote" : "__syncthreads");
    } else {
      memset(&t->received, SIM_GARBAGE, sizeof t->received);
    }
  }
  w->ready = w->shuffling;
  w->shuffling = 0;
}

static void open_barrier(multiprocessor *m) {
  for (unsigned i = 0; i < m->warp_count; i++) {
    m->warps[i] = (warp){.ready = m->warps[i].at_barrier};
    if (m->warps[i].ready) m->ready_warps |= bit(i);
  }
}

static void pick_warp(multiprocessor *m) {
  m->running_warp = random_member(m->ready_warps, m->warp_count);
}

/* Makes the next thread the running one. NULL when the block has ended. */
static thread *schedule(void) {
  multiprocessor *m = here();
  warp *w = running_warp();
  if (!w->ready && w->shuffling) finish_shuffle(w);
  if (!w->ready && w->voting) finish_vote(w);
  if (sim_running.is_deadlocked) return NULL;
  if (!w->ready) {
    m->ready_warps &= ~bit(m->running_warp);
    if (!m->ready_warps) open_barrier(m);
    if (!m->ready_warps) return NULL;
    pick_warp(m);
  }
  sim_now.lane = random_member(running_warp()->ready, SIM_LANES);
  thread *next = lane_of_running_warp(sim_now.lane);
  sim_now.thread = next->index;
  return next;
}

static void run_threads(void);

static sim_fiber *fiber_for(thread *t) {
  multiprocessor *m = here();
  if (!t) return &m->host;
  if (t->fiber) return t->fiber;
  if (!m->idle_count) {
    sim_fiber_create(&m->fibers[m->fiber_count], run_threads);
    m->idle_fibers[m->idle_count++] = &m->fibers[m->fiber_count++];
  }
  return t->fiber = m->idle_fibers[--m->idle_count];
}

static void run_next(sim_fiber *self) {
  sim_fiber *next = fiber_for(schedule());
  if (next != self) sim_fiber_switch(self, next);
}

/* Takes the running thread out of those that are ready. */
static thread *stop_running(void) {
  sim_running.idle_sleeps = 0;
  running_warp()->ready &= ~bit(sim_now.lane);
  return lane_of_running_warp(sim_now.lane);
}

static void run_threads(void) {
  for (;;) {
    sim_running.kernel(sim_running.arguments);
    thread *ended = stop_running();
    sim_fiber *self = ended->fiber;
    ended->fiber = NULL;
    here()->idle_fibers[here()->idle_count++] = self;
    run_next(self);
  }
}

static uint64_t wait_in(uint64_t *waiting, uint64_t offered) {
  thread *self = stop_running();
  self->offered = offered;
  *waiting |= bit(sim_now.lane);
  run_next(self->fiber);
  return self->received;
}

void sim_barrier(void) { wait_in(&running_warp()->at_barrier, 0); }

uint64_t sim_ballot(int predicate) { return wait_in(&running_warp()->voting, predicate != 0); }

uint64_t sim_shuffle(uint64_t value, unsigned source_lane) {
  lane_of_running_warp(sim_now.lane)->source_lane = source_lane % SIM_LANES;
  return wait_in(&running_warp()->shuffling, value);
}

static void let_others_run(void) {
  sim_yield_block();
  sim_fiber *self = lane_of_running_warp(sim_now.lane)->fiber;
  pick_warp(here());
  run_next(self);
}

void sim_yield(void) {
  if (sim_random() % 4 == 0) let_others_run();
}

void sim_sleep(void) {
  if (++sim_running.idle_sleeps == MOST_IDLE_SLEEPS) {
    report_deadlock(sim_now.lane);
    (void)fputs("for what no running thread does\n", stderr);
  }
  let_others_run();
}

void sim_place_threads(void) {
  for (uint64_t i = 0; i < sim_volume(sim_now.block_size); i++) {
    here()->threads[i] = (thread){.index = sim_position(i, sim_now.block_size)};
  }
}

void sim_run_block(void) {
  multiprocessor *m = here();
  const unsigned thread_count = (unsigned)sim_volume(sim_now.block_size);
  m->warp_count = (thread_count + SIM_LANES - 1) / SIM_LANES;
  for (unsigned i = 0; i < m->warp_count; i++) {
    const unsigned left = thread_count - i * SIM_LANES;
    m->warps[i] = (warp){.ready = UINT64_MAX >> (64 - (left < SIM_LANES ? left : SIM_LANES))};
  }
  m->ready_warps = bit(m->warp_count) - 1;
  pick_warp(m);
  run_next(&m->host);
  if (!sim_running.is_deadlocked) return;
  while (m->fiber_count) sim_fiber_destroy(&m->fibers[--m->fiber_count]);
  m->idle_count = 0;
}
