/* A tuning as a list of numbers, for the tuner and the planner's tests. */
#ifndef TESTS_TUNABLES_H
#define TESTS_TUNABLES_H

#include <stddef.h>

#include "plan/tuning.h"

typedef struct tunable {
  const char *name;
  int count; /* 1, or one for each size class */
  size_t offset;
  int64_t least, most;
} tunable;

#define CLASS_TUNABLE(name, least, most) \
  {#name, CC_SIZE_CLASSES, offsetof(cc_tuning, name), least, most},
#define TUNABLE(name, least, most) {#name, 1, offsetof(cc_tuning, name), least, most},
static const tunable tunables[] = {CC_CLASS_TUNINGS(CLASS_TUNABLE) CC_TUNINGS(TUNABLE)};

static inline int64_t *numbers_of(cc_tuning *tuning, const tunable *t) {
  return (int64_t *)((char *)tuning + t->offset);
}

/* Doubles or halves one number, within its range. Powers of two stay such. */
static inline void step_tunable(cc_tuning *tuning, const tunable *t, int index, int up) {
  int64_t *number = numbers_of(tuning, t) + index;
  *number = up ? *number * 2 : *number / 2;
  *number = *number < t->least ? t->least : *number > t->most ? t->most : *number;
}

#endif
