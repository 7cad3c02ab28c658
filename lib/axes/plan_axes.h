/* From a config for a view to its launches. */
#ifndef CC_PLAN_AXES_H
#define CC_PLAN_AXES_H

#include "choose_axes.h"

/* Sets all of `arguments` but the common ones. False if the device cannot serve the config. */
bool cc_plan_axes(const cc_axes_config *config, const cc_problem *problem, const cc_limits *limits,
                  cc_plan *plan, cc_axes_arguments *arguments);

#endif
