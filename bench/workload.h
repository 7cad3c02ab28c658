/* A problem with random data in device memory, in enough copies to defeat the cache. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "launchers/describe.h"
#include "problems.h"

enum { MAX_COPIES = 64 };

typedef struct workload {
  problem problem;
  cudacompat_stream stream;
  int copies;
  cc_call calls[MAX_COPIES];
  char *inputs[MAX_COPIES], *outputs[MAX_COPIES]; /* aligned starts of each copy, for the floor */
  size_t read_bytes, written_bytes;               /* that a call must move */
  void *workspace;
  size_t workspace_bytes;
  void *offsets; /* of ragged rows: the host's copy */
} workload;

/* All workloads share one arena: a new one replaces the last. */
void workload_create(workload *w, const problem *p, cudacompat_stream stream);

/* Replaces the offsets that the problem's spread gave. */
void workload_set_offsets(const workload *w, const void *offsets);

/* The call on one of the copies, which repeat, with the workspace. */
cc_call workload_call(const workload *w, int index, bool with_workspace);

/* Poisons the first copy's output. */
void workload_reset(const workload *w);

/* Checks some rows of the first copy's output, and prints what is wrong with them. */
bool workload_is_right(const workload *w, const char *who);

#endif
