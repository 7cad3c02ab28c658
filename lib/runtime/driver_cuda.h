/* The driver's functions that the runtime lacks, or is slower at. They are found through the
 * runtime, so that the library loads where there is no libcuda. The driver's errors have the
 * runtime's numbers. */
#ifndef CC_DRIVER_CUDA_H
#define CC_DRIVER_CUDA_H

#include <cuda.h>

#include "runtime.h"

#define CC_TOOLKIT_HAS_GREEN_CONTEXTS (CUDART_VERSION >= 12050)

typedef struct cc_driver_functions {
  CUresult (*ctx_get_current)(CUcontext *);
  CUresult (*ctx_set_current)(CUcontext);
  CUresult (*ctx_get_id)(CUcontext, unsigned long long *);
  CUresult (*stream_get_ctx)(CUstream, CUcontext *);
  CUresult (*stream_get_id)(CUstream, unsigned long long *);
  CUresult (*func_set_attribute)(CUfunction, CUfunction_attribute, int);
  CUresult (*launch_kernel)(const CUlaunchConfig *, CUfunction, void **, void **);
  CUresult (*pointer_get_attribute)(void *, CUpointer_attribute, CUdeviceptr);
#if CC_TOOLKIT_HAS_GREEN_CONTEXTS
  /* NULL under a driver that is older. */
  CUresult (*stream_get_both_contexts)(CUstream, CUcontext *, CUgreenCtx *);
  CUresult (*ctx_get_dev_resource)(CUcontext, CUdevResource *, CUdevResourceType);
#endif
} cc_driver_functions;

/* Set once cc_driver_load() has succeeded. */
extern cc_driver_functions cc_driver;
cc_gpu_error cc_driver_load(void);

/* 0 without a driver. */
int cc_driver_version(void);

#endif
