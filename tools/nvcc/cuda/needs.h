/* What one source file needs that would harm others, read from its preprocessed text. */
#ifndef CC_NVCC_CUDA_NEEDS_H
#define CC_NVCC_CUDA_NEEDS_H

#include "../words.h"

enum {
  CC_NEEDS_CXX17 = 1 << 0,              /* it includes CCCL 3 in an older dialect */
  CC_NEEDS_TEXTURE_REFERENCES = 1 << 1, /* which take the names `texture` and `surface` */
  CC_FILLS_DEVICE_PROP = 1 << 2,        /* so the restored fields that it reads need no warning */
};

/* `command` is nvcc with the flags that the file will get, but for the phase and the outputs. */
unsigned cc_needs_of(cc_list command, const char *path);

#endif
