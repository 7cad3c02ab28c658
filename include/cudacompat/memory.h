/* Memory and streams, with no CUDA or HIP header. Every function is thread-safe. The launchers take
 * the runtime's own memory and streams just as well. */
#ifndef CUDACOMPAT_MEMORY_H
#define CUDACOMPAT_MEMORY_H

#include <stddef.h>

#include "api.h"
#include "status.h"

/** Where an allocation lives. */
typedef enum cudacompat_memory_kind {
  CUDACOMPAT_MEMORY_DEVICE = 0,  /**< on the current device */
  CUDACOMPAT_MEMORY_MANAGED = 1, /**< moves between the host and the devices on demand */
  CUDACOMPAT_MEMORY_PINNED = 2   /**< on the host, page-locked */
} cudacompat_memory_kind;

/** Allocates `bytes`, aligned to at least 256. Zero bytes give NULL. */
CUDACOMPAT_API cudacompat_status cudacompat_malloc(cudacompat_memory_kind kind, size_t bytes,
                                                   void **memory);

/** Frees what cudacompat_malloc() gave, of any kind. NULL is ignored; any other pointer, or a
 * second free, is refused. */
CUDACOMPAT_API cudacompat_status cudacompat_free(void *memory);

/** The bytes of this kind that cudacompat_malloc() has given out and that are not yet freed. */
CUDACOMPAT_API cudacompat_status cudacompat_bytes_in_use(cudacompat_memory_kind kind,
                                                         size_t *bytes);

/** Copies between any two kinds of memory, ordinary host memory too, after the work already on
 * `stream`, and waits for the copy. The ranges must not overlap. */
CUDACOMPAT_API cudacompat_status cudacompat_copy(void *to, const void *from, size_t bytes,
                                                 cudacompat_stream stream);

/** Queues the same copy, and does not wait. */
CUDACOMPAT_API cudacompat_status cudacompat_copy_async(void *to, const void *from, size_t bytes,
                                                       cudacompat_stream stream);

/** Queues setting each byte of device, managed or pinned memory to `value`. */
CUDACOMPAT_API cudacompat_status cudacompat_fill(void *memory, unsigned char value, size_t bytes,
                                                 cudacompat_stream stream);

/** Creates a stream on the current device. Its work is ordered with the default stream's. */
CUDACOMPAT_API cudacompat_status cudacompat_stream_create(cudacompat_stream *stream);

/** Waits for the stream's work, and reports a kernel that failed. */
CUDACOMPAT_API cudacompat_status cudacompat_stream_synchronize(cudacompat_stream stream);

/** Destroys a stream; work already queued still runs. NULL is ignored. */
CUDACOMPAT_API cudacompat_status cudacompat_stream_destroy(cudacompat_stream stream);

/** A backend's own source of device memory. Both functions are stream-ordered, as cudaMallocAsync
 * and cudaFreeAsync are: `release` comes while work that uses the memory is still queued on
 * `stream`. They are called from any thread, also while `stream` is being captured, and must not
 * call this library. A NULL stream is always the legacy default one, which is what
 * cudacompat_malloc() and cudacompat_free() pass. */
typedef struct cudacompat_allocator {
  /** Returns memory on `device`, aligned to 256 bytes, or NULL if there is none. */
  void *(*allocate)(void *context, int device, size_t bytes, cudacompat_stream stream);
  /** Takes memory back, with the device and size that it was allocated with. */
  void (*release)(void *context, int device, void *memory, size_t bytes, cudacompat_stream stream);
  void *context; /**< passed to both */
} cudacompat_allocator;

/** From now on a copy of `allocator` serves CUDACOMPAT_MEMORY_DEVICE and the launchers' scratch.
 * NULL restores the default, as does the last cudacompat_shutdown(). Memory always goes back to the
 * allocator that it came from. */
CUDACOMPAT_API cudacompat_status cudacompat_set_allocator(const cudacompat_allocator *allocator);

#if CUDACOMPAT_PER_THREAD_STREAM
#include "detail/per_thread.h"
#endif

#endif
