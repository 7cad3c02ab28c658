/* Allocation, and the record of what is in use. */
#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "allocator.h"
#include "runtime.h"

enum { KIND_COUNT = CUDACOMPAT_MEMORY_PINNED + 1 };

typedef struct allocation {
  void *memory;
  size_t bytes;
  cudacompat_memory_kind kind;
  int device;
  cudacompat_allocator owner; /* empty for the runtime */
} allocation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations; /* a tsearch() tree */
static size_t in_use[KIND_COUNT];

static int by_address(const void *left, const void *right) {
  const uintptr_t a = (uintptr_t)((const allocation *)left)->memory;
  const uintptr_t b = (uintptr_t)((const allocation *)right)->memory;
  return (a > b) - (a < b);
}

/* Takes the record of `memory` out of the tree; NULL if it has none. */
static allocation *withdraw(void *memory) {
  const allocation key = {.memory = memory};
  pthread_mutex_lock(&lock);
  allocation *const *node = tfind(&key, &allocations, by_address);
  allocation *found = node ? *node : NULL;
  if (found) {
    tdelete(&key, &allocations, by_address);
    in_use[found->kind] -= found->bytes;
  }
  pthread_mutex_unlock(&lock);
  return found;
}

static bool record(const allocation *made) {
  free(withdraw(made->memory)); /* left by a device reset, or by the runtime's own free */
  allocation *copy = malloc(sizeof *copy);
  if (!copy) return false;
  *copy = *made;
  pthread_mutex_lock(&lock);
  const bool recorded = tsearch(copy, &allocations, by_address) != NULL;
  if (recorded) in_use[made->kind] += made->bytes;
  pthread_mutex_unlock(&lock);
  if (!recorded) free(copy);
  return recorded;
}

static cudacompat_status check_kind(cudacompat_memory_kind kind) {
  if ((unsigned)kind < KIND_COUNT) return CUDACOMPAT_OK;
  return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT,
                 "kind is %d, which is no cudacompat_memory_kind", (int)kind);
}

static cc_gpu_error allocate_from_runtime(allocation *wanted) {
  /* Rounding such a size up to pages would wrap. */
  if (wanted->bytes > PTRDIFF_MAX) return GPU(ErrorMemoryAllocation);
  switch (wanted->kind) {
    case CUDACOMPAT_MEMORY_MANAGED:
      return GPU(MallocManaged)(&wanted->memory, wanted->bytes, GPU(MemAttachGlobal));
    case CUDACOMPAT_MEMORY_PINNED:
      return cc_gpu_malloc_pinned(&wanted->memory, wanted->bytes);
    default:
      return GPU(Malloc)(&wanted->memory, wanted->bytes);
  }
}

static cudacompat_status allocate(allocation *wanted) {
  CC_TRY(cc_current_device(&wanted->device));
  if (wanted->kind == CUDACOMPAT_MEMORY_DEVICE) {
    wanted->owner = *cc_allocator_enter();
    cudacompat_status status = CUDACOMPAT_OK;
    if (wanted->owner.allocate) {
      status =
          cc_allocator_take(&wanted->owner, wanted->device, wanted->bytes, NULL, &wanted->memory);
    }
    cc_allocator_leave();
    if (wanted->owner.allocate) return status;
  }
  char what[64];
  (void)snprintf(what, sizeof what, "allocating %zu bytes", wanted->bytes);
  return cc_check(allocate_from_runtime(wanted), what);
}

static cudacompat_status release(const allocation *made) {
  if (made->owner.release) {
    made->owner.release(made->owner.context, made->device, made->memory, made->bytes, NULL);
    return CUDACOMPAT_OK;
  }
  const bool pinned = made->kind == CUDACOMPAT_MEMORY_PINNED;
  return cc_check(pinned ? cc_gpu_free_pinned(made->memory) : GPU(Free)(made->memory),
                  "freeing memory");
}

cudacompat_status cudacompat_malloc(cudacompat_memory_kind kind, size_t bytes, void **memory) {
  CC_REQUIRE_POINTER(memory);
  CC_TRY(check_kind(kind));
  allocation made = {.bytes = bytes, .kind = kind};
  if (bytes > 0) {
    CC_TRY(allocate(&made));
    if (!record(&made)) {
      (void)release(&made);
      return cc_fail(CUDACOMPAT_ERROR_OUT_OF_MEMORY, "the host is out of memory");
    }
  }
  *memory = made.memory;
  return CUDACOMPAT_OK;
}

cudacompat_status cudacompat_free(void *memory) {
  if (!memory) return CUDACOMPAT_OK;
  allocation *made = withdraw(memory);
  if (!made) {
    return cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT,
                   "memory (%p) is not from cudacompat_malloc, or was already freed", memory);
  }
  const cudacompat_status status = release(made);
  free(made);
  return status;
}

cudacompat_status cudacompat_bytes_in_use(cudacompat_memory_kind kind, size_t *bytes) {
  CC_REQUIRE_POINTER(bytes);
  CC_TRY(check_kind(kind));
  pthread_mutex_lock(&lock);
  *bytes = in_use[kind];
  pthread_mutex_unlock(&lock);
  return CUDACOMPAT_OK;
}
