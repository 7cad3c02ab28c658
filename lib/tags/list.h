/* A list of GPUs to build for, as --with-gpu takes it. For the tools; the library has no use for
 * it. */
#ifndef CC_TAGS_LIST_H
#define CC_TAGS_LIST_H

#include "cudacompat/tags.h"

enum { CC_MOST_TARGETS = 128 };

typedef struct cc_gpu_list {
  char targets[CC_MOST_TARGETS][40]; /* "sm_90", "compute_90", "gfx90a": oldest first, each once */
  int count;
  /* The PTX to add for GPUs newer than all of these. Empty if the list has it, or says NN-real. */
  char newest_ptx[32];
} cc_gpu_list;

/* `text` has names and architectures between commas, semicolons or spaces. An architecture is left
 * for the compiler to judge, since it may be newer than the table. A GPU that is not `vendor`'s
 * gives CUDACOMPAT_ERROR_UNSUPPORTED. */
cudacompat_status cc_read_gpu_list(const char *text, cudacompat_vendor vendor, cc_gpu_list *list);

#endif
