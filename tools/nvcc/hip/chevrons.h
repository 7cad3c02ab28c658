/* nvcc lets spaces into a launch's brackets, as in `k << <1, 1 >> > ()`, and Visual Studio's
 * formatter puts them there. clang does not. */
#ifndef CC_NVCC_HIP_CHEVRONS_H
#define CC_NVCC_HIP_CHEVRONS_H

#include "../words.h"

/* Flags that have clang read a mended copy of each file with such a launch, among `source` and
 * what it includes from its own folder and from `folders`. */
cc_list cc_mend_chevrons(const char *source, cc_list folders);

#endif
