/* CUDACOMPAT_GPU. */
#ifndef CC_NVCC_GPUS_H
#define CC_NVCC_GPUS_H

#include "cudacompat/tags.h"
#include "words.h"

/* The targets that it names, such as sm_90 and gfx942, with the PTX for later GPUs (compute_90); or
 * one of the words "native", "all" and "all-major"; or nothing if it is unset. */
cc_list cc_chosen_gpus(cudacompat_vendor vendor);

#endif
