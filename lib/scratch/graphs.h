/* The blocks that captured graphs own. A stream-ordered allocation would add nodes, and a graph
 * with those cannot be cloned, nested or instantiated twice. */
#ifndef CC_SCRATCH_GRAPHS_H
#define CC_SCRATCH_GRAPHS_H

#include "blocks.h"

typedef struct cc_graph cc_graph;

/* A block of the graph that the target's stream is capturing: one whose last use precedes what is
 * captured next, or else one more. */
cc_gpu_error cc_graphs_take(const cc_target *target, const cc_gpu_capture *capture, size_t bytes,
                            cc_graph **graph, cc_block **block);

/* Lets calls that follow what the stream has captured have the block. */
void cc_graphs_give_back(cc_graph *graph, cc_block *block, cc_gpu_stream stream);

/* Makes the blocks idle whose graphs have been destroyed. */
void cc_graphs_collect(void);

#endif
