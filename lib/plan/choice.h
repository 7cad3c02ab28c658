/* What the files that choose a config share. `bench/launchers --tune` shows how near each choice is
 * to the best. */
#ifndef CC_CHOICE_H
#define CC_CHOICE_H

#include "choose.h"

enum { CC_SECTOR = 32 }; /* bytes: memory moves no fewer */

typedef struct cc_choice {
  const cc_problem *problem;
  const cc_limits *limits;
  const cc_tuning *tuning;
  cc_size_class size_class;
  int64_t bytes; /* of the input */
  int64_t multiprocessors;
  int held_elements; /* that one thread can hold, when it loads them singly */
  int max_threads;
  int max_cluster;
} cc_choice;

/* For a thread that holds a row in single elements. */
static inline int64_t cc_elements_each(const cc_choice *c) {
  return (c->problem->elementwise ? c->tuning->writing_elements
                                  : c->tuning->reducing_elements)[c->size_class];
}

/* A sum or an extreme: one instruction for each element, and for each merge. */
static inline bool cc_is_simple(const cc_problem *p) {
  return !cc_has(p->family, CC_WRITES_ROWS) && cc_families[p->family].state != CC_POSITION_STATE;
}

/* Whether the exponentials, which are in double precision, take about as long as the memory. */
static inline bool cc_is_slow(const cc_choice *c) {
  return c->problem->size == 8 && cc_has(c->problem->family, CC_WRITES_ROWS) &&
         c->size_class >= CC_MIDDLING;
}

/* Whether the problem is small enough for the sectors that single accesses touch more than once. */
bool cc_absorbs_waste(const cc_choice *c, const cc_config *config);

/* Blocks of row groups, each of at least so many lanes. */
cc_config cc_row_groups(const cc_choice *c, cc_traversal traversal, int64_t lanes, int64_t cluster);

/* The best config of one traversal. Those that may not serve the problem say whether they do. */
bool cc_clamped_config(const cc_choice *c, cc_config *config);
bool cc_elements_config(const cc_choice *c, cc_config *config);
bool cc_tile_config(const cc_choice *c, cc_config *config);
bool cc_packs_config(const cc_choice *c, cc_config *config);
bool cc_long_rows_config(const cc_choice *c, cc_config *config);
bool cc_lone_columns_config(const cc_choice *c, cc_config *config);
cc_config cc_rows_config(const cc_choice *c);
cc_config cc_columns_config(const cc_choice *c);

#endif
