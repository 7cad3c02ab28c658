#include "blocks.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cc_block *idle;     /* the last used first */
static size_t spare_bytes; /* of the idle blocks that are not bound, in all contexts */

static size_t spare_bytes_of(const cc_block *block) { return block->last_use ? block->bytes : 0; }

static cc_block *unlink_block(cc_block **link) {
  cc_block *block = *link;
  *link = block->next;
  spare_bytes -= spare_bytes_of(block);
  return block;
}

void cc_blocks_give_back_unused(cc_block *block) {
  pthread_mutex_lock(&lock);
  block->next = idle;
  idle = block;
  spare_bytes += spare_bytes_of(block);
  pthread_mutex_unlock(&lock);
}

cc_gpu_error cc_blocks_give_back(cc_block *block, cc_gpu_stream stream) {
  const cc_gpu_error error =
      block->last_use ? GPU(EventRecord)(block->last_use, stream) : GPU(Success);
  if (error) {
    free(block); /* the end of its use is unknown, so the memory is left to its context */
  } else {
    cc_blocks_give_back_unused(block);
  }
  return error;
}

/* A context's end or reset takes the memory and the event, and the address may be another's now. */
static bool is_gone(const cc_block *block) {
  return cc_gpu_allocation_id(block->memory) != block->allocation_id;
}

static bool is_in(const cc_block *block, const cc_target *target) {
  return block->owner.id == target->context->memory_owner.id;
}

static bool is_finished(const cc_block *block) {
  return block->last_use && cc_succeeded(GPU(EventQuery)(block->last_use));
}

/* Few sizes, so that few blocks are kept. */
static size_t block_size(size_t bytes, size_t size) {
  while (size < bytes && size <= SIZE_MAX / 2) size *= 2;
  return size < bytes ? bytes : size;
}

/* In the owner, since an event would end with a green context, and its memory would not. */
static cc_gpu_error allocate(cc_block *block, bool is_bound) {
  cc_gpu_context_handle context = block->owner.handle;
  cc_gpu_error error = cc_gpu_exchange_context(&context);
  if (error) return error;
  error = GPU(Malloc)(&block->memory, block->bytes);
  if (!error && !is_bound) {
    error = GPU(EventCreateWithFlags)(&block->last_use, GPU(EventDisableTiming));
    if (error) (void)GPU(Free)(block->memory);
  }
  if (!error) block->allocation_id = cc_gpu_allocation_id(block->memory);
  (void)cc_succeeded(cc_gpu_exchange_context(&context));
  return error;
}

/* Finds a finished block of this size, and counts the bound ones. Forgets those that are gone. */
static cc_block *find_finished(const cc_target *target, size_t bytes, int *bound) {
  cc_block *found = NULL;
  pthread_mutex_lock(&lock);
  for (cc_block **link = &idle; *link && !found;) {
    const bool fits = is_in(*link, target) && (*link)->bytes == bytes;
    if ((fits || !is_in(*link, target)) && is_gone(*link)) {
      free(unlink_block(link));
    } else if (fits && is_finished(*link)) {
      found = unlink_block(link);
    } else {
      *bound += is_in(*link, target) && !(*link)->last_use;
      link = &(*link)->next;
    }
  }
  pthread_mutex_unlock(&lock);
  return found;
}

static cc_gpu_error take_other(const cc_target *target, size_t bytes, bool may_bind,
                               cc_block **block) {
  const cc_capture_mode mode = cc_relax_capture();
  cc_gpu_error error = GPU(Success);
  int bound = 0;
  *block = find_finished(target, bytes, &bound);
  if (!*block) {
    cc_block made = {.bytes = bytes, .owner = target->context->memory_owner};
    *block = malloc(sizeof made);
    error =
        *block ? allocate(&made, may_bind && bound < CC_BOUND_BLOCKS) : GPU(ErrorMemoryAllocation);
    if (error) free(*block);
    if (!error) **block = made;
  }
  cc_restore_capture(mode);
  return error;
}

