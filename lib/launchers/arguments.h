/* From a call to what its kernels are handed. */
#ifndef CC_CALL_ARGUMENTS_H
#define CC_CALL_ARGUMENTS_H

#include "describe.h"

/* All but the geometry, the numbering, the block's size and the partials. */
void cc_fill_arguments(const cc_call *call, const cc_problem *problem, cc_arguments *arguments);

/* For a cooperative launch: 62 bits that its scratch holds only by chance. */
uint64_t cc_new_tag(void);

#endif
