/* Start-up and shutdown. */
#include <pthread.h>

#include "dispatch.h"
#include "scratch/scratch.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t users;

cudacompat_status cudacompat_init(void) {
  int count = 0;
  CC_TRY(cudacompat_device_count(&count));
  cc_preload_kernels();
  pthread_mutex_lock(&lock);
  users++;
  pthread_mutex_unlock(&lock);
  return CUDACOMPAT_OK;
}

cudacompat_status cudacompat_shutdown(void) {
  pthread_mutex_lock(&lock);
  if (users > 0) users--;
  const cudacompat_status status = users == 0 ? cc_scratch_shutdown() : CUDACOMPAT_OK;
  pthread_mutex_unlock(&lock);
  return status;
}
