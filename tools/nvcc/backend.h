/* A backend turns nvcc's command line into the commands of a real compiler. */
#ifndef CC_NVCC_BACKEND_H
#define CC_NVCC_BACKEND_H

#include "command_line.h"

typedef struct cc_backend {
  const char *name;   /* as in CUDACOMPAT_BACKEND */
  const char *advice; /* for when there is no compiler */
  /* The compiler's path, or NULL. */
  const char *(*find_compiler)(void);
  /* Ends in cc_finish(). */
  void (*compile)(const char *compiler, const cc_command_line *line);
} cc_backend;

extern const cc_backend cc_cuda_backend, cc_hip_backend;

#endif
