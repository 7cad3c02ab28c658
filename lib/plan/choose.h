/* The choice of a config: a pure function of the problem, the limits and a tuning. */
#ifndef CC_CHOOSE_H
#define CC_CHOOSE_H

#include "plan.h"
#include "tuning.h"

/* The fastest config that the rules know, and its plan. That has no steps if it cannot be made,
 * which no tuning within its ranges leads to. */
cc_config cc_choose(const cc_problem *problem, const cc_limits *limits, const cc_tuning *tuning,
                    cc_plan *plan);

#endif
