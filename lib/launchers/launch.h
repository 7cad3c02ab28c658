/* The path that every launcher takes: validate, plan, launch. */
#ifndef CC_LAUNCH_H
#define CC_LAUNCH_H

#include "buffers.h"
#include "describe.h"
#include "scratch/scratch.h"

/* Runs a call. `forced` is NULL but in tests and benchmarks: a config that cannot serve the call
 * gives CUDACOMPAT_ERROR_UNSUPPORTED and launches nothing. For ragged rows it is a
 * cc_ragged_config. */
cudacompat_status cc_run(const cc_call *call, const void *forced);

/* Plans and launches a valid call that is not empty. */
typedef cudacompat_status cc_launcher(const cc_target *target, const cc_call *call,
                                      const void *detail);

/* For rows of equal length. Its detail is the config to force, or NULL. */
cc_launcher cc_launch;

/* Launches each step, with the scratch that the plan needs. */
cudacompat_status cc_launch_plan(const cc_target *target, const cc_call *call, cc_family family,
                                 const cc_plan *plan, cc_arguments *arguments);

/* Launches in the context of the call's stream, if the GPU can reach the buffers there. */
cudacompat_status cc_in_context(const cc_call *call, const cc_buffers *buffers, cc_launcher *launch,
                                const void *detail);

/* Memory for partial states: the call's workspace, or else scratch. */
typedef struct cc_loan {
  void *memory; /* aligned to any state; NULL for no bytes */
  cc_scratch scratch;
} cc_loan;

/* There must be room for the bytes in cc_workspace_bytes(), less one state. */
cudacompat_status cc_borrow(const cc_target *target, const cc_call *call, size_t bytes,
                            cc_loan *loan);

/* Returns `launched`, if that is a failure. */
cudacompat_status cc_give_back(const cc_target *target, const cc_loan *loan,
                               cudacompat_status launched);

#endif
