/* The allocator that a backend registered. */
#ifndef CC_ALLOCATOR_H
#define CC_ALLOCATOR_H

#include "cudacompat/memory.h"

/* Holds off cudacompat_set_allocator() and shutdown, but no other borrower, until
 * cc_allocator_leave(). The result's functions are NULL if nothing is registered. */
const cudacompat_allocator *cc_allocator_enter(void);
void cc_allocator_leave(void);

/* What cc_allocator_enter() gave, until cc_allocator_leave(). */
const cudacompat_allocator *cc_allocator_entered(void);

/* Calls a registered allocator and checks what it gives. */
cudacompat_status cc_allocator_take(const cudacompat_allocator *allocator, int device, size_t bytes,
                                    cudacompat_stream stream, void **memory);

/* Waits for every borrower to leave, restores the default, and runs `cleanup` before the next. */
cudacompat_status cc_allocator_reset(cudacompat_status (*cleanup)(void));

#endif
