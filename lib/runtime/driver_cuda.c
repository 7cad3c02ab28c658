#include "driver_cuda.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { OLDEST_DRIVER = 12000, GREEN_DRIVER = 12050 };

cc_driver_functions cc_driver;

int cc_driver_version(void) {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

/* A name stands for the form that the function had in `version`. */
static cc_gpu_error find(const char *name, unsigned version, void **function) {
#if CUDART_VERSION >= 12050
  const cc_gpu_error error =
      cudaGetDriverEntryPointByVersion(name, function, version, cudaEnableLegacyStream, NULL);
#else
  (void)version;
  const cc_gpu_error error = cudaGetDriverEntryPoint(name, function, cudaEnableLegacyStream, NULL);
#endif
  return error || *function ? error : cudaErrorCallRequiresNewerDriver;
}

static cc_gpu_error find_all(void) {
  const struct {
    const char *name;
    int version;
    void *function;
  } wanted[] = {
    {"cuCtxGetCurrent", OLDEST_DRIVER, &cc_driver.ctx_get_current},
    {"cuCtxSetCurrent", OLDEST_DRIVER, &cc_driver.ctx_set_current},
    {"cuCtxGetId", OLDEST_DRIVER, &cc_driver.ctx_get_id},
    {"cuStreamGetCtx", OLDEST_DRIVER, &cc_driver.stream_get_ctx},
    {"cuStreamGetId", OLDEST_DRIVER, &cc_driver.stream_get_id},
    {"cuFuncSetAttribute", OLDEST_DRIVER, &cc_driver.func_set_attribute},
    {"cuLaunchKernelEx", OLDEST_DRIVER, &cc_driver.launch_kernel},
    {"cuPointerGetAttribute", OLDEST_DRIVER, &cc_driver.pointer_get_attribute},
#if CC_TOOLKIT_HAS_GREEN_CONTEXTS
    {"cuStreamGetCtx", GREEN_DRIVER, &cc_driver.stream_get_both_contexts},
    {"cuCtxGetDevResource", GREEN_DRIVER, &cc_driver.ctx_get_dev_resource},
#endif
  };
  cc_gpu_error error = cudaSuccess;
  for (size_t i = 0; !error && i < sizeof wanted / sizeof *wanted; i++) {
    if (wanted[i].version == OLDEST_DRIVER || wanted[i].version <= cc_driver_version()) {
      error = find(wanted[i].name, (unsigned)wanted[i].version, wanted[i].function);
    }
  }
  return error;
}

static atomic_bool is_exiting;

static void note_exit(void) { is_exiting = true; }
bool cc_gpu_is_exiting(void) { return is_exiting; }

cc_gpu_error cc_driver_load(void) {
  static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
  static atomic_bool loaded;
  if (loaded) return cudaSuccess;
  pthread_mutex_lock(&loading);
  const cc_gpu_error error = loaded ? cudaSuccess : find_all();
  /* Handlers run last to first, so this one runs before any of the runtime's. */
  if (!loaded && !error && atexit(note_exit) != 0) note_exit();
  loaded = !error;
  pthread_mutex_unlock(&loading);
  return error;
}
