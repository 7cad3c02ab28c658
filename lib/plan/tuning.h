/* The numbers that the choice of a config goes by. `make tune` fits them to a GPU, and writes them
 * to a file in tuning/. */
#ifndef CC_TUNING_H
#define CC_TUNING_H

#include <stdint.h>

/* A small problem waits on its longest chain of steps, and so wants many threads with little to do.
 * A large one waits on memory, and wants few instructions for each byte. */
typedef enum cc_size_class {
  CC_TINY,
  CC_SMALL,
  CC_MIDDLING,
  CC_LARGE,
  CC_VAST,
  CC_SIZE_CLASSES
} cc_size_class;

/* Each number, with the least and the most that it may be. These have one for each size class. */
#define CC_CLASS_TUNINGS(X)                                                                     \
  X(up_to, 512, 1 << 26)      /* input bytes for each multiprocessor; the last class has all */ \
  X(reducing_packs, 1, 8)     /* for a thread that holds a row, in a reduction */               \
  X(writing_packs, 1, 8)      /* the same if it writes the row */                               \
  X(warp_packs, 1, 8)         /* the same while the row's threads are fewer than a warp */      \
  X(reducing_elements, 4, 27) /* as the first two, for single elements */                       \
  X(writing_elements, 4, 27)                                                                    \
  X(tile_bytes, 12, 256)   /* for each thread of a tile */                                      \
  X(column_bytes, 16, 256) /* the narrowest run of neighbouring columns */                      \
  X(resident, 128, 8192)   /* threads on each multiprocessor, when rows are spread */

#define CC_TUNINGS(X)                                                                             \
  X(small_block, 64, 128)           /* threads, of a block that has several rows */               \
  X(block, 128, 256)                /* threads, of one that has part of a row */                  \
  X(lone_block, 192, 512)           /* a row that needs no more threads gets no cluster */        \
  X(large_cluster, 2, 16)           /* blocks */                                                  \
  X(waste_share, 1 << 12, 1 << 22)  /* bytes of sectors that a multiprocessor may read in vain */ \
  X(rows_in_flight, 256, 16384)     /* on a multiprocessor, with a thread for each */             \
  X(few_lanes, 2, 32)               /* for a row, whose single accesses the cache still merges */ \
  X(short_row, 8, 128)              /* elements, that single loads suit at any size */            \
  X(slow_share, 16, 512)            /* elements for a thread, where the arithmetic is slow */     \
  X(slow_extra_packs, 1, 8)         /* that a thread holds there */                               \
  X(tile_lanes, 1, 32)              /* the most for a row of a tile */                            \
  X(lone_tile_bytes, 16, 256)       /* for each thread, in a tile of the shortest rows */         \
  X(least_share, 1 << 10, 1 << 14)  /* bytes that are worth a block */                            \
  X(copy_share, 1 << 13, 1 << 16)   /* bytes that a block should keep a shared copy of */         \
  X(stream_share, 1 << 15, 1 << 20) /* bytes that a block should reduce */                        \
  X(idle_share, 1 << 12, 1 << 19)   /* bytes above which idle multiprocessors cost a launch */    \
  X(batch_bytes, 16, 256)           /* that a streaming thread loads at once */                   \
  X(reducing_bytes, 64, 4096)       /* for a streaming thread, in a reduction */                  \
  X(writing_bytes, 64, 2048)        /* the same if it writes the row */                           \
  X(hurried_bytes, 32, 1024)        /* the same in a small problem or a full cluster */           \
  X(lone_bytes, 16, 512)            /* the same where a multiprocessor has one block */           \
  X(wide_columns, 64, 256)          /* bytes */                                                   \
  X(finish_states, 512, 1 << 16)    /* that each block can merge before it writes */              \
  X(lone_packed_axis, 2, 64)  /* the shortest that is worth a thread for each pack of columns */  \
  X(lone_single_axis, 8, 256) /* the same for each single column */

#define CC_CLASS_NUMBERS(name, least, most) int64_t name[CC_SIZE_CLASSES];
#define CC_NUMBER(name, least, most) int64_t name;

typedef struct cc_tuning {
  int architecture; /* as in cc_limits */
  CC_CLASS_TUNINGS(CC_CLASS_NUMBERS)
  CC_TUNINGS(CC_NUMBER)
} cc_tuning;

/* That of the nearest architecture that has one. */
const cc_tuning *cc_tuning_for(int architecture);

#endif
