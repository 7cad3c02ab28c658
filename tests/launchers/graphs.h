/* Launcher calls in graphs. */
#ifndef TESTS_GRAPHS_H
#define TESTS_GRAPHS_H

#include "runtime/runtime.h"
#include "trial.h"

typedef GPU(GraphExec_t) graph;

/* In the global mode, which is the strictest: an unsafe call of any thread spoils the capture. */
void begin_capture(cudacompat_stream stream);
graph end_capture(cudacompat_stream stream);

/* One call under a config, or with NULL through the public API. */
graph capture(const cc_call *call, const cc_config *forced);

/* Resets the trial's output, and launches the graph on its stream. */
void replay(trial *t, graph executable);

#endif
