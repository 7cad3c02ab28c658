/* The tag table. The files in tags/ need only status.c, so that configure can build and run them.
 */
#ifndef CC_TAGS_H
#define CC_TAGS_H

#include "cudacompat/tags.h"
#include "device_limits.h"

typedef struct cc_product {
  const char *name;
  const cudacompat_arch *arch;
} cc_product;

/* cudacompat_tag_count() of them. */
extern const cc_product cc_products[];

size_t cc_arch_count(void);

/* The limits of a GPU of the architecture at `index`. Returns the architecture's name. */
const char *cc_arch_limits(size_t index, int multiprocessors, cc_limits *limits);

/* What a way of writing an NVIDIA architecture asks the compiler for. */
typedef enum cc_code {
  CC_CODE_UNSTATED, /* sm_90, 9.0 */
  CC_CODE_MACHINE,  /* 90-real */
  CC_CODE_BOTH,     /* 9.0+PTX, and CMake's plain 90 */
  CC_CODE_PTX       /* compute_90, 90-virtual */
} cc_code;

typedef struct cc_written_arch {
  cudacompat_vendor vendor;
  char name[8];    /* "sm_90", "gfx90a" */
  char suffix[28]; /* "a", ":xnack-" */
  cc_code code;
} cc_written_arch;

/* Whether `text` is one of the ways to write an architecture, be it in the table or not. */
bool cc_parse_arch(const char *text, cc_written_arch *arch);

#endif
