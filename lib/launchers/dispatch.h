/* Hands one step of a plan to the GPU runtime. */
#ifndef CC_DISPATCH_H
#define CC_DISPATCH_H

#include "describe.h"
#include "runtime/context.h"

/* Sets arguments->geometry, and launches. */
cudacompat_status cc_dispatch(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                              const cc_step *step, cc_arguments *arguments);

/* Loads every kernel into the current context, if it can. Otherwise a launcher will say why not. */
void cc_preload_kernels(void);

#endif