cc_gpu_error cc_blocks_take_unused(const cc_target *target, size_t bytes, cc_block **block) {
  return take_other(target, block_size(bytes, SMALLEST_BLOCK), false, block);
}

/* In stream order, since the plain free waits for the device. One without pools has no other. */
static void free_soon(cc_block *block, cc_gpu_stream stream) {
  if (!cc_succeeded(GPU(FreeAsync)(block->memory, stream))) {
    (void)cc_succeeded(GPU(Free)(block->memory));
  }
  (void)cc_succeeded(GPU(EventDestroy)(block->last_use));
  free(block);
}

/* Frees what the target's context has beyond its share, of the blocks that were used longest ago.
 */
static void trim(const cc_target *target) {
  const cc_capture_mode mode = cc_relax_capture();
  size_t kept = 0;
  for (cc_block **link = &idle; *link;) {
    const size_t bytes = is_in(*link, target) ? spare_bytes_of(*link) : 0;
    const bool is_surplus = bytes > 0 && kept + bytes > CC_SPARE_BYTES;
    if (is_surplus && is_gone(*link)) {
      free(unlink_block(link));
    } else if (is_surplus && is_finished(*link)) {
      free_soon(unlink_block(link), target->stream);
    } else {
      kept += bytes;
      link = &(*link)->next;
    }
  }
  cc_restore_capture(mode);
}

static cc_block *take_own(const cc_target *target, size_t bytes, unsigned long long stream) {
  pthread_mutex_lock(&lock);
  cc_block **link = &idle;
  while (*link &&
         !((*link)->last_stream == stream && (*link)->bytes == bytes && is_in(*link, target))) {
    link = &(*link)->next;
  }
  cc_block *found = *link ? unlink_block(link) : NULL;
  if (spare_bytes > CC_SPARE_BYTES) trim(target);
  pthread_mutex_unlock(&lock);
  return found;
}

cc_gpu_error cc_blocks_take_for_stream(const cc_target *target, size_t bytes, cc_block **block) {
  bytes = block_size(bytes, CC_STREAM_BLOCK_BYTES);
  unsigned long long stream = 0;
  const bool is_unique = cc_gpu_stream_id(target->stream, &stream);
  *block = take_own(target, bytes, stream);
  /* No stream outlives its context, so a unique id also shows that the block is still there. */
  if (*block && is_unique) return GPU(Success);
  /* An equal handle may be a new stream, or another thread's default stream. */
  if (*block && !is_gone(*block)) {
    const cc_gpu_error error = GPU(StreamWaitEvent)(target->stream, (*block)->last_use, 0);
    if (error) cc_blocks_give_back_unused(*block);
    return error;
  }
  free(*block);
  const cc_gpu_error error =
      take_other(target, bytes, is_unique && bytes == CC_STREAM_BLOCK_BYTES, block);
  if (!error) (*block)->last_stream = stream;
  return error;
}

static cc_gpu_error destroy(const cc_block *block) {
  cc_gpu_context_handle context = block->owner.handle;
  cc_gpu_error error = cc_gpu_exchange_context(&context);
  if (error) return error;
  error = GPU(Free)(block->memory); /* waits for the context's work */
  if (!error && block->last_use) error = GPU(EventDestroy)(block->last_use);
  (void)cc_succeeded(cc_gpu_exchange_context(&context));
  return error;
}

cc_gpu_error cc_blocks_free(void) {
  cc_gpu_error first_error = GPU(Success);
  pthread_mutex_lock(&lock);
  while (idle) {
    cc_block *block = unlink_block(&idle);
    const cc_capture_mode mode = cc_relax_capture();
    const cc_gpu_error error = is_gone(block) ? GPU(Success) : destroy(block);
    cc_restore_capture(mode);
    if (!first_error) first_error = error;
    free(block);
  }
  pthread_mutex_unlock(&lock);
  return first_error;
}
