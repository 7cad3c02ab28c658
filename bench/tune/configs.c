/* Times each config roughly, the promising ones less roughly, and the best few in full. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../modes.h"
#include "../timing.h"
#include "configs.h"

enum { FINALISTS = 3, FINAL_REPLAYS = 3 };

typedef struct candidate {
  cc_config config;
  char text[128];
  bool chosen;
  double rough, full; /* `full` is 0 unless it is a finalist */
} candidate;

typedef struct field {
  candidate at[MAX_CONFIGS + 1];
  int count;
} field;

static void enter(field *f, cc_config config) {
  candidate *c = &f->at[f->count];
  *c = (candidate){.config = config, .chosen = f->count == 0};
  config_describe(&config, c->text, sizeof c->text);
  if (c->chosen || strcmp(c->text, f->at[0].text) != 0) f->count++;
}

static int by_rough_time(const void *a, const void *b) {
  const double left = fmin(((const candidate *)a)->rough, INFINITY);
  const double right = fmin(((const candidate *)b)->rough, INFINITY);
  return (left > right) - (left < right);
}

/* Times the first `count` candidates, and sorts those. */
static void run_heat(const workload *w, field *f, int count, int calls, int replays) {
  static cc_config configs[MAX_CONFIGS + 1];
  static double times[MAX_CONFIGS + 1];
  for (int i = 0; i < count; i++) configs[i] = f->at[i].config;
  time_configs_roughly(w, configs, count, calls, replays, times);
  for (int i = 0; i < count; i++) f->at[i].rough = times[i];
  qsort(f->at, count, sizeof *f->at, by_rough_time);
}

static void run_heats(const workload *w, field *f, double floor) {
  run_heat(w, f, f->count, floor < 30 ? 3 : 1, 1);
  int promising = 1;
  while (promising < f->count && f->at[promising].rough < 1.2 * f->at[0].rough + 0.3) promising++;
  run_heat(w, f, promising, 1 + (int)(150 / fmax(floor, 1)), floor < 30 ? 3 : 1);
}

static void write_field(FILE *csv, const entry *e, const field *f, double floor) {
  for (const candidate *c = f->at; c < f->at + f->count; c++) {
    write_entry_columns(csv, e);
    fprintf(csv, ",%.3f,\"%s\",%d,%.3f,", floor, c->text, c->chosen, c->rough);
    if (c->full != 0) fprintf(csv, "%.3f", c->full);
    fputc('\n', csv);
  }
}

typedef struct outcome {
  double chosen, best; /* over the floor */
  bool right;
} outcome;

static outcome tune_entry(const entry *e, const settings *s) {
  static workload w;
  static field f;
  static cc_config configs[MAX_CONFIGS];
  workload_create(&w, &e->problem, s->stream);
  if (call_launcher(&w.calls[0]) != CUDACOMPAT_OK) {
    printf("refused: %s\n", cudacompat_last_error());
    return (outcome){NAN, NAN, false};
  }
  const double floor = time_floor(&w, floor_written_bytes(&w), FINAL_REPLAYS);
  f.count = 0;
  enter(&f, cc_choose_config(&w.calls[0], &s->limits));
  const int count = configs_worth_timing(&w.calls[0], &s->limits, configs);
  for (int i = 0; i < count; i++) enter(&f, configs[i]);
  run_heats(&w, &f, floor);

  outcome o = {.right = true};
  const candidate *best = f.at;
  /* Checking a very long row takes the host far longer than timing it. */
  const int finalists = e->problem.shape.axis > 1 << 22 ? 1 : FINALISTS;
  for (candidate *c = f.at; c < f.at + f.count; c++) {
    if (c >= f.at + finalists && !c->chosen) continue;
    c->full = time_library(&w, &c->config, true, FINAL_REPLAYS);
    o.right &= !isnan(c->full);
    if (c->chosen) o.chosen = c->full / floor;
    if (c->full < best->full) best = c;
  }
  o.best = best->full / floor;
  printf("%9.2f %6.2f %6.2f %4d  %s  %s\n", floor, o.chosen, o.best, f.count, best->text,
         problem_describe(&e->problem).text);
  if (s->csv) write_field(s->csv, e, &f, floor);
  return o;
}

bool tune(const entries *list, const settings *s) {
  printf("%7s %-15s %9s %6s %6s %4s  %s\n", "", "name", "floor", "chosen", "best", "of",
         "best config, problem");
  if (s->csv) fputs(ENTRY_COLUMNS ",floor_us,config,chosen,rough_us,us\n", s->csv);
  outcome logs = {.right = true};
  for (int i = 0, first = 0; i < list->count; i++) {
    const entry *e = &list->at[i];
    printf("%3d/%-3d %-15s ", i + 1, list->count, e->name);
    const outcome o = tune_entry(e, s);
    logs = (outcome){logs.chosen + log(o.chosen), logs.best + log(o.best), logs.right && o.right};
    if (i + 1 == list->count || e[1].group != e->group) {
      const int count = i + 1 - first;
      printf("%s: geometric means over the floor: chosen %.3f, best %.3f\n", e->group,
             exp(logs.chosen / count), exp(logs.best / count));
      logs.chosen = logs.best = 0;
      first = i + 1;
    }
  }
  return logs.right;
}
