/* The path of cudacompat_reduce_axes(). */
#ifndef CC_REDUCE_AXES_H
#define CC_REDUCE_AXES_H

#include "launchers/buffers.h"
#include "plan_axes.h"

/* A valid call on a simplified view. */
typedef struct cc_axes_call {
  cc_call call;
  cc_view view;
  bool is_shape; /* so that `call` says it all */
  const cc_axes_tuning *tuning;
} cc_axes_call;

/* Completes `c` from the call in it, which needs no shape. Lists the buffers unless it is empty. */
cudacompat_status cc_prepare_axes(const cc_layout *layout, cc_axes_call *c, cc_buffers *buffers);

/* Plans a call that is neither empty nor a shape, and sets its kernel's arguments. */
bool cc_plan_axes_call(const cc_axes_call *c, const cc_limits *limits, cc_problem *problem,
                       cc_plan *plan, cc_axes_arguments *arguments);

/* Only tests and benchmarks give another tuning than the default. */
cudacompat_status cc_run_axes(const cc_call *call, const cc_layout *layout,
                              const cc_axes_tuning *tuning);

#endif
