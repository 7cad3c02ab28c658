/* The benchmark's own kernels. Each function queues work on `stream`, and ends the process if it
 * cannot. */
#ifndef BENCH_KERNELS_H
#define BENCH_KERNELS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "launchers/call.h"

/* The floor: a bare kernel that reads and writes so many bytes, rounded up to 16, with `words`
 * (1 or 4) accesses of 16 bytes in each thread. Both arrays are aligned to 16. */
void launch_floor(int words, const void *in, size_t read_bytes, void *out, size_t written_bytes,
                  cudacompat_stream stream);

/* A tiny kernel. Unless `stamp` is NULL, it writes the GPU's clock there, in nanoseconds. */
void launch_spacer(uint64_t *stamp, cudacompat_stream stream);

/* Random elements from `low` to `high`. */
void fill_random(cudacompat_dtype dtype, void *array, size_t count, float low, float high,
                 cudacompat_stream stream);

/* Random bytes, of which one in eight is 0 and the others are 1. */
void fill_flags(void *array, size_t count, cudacompat_stream stream);

#ifdef __cplusplus
}
#endif

#endif
