/* What the benchmark can measure. Each prints as it goes, and returns whether all was right. */
#ifndef BENCH_MODES_H
#define BENCH_MODES_H

#include <stdio.h>

#include "shapes.h"

typedef enum summary { MEAN_ONLY, WORST_STEP, GROWTH } summary;

typedef struct settings {
  cudacompat_stream stream;
  cc_limits limits;   /* that configs are chosen for */
  bool force_configs; /* since the limits are not the device's */
  bool with_workspace;
  summary summary;
  const char *tuning_folder;
  FILE *csv; /* or NULL */
} settings;

/* The library beside the floor and CUB. */
bool compare(const entries *list, const settings *s);

/* Every config that is worth timing, beside the planner's choice. */
bool tune(const entries *list, const settings *s);

/* Fits the planner's tuning to these problems and many drawn ones, and writes it if it gains. */
bool fit_tuning(const entries *list, const settings *s);

/* The host's time for the process's first call, and for later ones beside bare launches. */
bool measure_host(const entries *list, const settings *s);

/* One call for each problem, untimed. */
bool call_once(const entries *list, const settings *s);

/* The columns that every CSV file begins with. */
#define ENTRY_COLUMNS "group,name,operation,dtype,outer,axis,inner,problem"
void write_entry_columns(FILE *csv, const entry *e);

#endif
