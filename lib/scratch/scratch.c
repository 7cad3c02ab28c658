#include "scratch.h"

#include "graphs.h"
#include "runtime/allocator.h"

static cudacompat_status take_block(const cc_target *target, cc_scratch *scratch) {
  cc_gpu_capture capture = {0};
  CC_TRY(cc_check(cc_gpu_query_capture(target->stream, &capture), "querying the stream"));
  cc_graphs_collect();
  const cc_gpu_error error =
      capture.status == GPU(StreamCaptureStatusNone)
          ? cc_blocks_take_for_stream(target, scratch->bytes, &scratch->block)
          : cc_graphs_take(target, &capture, scratch->bytes, &scratch->graph, &scratch->block);
  if (!error) scratch->memory = scratch->block->memory;
  return cc_check(error, "allocating scratch");
}

cudacompat_status cc_scratch_acquire(const cc_target *target, size_t bytes, cc_scratch *scratch) {
  *scratch = (cc_scratch){.bytes = bytes};
  const cudacompat_allocator *allocator = cc_allocator_enter();
  cudacompat_status status = CUDACOMPAT_OK;
  if (allocator->allocate) {
    const cc_capture_mode mode = cc_relax_capture();
    status = cc_allocator_take(allocator, target->context->device, bytes, target->stream,
                               &scratch->memory);
    cc_restore_capture(mode);
  } else {
    status = take_block(target, scratch);
  }
  if (status != CUDACOMPAT_OK) cc_allocator_leave();
  return status;
}

cudacompat_status cc_scratch_release(const cc_target *target, const cc_scratch *scratch) {
  cc_gpu_error error = GPU(Success);
  if (scratch->graph) {
    cc_graphs_give_back(scratch->graph, scratch->block, target->stream);
  } else if (scratch->block) {
    error = cc_blocks_give_back(scratch->block, target->stream);
  } else {
    const cudacompat_allocator *allocator = cc_allocator_entered();
    const cc_capture_mode mode = cc_relax_capture();
    allocator->release(allocator->context, target->context->device, scratch->memory, scratch->bytes,
                       target->stream);
    cc_restore_capture(mode);
  }
  cc_allocator_leave();
  return cc_check(error, "freeing scratch");
}

static cudacompat_status free_blocks(void) {
  cc_graphs_collect();
  return cc_check(cc_blocks_free(), "freeing scratch");
}

cudacompat_status cc_scratch_shutdown(void) { return cc_allocator_reset(free_blocks); }
