/* What a call costs the host, outside a graph. */
#include <time.h>

#include "gpu.h"
#include "kernels.h"
#include "modes.h"
#include "timing.h"

/* Few enough that the stream's queue never fills, which would make the host wait for the GPU. */
enum { CALLS_IN_BURST = 100, BURSTS = 21 };

static double now_in_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* With `bare_launches`, that many empty kernels stand for the call. */
static double time_burst(const cc_call *call, int bare_launches) {
  MUST(cudacompat_stream_synchronize(call->stream));
  const double start = now_in_microseconds();
  for (int i = 0; i < CALLS_IN_BURST; i++) {
    for (int j = 0; j < bare_launches; j++) launch_spacer(NULL, call->stream);
    if (!bare_launches) MUST(call_launcher(call));
  }
  return (now_in_microseconds() - start) / CALLS_IN_BURST;
}

static bool measure_entry(const entry *e, const settings *s) {
  static workload w;
  workload_create(&w, &e->problem, s->stream);
  workload_reset(&w);
  const cc_call plain = workload_call(&w, 0, false);
  const cc_call with_workspace = workload_call(&w, 0, true);
  MUST(cudacompat_stream_synchronize(s->stream));
  const double start = now_in_microseconds();
  MUST(call_launcher(&plain));
  const double first = now_in_microseconds() - start;

  const cc_limits limits = current_limits();
  const int launches = cc_choose_config(&plain, &limits).splits > 1 ? 2 : 1;
  double times[3][BURSTS];
  for (int i = 0; i < BURSTS; i++) {
    times[0][i] = time_burst(&plain, launches);
    times[1][i] = time_burst(&with_workspace, 0);
    times[2][i] = time_burst(&plain, 0);
  }
  const double bare = median(times[0], BURSTS);
  const double given = median(times[1], BURSTS);
  const double borrowed = median(times[2], BURSTS);
  printf("%-15s %9.2f %8d %7.2f %+10.2f %+10.2f  %s\n", e->name, first / 1000, launches, bare,
         given - bare, borrowed - bare, problem_describe(&e->problem).text);
  if (s->csv) {
    write_entry_columns(s->csv, e);
    fprintf(s->csv, ",%.1f,%d,%.3f,%.3f,%.3f\n", first, launches, bare, given, borrowed);
  }
  return workload_is_right(&w, "the library");
}

bool measure_host(const entries *list, const settings *s) {
  printf("%-15s %9s %8s %7s %10s %10s  %s\n", "name", "first, ms", "launches", "bare us",
         "workspace", "without", "problem");
  if (s->csv) fputs(ENTRY_COLUMNS ",first_us,launches,bare_us,workspace_us,us\n", s->csv);
  bool right = true;
  for (int i = 0; i < list->count; i++) right &= measure_entry(&list->at[i], s);
  return right;
}
