/* From a call to what the planner may know of it. */
#ifndef CC_DESCRIBE_H
#define CC_DESCRIBE_H

#include "call.h"
#include "plan/choose.h"

/* The call must be valid and not empty. */
cc_family cc_family_of(const cc_call *call);
cc_problem cc_problem_of(const cc_call *call);
cc_config cc_choose_config(const cc_call *call, const cc_limits *limits);

/* The workspace for any operation, type and device at this shape. */
size_t cc_workspace_bytes(cudacompat_shape shape);

#endif
