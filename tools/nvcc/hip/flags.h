/* nvcc's settings, as clang and the host compiler say them. */
#ifndef CC_NVCC_HIP_FLAGS_H
#define CC_NVCC_HIP_FLAGS_H

#include "../command_line.h"

typedef struct cc_hip_flags {
  cc_list source;      /* for every source file: macros, folders and warnings */
  cc_list host;        /* for C and C++ files */
  cc_list device;      /* for CUDA files */
  cc_list link;        /* but for libraries, whose place among the inputs matters */
  cc_list folders;     /* those of -I */
  const char *dialect; /* a -std flag, or NULL */
  bool optimises_host;
  bool relocatable; /* device code is linked in a step of its own */
} cc_hip_flags;

/* Ends the program at an option that cannot be honoured. */
cc_hip_flags cc_translate_flags(const cc_command_line *line);

/* What stands for -l`name` on AMD, or NULL if nothing does. */
const char *cc_translate_library(const char *name);

_Noreturn void cc_refuse(const cc_option *option, const char *reason);

#endif
