/* Refuses bad arguments. Only cc_validate_reach() needs a GPU. */
#ifndef CC_VALIDATE_H
#define CC_VALIDATE_H

#include "buffers.h"

/* Copies the user's options, which may be NULL or from another release. */
cudacompat_status cc_read_options(const cudacompat_options *given, cudacompat_options *options);

cudacompat_status cc_validate_op(cudacompat_op op);
cudacompat_status cc_validate_tensor(cudacompat_dtype dtype, cudacompat_shape shape);

/* Lists the buffers too, unless the call is empty. */
cudacompat_status cc_validate(const cc_call *call, cc_buffers *buffers);

/* Whether kernels on the target can access the buffers. */
struct cc_target;
cudacompat_status cc_validate_reach(const cc_buffers *buffers, const struct cc_target *target);

/* The parts of cc_validate(), in its order. Each relies on those before it. */
cudacompat_status cc_validate_request(const cc_call *call); /* all but the pointers */
cudacompat_status cc_validate_buffers(const cc_call *call, cc_buffers *buffers); /* as listed */

/* A part of cc_validate_request(). */
cudacompat_status cc_validate_options(const cc_call *call);

#define cc_refuse(...) cc_fail(CUDACOMPAT_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

#endif
