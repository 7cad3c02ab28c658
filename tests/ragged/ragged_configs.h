/* Configs for ragged rows with small chunks, tiles, windows and batches, so that a small problem
 * takes the paths of a large one. */
#ifndef TESTS_RAGGED_CONFIGS_H
#define TESTS_RAGGED_CONFIGS_H

#include "problems.h"
#include "ragged/launch.h"

/* One for each kernel that can take the problem, by the problem's seed. Returns how many. */
int draw_ragged_configs(const problem *p, cc_ragged_config configs[CC_RAGGED_KERNEL_COUNT]);

#endif
