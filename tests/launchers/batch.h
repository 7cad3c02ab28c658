/* Many problems, tried on all the host's cores. */
#ifndef TESTS_BATCH_H
#define TESTS_BATCH_H

#include "elements.h"
#include "problems.h"

typedef struct batch {
  problem *problems;
  int count, capacity;
} batch;

typedef enum coverage {
  ONE_CONFIG,  /* the planner's choice, and one other kind that the problem's seed picks */
  EVERY_CONFIG /* the planner's choice, and one config of each kind */
} coverage;

void batch_add(batch *b, problem p);

/* Adds a problem that is given as text. */
void batch_add_text(batch *b, const char *text);

/* Tries the problems, empties the batch, and fails the running test if any of them fails. */
void batch_check(batch *b, coverage configs);

/* The number in an environment variable, such as CUDACOMPAT_TEST_SEED. */
int64_t test_setting(const char *name, int64_t otherwise);

/* Calls `work(context, i)` on `count` threads at once, for each i below `count`. */
void run_on_threads(int count, void (*work)(void *context, int index), void *context);

#endif
