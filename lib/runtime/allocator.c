#include "allocator.h"

#include <pthread.h>
#include <stdint.h>

#include "status.h"

enum { ALIGNMENT = 256 };

/* Borrowers read, which costs one atomic add. Writers go first, or busy threads would starve them.
 */
static pthread_rwlock_t gate = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static _Thread_local int depth;
static cudacompat_allocator registered;

const cudacompat_allocator *cc_allocator_enter(void) {
  if (depth++ == 0) pthread_rwlock_rdlock(&gate);
  return &registered;
}

void cc_allocator_leave(void) {
  if (--depth == 0) pthread_rwlock_unlock(&gate);
}

const cudacompat_allocator *cc_allocator_entered(void) { return &registered; }

cudacompat_status cc_allocator_take(const cudacompat_allocator *allocator, int device, size_t bytes,
                                    cudacompat_stream stream, void **memory) {
  void *taken = allocator->allocate(allocator->context, device, bytes, stream);
  if (!taken) {
    return cc_fail(CUDACOMPAT_ERROR_OUT_OF_MEMORY,
                   "the registered allocator is out of memory: it refused %zu bytes on device %d",
                   bytes, device);
  }
  if ((uintptr_t)taken % ALIGNMENT != 0) {
    allocator->release(allocator->context, device, taken, bytes, stream);
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT,
                   "the registered allocator gave memory that is not aligned to %d bytes",
                   ALIGNMENT);
  }
  *memory = taken;
  return CUDACOMPAT_OK;
}

static cudacompat_status replace(const cudacompat_allocator *allocator,
                                 cudacompat_status (*cleanup)(void)) {
  if (depth > 0) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT,
                   "an allocator's functions must not call back into cudacompat");
  }
  pthread_rwlock_wrlock(&gate);
  registered = allocator ? *allocator : (cudacompat_allocator){0};
  const cudacompat_status status = cleanup ? cleanup() : CUDACOMPAT_OK;
  pthread_rwlock_unlock(&gate);
  return status;
}

cudacompat_status cc_allocator_reset(cudacompat_status (*cleanup)(void)) {
  return replace(NULL, cleanup);
}

cudacompat_status cudacompat_set_allocator(const cudacompat_allocator *allocator) {
  if (allocator) {
    CC_REQUIRE_POINTER(allocator->allocate);
    CC_REQUIRE_POINTER(allocator->release);
  }
  return replace(allocator, NULL);
}
