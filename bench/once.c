/* Makes each call once, and nothing else that a profiler would have to wade through. */
#include "gpu.h"
#include "modes.h"
#include "workload.h"

bool call_once(const entries *list, const settings *s) {
  static workload w;
  for (const entry *e = list->at; e < list->at + list->count; e++) {
    workload_create(&w, &e->problem, s->stream);
    MUST(call_launcher(&w.calls[0]));
    printf("%-15s %s\n", e->name, problem_describe(&e->problem).text);
  }
  MUST(cudacompat_stream_synchronize(s->stream));
  return true;
}
