/* Hands kernels to the GPU runtime. */
#ifndef CC_DISPATCH_H
#define CC_DISPATCH_H

#include "describe.h"
#include "runtime/context.h"

/* The numbers of a family's kernels: each cc_kernel, then those of ragged rows and of views. */
enum {
  CC_FIRST_RAGGED_KERNEL = CC_KERNEL_COUNT,
  CC_FIRST_VIEW_KERNEL = CC_FIRST_RAGGED_KERNEL + 6,
  CC_FAMILY_KERNELS = CC_FIRST_VIEW_KERNEL + 4
};

/* Loads a kernel if that is still to do, and launches it. */
cudacompat_status cc_start_kernel(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                                  int kernel, const cc_gpu_launch *launch, void *argument);

/* Sets arguments->geometry, and launches one step of a plan. */
cudacompat_status cc_dispatch(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                              const cc_step *step, cc_arguments *arguments);

/* Loads every kernel into the current context, if it can. Otherwise a launcher will say why not. */
void cc_preload_kernels(void);

#endif
