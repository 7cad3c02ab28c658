/* The launches of a call on ragged rows. */
#ifndef CC_RAGGED_LAUNCH_H
#define CC_RAGGED_LAUNCH_H

#include "launchers/launch.h"
#include "plan.h"

cc_ragged_problem cc_ragged_problem_of(const cc_call *call);

/* Its detail is the cc_ragged_config to force, or NULL. */
cc_launcher cc_launch_ragged;

/* The address of a kernel, or NULL if the family lacks it for this type. */
const void *cc_find_ragged_kernel(cudacompat_dtype dtype, cc_family family,
                                  cc_ragged_kernel kernel);

#endif
