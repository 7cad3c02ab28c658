/* Borrowing scratch as a launcher does. */
#ifndef CC_TESTS_DEVICE_BORROWING_H
#define CC_TESTS_DEVICE_BORROWING_H

#include "assertions.h"
#include "scratch/blocks.h"
#include "scratch/scratch.h"

enum { SCRATCH_CASES = 2, LARGE_SCRATCH = CC_STREAM_BLOCK_BYTES + 1 };

/* Starts afresh. Returns a size whose block may be bound to its stream, or one whose may not. */
static inline size_t begin_scratch_case(int row) {
  ASSERT_OK(cudacompat_shutdown());
  return row ? LARGE_SCRATCH : 1000;
}

typedef struct loan {
  cc_target target;
  cc_scratch scratch;
} loan;

static inline cudacompat_status try_to_borrow(size_t bytes, cudacompat_stream stream, loan *taken) {
  CC_TRY(cc_enter_context(stream, &taken->target));
  const cudacompat_status status = cc_scratch_acquire(&taken->target, bytes, &taken->scratch);
  if (status != CUDACOMPAT_OK) cc_leave_context(&taken->target);
  return status;
}

static inline cudacompat_status try_to_repay(const loan *taken) {
  const cudacompat_status status = cc_scratch_release(&taken->target, &taken->scratch);
  cc_leave_context(&taken->target);
  return status;
}

static inline loan borrow(size_t bytes, cudacompat_stream stream) {
  loan taken;
  ASSERT_OK(try_to_borrow(bytes, stream, &taken));
  return taken;
}

static inline void repay(const loan *taken) { ASSERT_OK(try_to_repay(taken)); }

/* Queues one write to scratch, and returns where that was. */
static inline void *borrow_briefly(size_t bytes, cudacompat_stream stream) {
  const loan taken = borrow(bytes, stream);
  ASSERT_OK(cudacompat_fill(taken.scratch.memory, 0, bytes, stream));
  repay(&taken);
  return taken.scratch.memory;
}

/* Writes `value` to scratch, then moves its last byte to `result`. */
static inline cudacompat_status pass_through_scratch(size_t bytes, unsigned char value,
                                                     unsigned char *result,
                                                     cudacompat_stream stream) {
  loan taken;
  CC_TRY(try_to_borrow(bytes, stream, &taken));
  char *memory = taken.scratch.memory;
  cudacompat_status status = cudacompat_fill(memory, value, bytes, stream);
  if (status == CUDACOMPAT_OK)
    status = cudacompat_copy_async(result, memory + bytes - 1, 1, stream);
  CC_TRY(try_to_repay(&taken));
  return status;
}

#endif
