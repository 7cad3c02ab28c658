#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "configs.h"
#include "cub_peer.h"
#include "elements.h"
#include "gpu.h"
#include "kernels.h"
#include "launchers/launch.h"

enum { MIN_CALLS = 16 };

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, int count) {
  qsort(values, count, sizeof *values, by_value);
  return values[(count - 1) / 2];
}

static void begin_graph(cudaStream_t stream) {
  MUST_GPU(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
}

static cudaGraphExec_t end_graph(cudaStream_t stream) {
  cudaGraph_t recorded = NULL;
  cudaGraphExec_t graph = NULL;
  MUST_GPU(cudaStreamEndCapture(stream, &recorded));
  MUST_GPU(cudaGraphInstantiateWithFlags(&graph, recorded, 0));
  MUST_GPU(cudaGraphDestroy(recorded));
  MUST_GPU(cudaGraphUpload(graph, stream));
  return graph;
}

/* Work on a workload. */
typedef struct subject {
  void (*launch)(const void *subject, int index);
  const workload *workload;
  const cc_config *forced;
  bool with_workspace;
  int words;
  size_t written_bytes;
} subject;

/* The replays are queued behind a warm-up, so that the GPU never waits for the host. With no
 * `launch`, it times the spacers alone. */
static double time_graph(void (*launch)(const void *context, int index), const void *context,
                         int calls, cudaStream_t stream, int replays) {
  static cudaEvent_t events[REPLAYS + 1];
  begin_graph(stream);
  for (int i = 0; i < calls; i++) {
    if (launch) launch(context, i);
    launch_spacer(NULL, stream);
  }
  cudaGraphExec_t graph = end_graph(stream);
  for (int i = 0; i <= replays; i++) {
    if (!events[i]) MUST_GPU(cudaEventCreate(&events[i]));
    MUST_GPU(cudaGraphLaunch(graph, stream));
    MUST_GPU(cudaEventRecord(events[i], stream));
  }
  MUST_GPU(cudaStreamSynchronize(stream));
  MUST_GPU(cudaGraphExecDestroy(graph));
  double times[REPLAYS] = {0};
  for (int i = 0; i < replays; i++) {
    float milliseconds = 0;
    MUST_GPU(cudaEventElapsedTime(&milliseconds, events[i], events[i + 1]));
    times[i] = 1000.0 * milliseconds / calls;
  }
  return median(times, replays);
}

double time_calls(void (*launch)(const void *context, int index), const void *context, int copies,
                  cudacompat_stream stream, int replays) {
  const int calls = (MIN_CALLS + copies - 1) / copies * copies;
  const double with_spacers = time_graph(launch, context, calls, stream, replays);
  return with_spacers - time_graph(NULL, NULL, calls, stream, REPLAYS);
}

static double time_subject(const subject *s, int replays) {
  return time_calls(s->launch, s, s->workload->copies, s->workload->stream, replays);
}

static cudacompat_status try_library(const subject *s, int index) {
  const cc_call call = workload_call(s->workload, index, s->with_workspace);
  return s->forced ? cc_run(&call, s->forced) : call_launcher(&call);
}

static void run_library(const void *s, int index) { MUST(try_library(s, index)); }

double time_library(const workload *w, const cc_config *forced, bool with_workspace, int replays) {
  const subject s = {run_library, w, .forced = forced, .with_workspace = with_workspace};
  char who[128] = "the library";
  if (forced) config_describe(forced, who, sizeof who);
  if (try_library(&s, 0) != CUDACOMPAT_OK) {
    fprintf(stderr, "REFUSED '%s' by %s: %s\n", problem_describe(&w->problem).text, who,
            cudacompat_last_error());
    return NAN;
  }
  workload_reset(w);
  const double time = time_subject(&s, replays);
  return workload_is_right(w, who) ? time : NAN;
}

static void run_cub(const void *context, int index) {
  const subject *s = context;
  const cc_call call = workload_call(s->workload, index, true);
  launch_cub(&call);
}

double time_cub(const workload *w) {
  const subject s = {.launch = run_cub, .workload = w};
  run_cub(&s, 0);
  workload_reset(w);
  const double time = time_subject(&s, REPLAYS);
  convert_cub_output(&w->calls[0]);
  return workload_is_right(w, "CUB") ? time : NAN;
}

static void run_floor(const void *context, int index) {
  const subject *s = context;
  const workload *w = s->workload;
  launch_floor(s->words, w->inputs[index % w->copies], w->read_bytes, w->outputs[index % w->copies],
               s->written_bytes, w->stream);
}

double time_floor(const workload *w, size_t written_bytes, int replays) {
  subject s = {run_floor, w, .words = 1, .written_bytes = written_bytes};
  const double one_word = time_subject(&s, replays);
  s.words = 4;
  return fmin(one_word, time_subject(&s, replays));
}

size_t floor_written_bytes(const workload *w) {
  return cc_is_elementwise(w->problem.operation) ? w->written_bytes : 0;
}

enum {
  CONFIGS_IN_GRAPH = 32,
  MAX_ROUGH_CALLS = 8,
  BARE_GAPS = 8, /* at the start of a graph, between spacers with no call */
  MAX_STAMPS = BARE_GAPS + 1 + CONFIGS_IN_GRAPH * MAX_ROUGH_CALLS
};

static double median_gap(uint64_t stamps[][MAX_STAMPS], int replays, int first, int count) {
  double gaps[REPLAYS * MAX_ROUGH_CALLS];
  for (int i = 0; i < replays * count; i++) {
    const uint64_t *before = &stamps[i / count][first + i % count];
    gaps[i] = (double)(before[1] - before[0]) / 1000;
  }
  return median(gaps, replays * count);
}

static void time_one_graph_of_configs(const workload *w, const cc_config *configs, int count,
                                      int calls, int replays, double *times) {
  static uint64_t *on_device;
  static int rotation;
  if (!on_device) on_device = device_memory(MAX_STAMPS * sizeof *on_device);
  int stamped = 0;
  begin_graph(w->stream);
  while (stamped <= BARE_GAPS) launch_spacer(on_device + stamped++, w->stream);
  for (int i = 0; i < count; i++) {
    const subject s = {.workload = w, .forced = &configs[i], .with_workspace = true};
    times[i] = 0;
    for (int j = 0; j < calls; j++) {
      rotation = (rotation + 1) % w->copies;
      if (try_library(&s, rotation) != CUDACOMPAT_OK) times[i] = NAN;
      launch_spacer(on_device + stamped++, w->stream);
    }
  }
  cudaGraphExec_t graph = end_graph(w->stream);
  uint64_t stamps[REPLAYS][MAX_STAMPS];
  for (int i = 0; i < replays; i++) {
    MUST_GPU(cudaGraphLaunch(graph, w->stream));
    MUST(cudacompat_copy(stamps[i], on_device, stamped * sizeof *on_device, w->stream));
  }
  MUST_GPU(cudaGraphExecDestroy(graph));
  const double spacer = median_gap(stamps, replays, 0, BARE_GAPS);
  for (int i = 0; i < count; i++) {
    times[i] += median_gap(stamps, replays, BARE_GAPS + i * calls, calls) - spacer;
  }
}

void time_configs_roughly(const workload *w, const cc_config *configs, int count, int calls,
                          int replays, double *times) {
  const int graphs = (count + CONFIGS_IN_GRAPH - 1) / CONFIGS_IN_GRAPH;
  for (int i = 0; i < graphs; i++) {
    const int first = count * i / graphs;
    time_one_graph_of_configs(w, configs + first, count * (i + 1) / graphs - first,
                              (int)clamped(calls, 1, MAX_ROUGH_CALLS), replays, times + first);
  }
}
