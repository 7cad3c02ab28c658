/* Ordinary allocations that are kept for reuse. A block goes back to the stream that used it last,
 * whose order keeps the uses apart, or to any other once an event says that its last use is over.
 */
#ifndef CC_SCRATCH_BLOCKS_H
#define CC_SCRATCH_BLOCKS_H

#include "runtime/context.h"

enum {
  /* Recording an event costs the host 0.3 us, which matters in the calls that need little scratch.
   * So a context's first blocks of this size have none, and stay with their stream for good. */
  CC_STREAM_BLOCK_BYTES = 128 << 10,
  CC_BOUND_BLOCKS = 64,
  /* What a context's other idle blocks may add up to. */
  CC_SPARE_BYTES = 32 << 20
};

typedef struct cc_block {
  struct cc_block *next; /* among the idle blocks, or those of a graph */
  void *memory;
  size_t bytes;
  cc_gpu_context owner;
  unsigned long long allocation_id;
  GPU(Event_t) last_use; /* NULL in a block that is bound to its stream */
  unsigned long long last_stream;
  cc_gpu_node last_node; /* in a graph */
} cc_block;

/* For work on the target's stream, which is not being captured. */
cc_gpu_error cc_blocks_take_for_stream(const cc_target *target, size_t bytes, cc_block **block);
cc_gpu_error cc_blocks_give_back(cc_block *block, cc_gpu_stream stream);

/* For work that may run at any time, so no use of the block is pending, at either end. */
cc_gpu_error cc_blocks_take_unused(const cc_target *target, size_t bytes, cc_block **block);
void cc_blocks_give_back_unused(cc_block *block);

/* Frees the idle blocks of every context, once the work that uses them has run. */
cc_gpu_error cc_blocks_free(void);

#endif
