/* The path that every launcher takes: validate, plan, launch. */
#ifndef CC_LAUNCH_H
#define CC_LAUNCH_H

#include "call.h"
#include "describe.h"

/* Runs a call. `forced` is NULL but in tests and benchmarks: a config that cannot serve the call
 * gives CUDACOMPAT_ERROR_UNSUPPORTED and launches nothing. */
cudacompat_status cc_run(const cc_call *call, const cc_config *forced);

#endif
