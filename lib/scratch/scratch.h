/* Device memory that one launcher call borrows: from the registered allocator, or else a block. */
#ifndef CC_SCRATCH_H
#define CC_SCRATCH_H

#include "runtime/context.h"

typedef struct cc_scratch {
  void *memory; /* aligned to 256 */
  size_t bytes;
  struct cc_block *block; /* NULL if the registered allocator gave the memory */
  struct cc_graph *graph; /* that owns the block, under capture */
} cc_scratch;

/* Gives `bytes` (not 0) for work that is queued on the target from now on. It never synchronises,
 * and is safe under stream capture. */
cudacompat_status cc_scratch_acquire(const cc_target *target, size_t bytes, cc_scratch *scratch);

/* Gives the memory back once the work queued so far has run. Every successful acquire needs this,
 * from the same thread, even if the launch failed. */
cudacompat_status cc_scratch_release(const cc_target *target, const cc_scratch *scratch);

/* Frees every block that no graph owns, and forgets a registered allocator. */
cudacompat_status cc_scratch_shutdown(void);

#endif
