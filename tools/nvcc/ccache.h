/* ccache hashes this program, and cannot see which compiler and GPUs the environment chooses. */
#ifndef CC_NVCC_CCACHE_H
#define CC_NVCC_CCACHE_H

#include "command_line.h"

/* If this is ccache's run of the preprocessor, makes that choice part of what ccache hashes. */
void cc_inform_ccache(cc_command_line *line, const char *compiler);

#endif
