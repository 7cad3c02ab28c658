/* The problems that the benchmark times. */
#ifndef BENCH_SHAPES_H
#define BENCH_SHAPES_H

#include "problems.h"

typedef struct entry {
  const char *group; /* entries of a group are together, and are summed up together */
  char name[32];
  problem problem;
} entry;

typedef struct entries {
  entry *at;
  int count;
} entries;

/* Shapes from real models, without and with options. */
void add_listed(entries *list);
void add_option_cases(entries *list);

/* 16 KB to 1 GB, of every reduction, softmax and type, with odd lengths and unaligned pointers. */
void add_random(entries *list, int count, uint64_t seed);

/* The same up to a smaller size, with options, backward passes and shards among them. */
problem draw_for_tuning(uint64_t seed, int index);

/* A problem's text, or the name of a listed or option case, where `*` matches anything. On failure,
 * says why on stderr. */
bool add_given(entries *list, const char *text);

/* For each of the problems, or of a few typical ones if there are none: rows from 1 to 2^22 long at
 * its size; or itself, and then ten times its size. Each problem makes a group. */
entries sweeps_of(entries list, const cc_limits *limits);
entries scalings_of(entries list);

#endif
