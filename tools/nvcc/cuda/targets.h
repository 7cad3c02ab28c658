/* Which architectures nvcc is asked for. */
#ifndef CC_NVCC_CUDA_TARGETS_H
#define CC_NVCC_CUDA_TARGETS_H

#include "../command_line.h"

typedef struct cc_targets {
  cc_list flags;            /* in place of the command line's */
  bool lose_unsynchronised; /* whether the source had __shfl and its kin, and now lacks them */
} cc_targets;

/* Applies CUDACOMPAT_GPU, or else raises what the toolkit dropped and says so. `supported` is what
 * nvcc --list-gpu-code prints. */
cc_targets cc_choose_targets(const cc_command_line *line, cc_list supported);

#endif
