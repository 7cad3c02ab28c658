/* How long GPU work takes. Times are in microseconds for one call.
 *
 * A graph of 16 to 64 calls rotates over the workload's copies. A tiny kernel stands between calls,
 * so that none overlaps the next, and its time is taken off. The result is the median replay. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "workload.h"

enum { REPLAYS = 9 };

/* The library under a config (NULL: through the public API), and CUB. Both check their result, and
 * give NaN, with a message, if it is wrong. */
double time_library(const workload *w, const cc_config *forced, bool with_workspace, int replays);
double time_cub(const workload *w);

/* The faster of the two bare kernels that read the workload's bytes and write `written_bytes`. */
double time_floor(const workload *w, size_t written_bytes, int replays);

/* Any other work: `launch(context, i)` queues the i-th call, which should take copy i % `copies`.
 */
double time_calls(void (*launch)(const void *context, int index), const void *context, int copies,
                  cudacompat_stream stream, int replays);

/* What the floor writes: the output if it has the input's shape. A reduction's floor only reads. */
size_t floor_written_bytes(const workload *w);

/* A cheaper method for many configs, which checks nothing: the spacers read the GPU's clock, so
 * that one graph times dozens of configs, with `calls` calls each. NaN marks a config that is
 * refused. */
void time_configs_roughly(const workload *w, const cc_config *configs, int count, int calls,
                          int replays, double *times);

/* The lower median. It reorders the values. */
double median(double *values, int count);

#endif
