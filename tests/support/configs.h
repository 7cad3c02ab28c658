/* Configs to force in place of the planner's choice. */
#ifndef TESTS_CONFIGS_H
#define TESTS_CONFIGS_H

#include <stddef.h>

#include "launchers/describe.h"

enum { MAX_CONFIGS = 1024 };

/* One config of each kind (traversal, threads for a row, cluster, split, shared_copy) that can
 * serve the call on the device. Returns how many: at least one, and about a dozen at most. */
int configs_of_each_kind(const cc_call *call, const cc_limits *limits, cc_config *configs);

/* Every config that is worth timing for the call. Returns how many. */
int configs_worth_timing(const cc_call *call, const cc_limits *limits, cc_config *configs);

/* Text without spaces, such as
 * "tile:threads=128,lanes=2,width=64,cluster=1,splits=1,shared_copy=0". */
void config_describe(const cc_config *config, char *text, size_t size);

#endif
