/* The arrays that a call reads and writes. */
#ifndef CC_BUFFERS_H
#define CC_BUFFERS_H

#include "call.h"

/* `runs` runs of `length` elements, `pitch` elements apart. */
typedef struct cc_buffer {
  const char *name;
  const void *start;
  int64_t runs, length, pitch;
  uint64_t bytes; /* from the first element to past the last, once validation has measured it */
  int element_size;
  bool may_be_output;
} cc_buffer;

enum { CC_MAX_BUFFERS = 10 };

/* The inputs, the tensor first; the outputs; and the part of the workspace that a call may write.
 */
typedef struct cc_buffers {
  cc_buffer list[CC_MAX_BUFFERS];
  int input_count, count;
} cc_buffers;

/* The call's shape and options must be valid. */
void cc_list_buffers(const cc_call *call, cc_buffers *buffers);

#endif
