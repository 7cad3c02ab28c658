#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "configs.h"
#include "cub_peer.h"
#include "gpu.h"
#include "modes.h"
#include "timing.h"

typedef struct result {
  double ours, floor, cub;  /* `cub` is 0 where it cannot take part */
  double floor_with_output; /* of a reduction whose output is not negligible */
  size_t bytes;
  char config[128];
} result;

void write_entry_columns(FILE *csv, const entry *e) {
  const problem *p = &e->problem;
  fprintf(csv, "%s,%s,%s,%s,%" PRId64 ",%" PRId64 ",%" PRId64 ",%s", e->group, e->name,
          cc_operation_name(p->operation), cc_dtype_name(p->dtype), p->shape.outer, p->shape.axis,
          p->shape.inner, problem_describe(p).text);
}

static result measure(const problem *p, const settings *s) {
  static workload w;
  workload_create(&w, p, s->stream);
  result r = {.bytes = w.read_bytes + w.written_bytes};
  r.floor = r.floor_with_output = time_floor(&w, floor_written_bytes(&w), REPLAYS);
  if (!floor_written_bytes(&w) && w.written_bytes > w.read_bytes / 50) {
    r.floor_with_output = time_floor(&w, w.written_bytes, REPLAYS);
  }
  /* The planner is for valid calls only, and time_library() reports the others. */
  cc_config config = {0};
  const bool valid = call_launcher(&w.calls[0]) == CUDACOMPAT_OK;
  if (valid) config = cc_choose_config(&w.calls[0], &s->limits);
  config_describe(&config, r.config, sizeof r.config);
  r.ours = time_library(&w, valid && s->force_configs ? &config : NULL, s->with_workspace, REPLAYS);
  if (valid && !p->in_pitch && !p->f32_output && cub_takes(&w.calls[0])) r.cub = time_cub(&w);
  return r;
}

static double gigabytes_per_second(const result *r) { return (double)r->bytes / r->ours / 1000; }

static void print_result(int index, int count, const entry *e, const result *r) {
  char cub[16] = "";
  if (r->cub != 0) snprintf(cub, sizeof cub, "%.2f", r->cub);
  printf("%3d/%-3d %-15s %9.2f %9.2f %6.2f %6.0f %9s  %s\n", index + 1, count, e->name, r->ours,
         r->floor, r->ours / r->floor, gigabytes_per_second(r), cub,
         problem_describe(&e->problem).text);
}

static void write_result(FILE *csv, const entry *e, const result *r) {
  write_entry_columns(csv, e);
  fprintf(csv, ",%zu,%.3f,%.3f,%.3f,", r->bytes, r->ours, r->floor, r->floor_with_output);
  if (r->cub != 0) fprintf(csv, "%.3f", r->cub);
  fprintf(csv, ",\"%s\"\n", r->config);
}

static void print_worst_step(const entry *group, const result *results, int count) {
  double worst = 1;
  int after = 0;
  int steep = 0;
  for (int i = 1; i < count; i++) {
    const double change = gigabytes_per_second(&results[i]) / gigabytes_per_second(&results[i - 1]);
    const double step = fmax(change, 1 / change);
    steep += step > 1.25;
    if (step > worst) worst = step, after = i - 1;
  }
  printf("  worst step in throughput: %.0f%%, after %s; %d steps above 25%%\n", 100 * (worst - 1),
         group[after].name, steep);
}

static void summarise(const entry *group, const result *results, int count, summary kind) {
  if (kind == GROWTH) {
    printf("  ten times the data takes %.2f times as long\n", results[1].ours / results[0].ours);
    return;
  }
  double logs = 0;
  double logs_with_output = 0;
  int worst = 0;
  for (int i = 0; i < count; i++) {
    const double ratio = results[i].ours / results[i].floor;
    logs += log(ratio);
    logs_with_output += log(results[i].ours / results[i].floor_with_output);
    if (ratio > results[worst].ours / results[worst].floor) worst = i;
  }
  printf(
      "%s: geometric mean %.3f x the floor over %d shapes (%.3f if it writes the reductions' "
      "output); worst %.2f, %s\n",
      group->group, exp(logs / count), count, exp(logs_with_output / count),
      results[worst].ours / results[worst].floor, group[worst].name);
  if (kind == WORST_STEP) print_worst_step(group, results, count);
}

bool compare(const entries *list, const settings *s) {
  result *results = host_memory(list->count * sizeof *results);
  bool right = true;
  printf("%7s %-15s %9s %9s %6s %6s %9s  %s\n", "", "name", "us", "floor", "ratio", "GB/s", "CUB",
         "problem");
  if (s->csv)
    fputs(ENTRY_COLUMNS ",bytes,us,floor_us,floor_with_output_us,cub_us,config\n", s->csv);
  for (int i = 0, first = 0; i < list->count; i++) {
    const entry *e = &list->at[i];
    results[i] = measure(&e->problem, s);
    right &= !isnan(results[i].ours) && !isnan(results[i].cub);
    print_result(i, list->count, e, &results[i]);
    if (s->csv) write_result(s->csv, e, &results[i]);
    if (i + 1 == list->count || e[1].group != e->group) {
      summarise(list->at + first, results + first, i + 1 - first, s->summary);
      first = i + 1;
    }
  }
  free(results);
  return right;
}
