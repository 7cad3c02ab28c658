#include "context.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The driver does not tell of a context's end, so a record lasts until another context has the same
 * handle, and then serves that one. Records are never freed: readers take no lock. */
typedef struct record {
  struct record *next;
  cc_gpu_context_handle handle;
  atomic_ullong id;
  cc_context context;
} record;

static _Atomic(record *) records;
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

static record *find(cc_gpu_context_handle handle) {
  record *found = records;
  while (found && found->handle != handle) found = found->next;
  return found;
}

static cudacompat_status query(cc_gpu_stream stream, cc_context *context) {
  CC_TRY(cc_current_device(&context->device));
  cc_gpu_properties properties;
  CC_TRY(cc_check(GPU(GetDeviceProperties)(&properties, context->device), "querying the device"));
  CC_TRY(cc_check(cc_gpu_memory_context_of(stream, &context->memory_owner), "querying the stream"));
  char arch[CC_ARCH_BYTES];
  cc_gpu_arch(&properties, arch);
  context->reaches_host_memory = properties.pageableMemoryAccess;
  context->limits =
      (cc_limits){.multiprocessors = properties.multiProcessorCount,
                  .warp_size = properties.warpSize,
                  .max_threads = properties.maxThreadsPerBlock,
                  .shared_per_block = (int)properties.CC_SHARED_OPTIN,
                  .shared_per_multiprocessor = (int)properties.CC_SHARED_PER_MULTIPROCESSOR,
                  .max_cluster = 1,
                  .architecture = (int)strtol(arch + strcspn(arch, "0123456789"), NULL,
                                              CC_BACKEND_HIP ? 16 : 10)};
  return cc_check(cc_gpu_context_limits(&properties, stream, &context->limits),
                  "loading the kernels");
}

/* The first are static, so that a plugin which links the archive takes them with it. */
static record *new_record(void) {
  enum { STATIC_RECORDS = 32 };
  static record first[STATIC_RECORDS];
  static int used;
  return used < STATIC_RECORDS ? &first[used++] : malloc(sizeof(record));
}

static record *store(cc_gpu_context name, const cc_context *context) {
  record *stored = find(name.handle);
  if (stored && stored->id == name.id) return stored; /* by another thread, meanwhile */
  const bool is_new = !stored;
  if (is_new) {
    stored = new_record();
    if (!stored) return NULL;
    stored->next = records;
    stored->handle = name.handle;
  }
  stored->context = *context;
  stored->id = name.id;
  if (is_new) records = stored;
  return stored;
}

/* The query may wait for the context's work, so it holds no lock that other contexts need. */
static cudacompat_status learn(cc_gpu_context name, cc_gpu_stream stream, record **learnt) {
  cc_context context = {0};
  const cc_capture_mode mode = cc_relax_capture();
  const cudacompat_status status = query(stream, &context);
  cc_restore_capture(mode);
  CC_TRY(status);
  pthread_mutex_lock(&writing);
  *learnt = store(name, &context);
  pthread_mutex_unlock(&writing);
  return cc_check(*learnt ? GPU(Success) : GPU(ErrorMemoryAllocation), "recording a context");
}

cudacompat_status cc_enter_context(cc_gpu_stream stream, cc_target *target) {
  cc_gpu_context name = {0};
  CC_TRY(cc_check(cc_gpu_context_of(stream, &name), "finding the stream's context"));
  *target = (cc_target){.stream = stream, .previous = name.handle};
  CC_TRY(cc_check(cc_gpu_exchange_context(&target->previous), "entering the stream's context"));
  target->has_switched = target->previous != name.handle;

  record *found = find(name.handle);
  const cudacompat_status status =
      found && found->id == name.id ? CUDACOMPAT_OK : learn(name, stream, &found);
  if (status == CUDACOMPAT_OK) {
    target->context = &found->context;
  } else {
    cc_leave_context(target);
  }
  return status;
}

void cc_leave_context(const cc_target *target) {
  cc_gpu_context_handle previous = target->previous;
  if (target->has_switched) (void)cc_succeeded(cc_gpu_exchange_context(&previous));
}
