/* GPU work that the launchers' tests and benchmark cannot go on without. */
#ifndef TESTS_GPU_H
#define TESTS_GPU_H

#include "cudacompat/memory.h"
#include "runtime/runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These end the process, with the message, on a failure. */
#define MUST(call) require_ok(call, #call)
#define MUST_GPU(call) require_ok(cc_check(call, "the runtime"), #call)
void require_ok(cudacompat_status status, const char *what);
void *host_memory(size_t bytes);
void *device_memory(size_t bytes);
struct cc_context *context_of(cc_gpu_stream stream);
cc_limits current_limits(void);
cc_limits limits_of(cc_gpu_stream stream);
bool reaches_host_memory(void);

/* Before HIP 7, each call that succeeds clears the runtime's last error. */
bool keeps_last_error(void);

/* A stream that is not ordered with the default one. */
cc_gpu_stream independent_stream(void);

#ifdef __cplusplus
}
#endif

#endif
