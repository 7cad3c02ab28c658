/* What the files that choose a config share. `bench/launchers --tune` shows how near each choice is
 * to the best. */
#ifndef CC_CHOICE_H
#define CC_CHOICE_H

#include "plan.h"

#define KIB INT64_C(1024)

/* A small problem waits on its longest chain of steps, and so wants many threads with little to do.
 * A large one waits on memory, and wants few instructions for each byte. */
typedef enum cc_size_class { CC_TINY, CC_SMALL, CC_MIDDLING, CC_LARGE, CC_VAST } cc_size_class;

typedef struct cc_scale {
  int64_t up_to;    /* input bytes for each multiprocessor */
  int packs[2];     /* for a thread that holds a row: in a reduction, and if it writes the row */
  int warp_packs;   /* the same while the row's lanes are fewer than a warp */
  int elements[2];  /* as `packs`, for single elements */
  int tile_bytes;   /* for each thread of a tile */
  int column_bytes; /* the narrowest run of neighbouring columns */
  int resident;     /* threads on each multiprocessor, when rows are spread */
} cc_scale;

extern const cc_scale cc_scales[];

enum {
  CC_SMALL_BLOCK = 128,
  CC_BLOCK = 256,
  CC_LONE_BLOCK = 384, /* a row that needs no more threads is not worth a cluster */
  CC_LARGE_CLUSTER = 8,
  CC_SECTOR = 32 /* bytes: memory moves no fewer */
};

typedef struct cc_choice {
  const cc_problem *problem;
  const cc_limits *limits;
  const cc_scale *scale;
  cc_size_class size_class;
  int64_t bytes; /* of the input */
  int64_t multiprocessors;
  int max_threads;
  int max_cluster;
} cc_choice;

/* Whether the exponentials, which are in double precision, take about as long as the memory. */
static inline bool cc_is_slow(const cc_choice *c) {
  return c->problem->size == 8 && c->problem->family >= CC_PLAIN_SOFTMAX &&
         c->size_class >= CC_MIDDLING;
}

/* Whether the problem is small enough for the sectors that single accesses touch more than once. */
bool cc_absorbs_waste(const cc_choice *c, const cc_config *config);

/* Blocks of teams, each of at least so many lanes. */
cc_config cc_teams(const cc_choice *c, cc_traversal traversal, int64_t lanes, int64_t cluster);

/* The best config of one traversal. Those that may not serve the problem say whether they do. */
bool cc_lean_config(const cc_choice *c, cc_config *config);
bool cc_direct_config(const cc_choice *c, cc_config *config);
bool cc_tile_config(const cc_choice *c, cc_config *config);
bool cc_held_config(const cc_choice *c, cc_config *config);
bool cc_lone_columns_config(const cc_choice *c, cc_config *config);
cc_config cc_streamed_config(const cc_choice *c);
cc_config cc_columns_config(const cc_choice *c);

#endif
