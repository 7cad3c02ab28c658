#include "graphs.h"

#include "gpu.h"
#include "launchers/launch.h"

void begin_capture(cudacompat_stream stream) {
  MUST_GPU(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
}

graph end_capture(cudacompat_stream stream) {
  GPU(Graph_t) recorded = NULL;
  graph executable = NULL;
  MUST_GPU(GPU(StreamEndCapture)(stream, &recorded));
  MUST_GPU(GPU(GraphInstantiateWithFlags)(&executable, recorded, 0));
  MUST_GPU(GPU(GraphDestroy)(recorded));
  return executable;
}

graph capture(const cc_call *call, const cc_config *forced) {
  begin_capture(call->stream);
  MUST(forced ? cc_run(call, forced) : call_launcher(call));
  return end_capture(call->stream);
}

void replay(trial *t, graph executable) {
  trial_reset_output(t);
  MUST_GPU(GPU(GraphLaunch)(executable, t->stream));
}
