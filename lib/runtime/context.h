/* What the library remembers of each context. A call works in the context of its stream. */
#ifndef CC_CONTEXT_H
#define CC_CONTEXT_H

#include <stdatomic.h>

#include "runtime.h"

enum { CC_MAX_KERNELS = 1664 };

typedef struct cc_context {
  int device;
  cc_limits limits;
  bool reaches_host_memory;                  /* that is neither pinned nor managed */
  cc_gpu_context memory_owner;               /* green contexts share their primary's scratch */
  _Atomic(void *) functions[CC_MAX_KERNELS]; /* the kernels that have been loaded */
} cc_context;

/* Where a call's work goes. */
typedef struct cc_target {
  cc_gpu_stream stream;
  cc_context *context;
  cc_gpu_context_handle previous;
  bool has_switched;
} cc_target;

/* Makes the stream's context current, until cc_leave_context(). After the first call in a context
 * it takes no lock. Safe under stream capture. */
cudacompat_status cc_enter_context(cc_gpu_stream stream, cc_target *target);
void cc_leave_context(const cc_target *target);

#endif
