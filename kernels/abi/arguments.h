/* What the host hands to a kernel. Both C and device code read this file. */
#ifndef CC_ARGUMENTS_H
#define CC_ARGUMENTS_H

#include <stdbool.h>
#include <stdint.h>

/* The sizes that the kernels are compiled for, and that the planner must respect. */
enum {
  CC_PACK_BYTES = 16, /* the widest access */
  CC_MAX_THREADS = 512,
  CC_TILE_THREADS = 128, /* at most */
  CC_MAX_CLUSTER = 16,
  CC_STATIC_SHARED = 640, /* bytes that a kernel may declare on its own */
  CC_MAX_STATE_BYTES = 16,
  CC_ELEMENT_GROUP = 4,    /* single elements that a thread takes under one test */
  CC_STEEP_SCALE = 1 << 24 /* above this size, a scale is applied to differences of logits */
};

/* n / d is (2n * magic) >> 32, while n * d < 2^31. */
typedef struct cc_small_divider {
  uint32_t magic;
} cc_small_divider;

/* n / d is (2n * magic) >> (32 + shift), for any n below 2^31. */
typedef struct cc_int_divider {
  uint32_t magic;
  int shift;
} cc_int_divider;

/* n / d is (2n * magic) >> (64 + shift), for any n below 2^63. */
typedef struct __attribute__((packed, aligned(4))) cc_divider {
  uint64_t magic;
  int shift;
} cc_divider;

/* A row that is split over the GPU takes two launches, which meet in `partials`. */
typedef enum cc_phase {
  CC_WHOLE,   /* reduce the input, then write the output */
  CC_PARTIAL, /* reduce the input into partials */
  CC_FINISH   /* merge the partials, then write the output */
} cc_phase;

/* The variants that share a kernel. */
typedef struct cc_variant {
  bool minimum : 1;    /* not maximum */
  bool mean : 1;       /* not sum */
  bool logarithm : 1;  /* log-softmax, not softmax */
  bool per_row : 1;    /* one result for each row, not the whole row */
  bool pairs : 1;      /* that result is (max, sum), not logsumexp */
  bool f32_output : 1; /* of that result, from 16-bit input */
  bool absolute : 1;   /* the maximum of the elements' sizes */
  bool i32_indices : 1;
} cc_variant;

/* A sum adds x * factor. The factor has the bits of `share`, and those of x that are kept: its sign
 * for a sum of sizes, and all for a sum of squares. */
typedef struct cc_term {
  float share; /* 1; for a mean a power of two under 1 / axis; for squares 0 */
  uint32_t kept_bits;
} cc_term;

/* In the type that the input is computed in. */
typedef union cc_real {
  float f32;
  double f64;
} cc_real;

/* For the traversals that number the rows with an int. */
typedef struct cc_numbering {
  int rows, axis, inner;
  cc_int_divider by_inner;
} cc_numbering;

/* How the threads of a launch are laid over the rows. */
typedef struct cc_geometry {
  int64_t first_group; /* what blockIdx.x 0 stands for, when a grid takes several launches */
  int row_threads;     /* in all the blocks that share a row */
  cc_divider by_row_threads;
  int cluster;
  cc_phase phase;
  int lanes; /* threads of a block that share a row */

  /* Rows held in registers need no more. */
  int width; /* rows, or with a strided axis columns, in a block */
  int64_t inner;
  int row_blocks;  /* blocks that share a row */
  int splits;      /* partials for each row */
  int input_bytes; /* shared memory for each input: a tile, or a shared copy; 0 for neither */

  /* In a tile and in columns: */
  int64_t outer;
  int64_t column_tiles; /* blocks across `inner` */
  cc_divider by_column_tiles;
  cc_small_divider by_lanes, by_width;
  int slabs; /* of axis x inner elements */
  int pitch; /* in shared memory, between neighbours along the axis */

  /* In columns: */
  int merge_lanes; /* a power of two: lanes that merge the states of a column */
  cc_small_divider by_merge_lanes;
  int parts; /* that a block first merges a column into */

  /* In a tile: */
  int windows; /* aligned packs that cover one step of the axis; 0 if the tile is one run */
  cc_small_divider by_windows;
  int output_offset; /* bytes into shared memory */
  bool interleave;   /* deal rows to warps in turn, against bank conflicts */
} cc_geometry;

/* A row of the mask starts row * row_step + matrix * matrix_step + batch * batch_step bytes in,
 * where the rows and the matrices are counted from the tensor's first. The sum wraps. */
typedef struct cc_mask {
  const void *data;
  uint64_t row_step, matrix_step, batch_step;
  cc_divider by_queries, by_batch_rows;
  int type, element_size;
} cc_mask;

/* The other options that change what a row holds: one line of the arguments. */
typedef struct cc_fusion {
  const float *row_scale;
  cc_real scale;
  cc_real cap, cap_rate; /* softcap, and 2 / softcap */
  const float *slopes, *sinks;
  int64_t heads;
  float steep_scale; /* CC_STEEP_SCALE; infinite under a cap, which no logit can exceed */
  bool is_capped, has_head_terms;
  bool is_cut, goes_by_query; /* unless one is set, a kernel need not read its cc_queries */
} cc_fusion;

/* What depends on a row's query. */
typedef struct cc_queries {
  const int32_t *lengths;
  int64_t causal_offset;
  int64_t count;
  cc_divider by_count;
  bool causal;
  cc_divider by_matrices;
  int64_t matrices; /* batch x heads */
} cc_queries;

typedef struct cc_loss {
  const int64_t *targets;
  const float *gradient_scale;
  float *losses;
  int64_t inner; /* a launch that only merges has another in its geometry */
  cc_divider by_inner;
  float scale;     /* not so small that it is rounded to 0 */
  float steepness; /* the size of the scale, or the cap */
  bool is_capped;
} cc_loss;

/* The GPU reads these in lines of 64 bytes, and each new line costs a small problem up to 50 ns. So
 * what the simplest kernels need comes first: on sm_90, all before the mask is in one line. */
typedef struct cc_arguments {
  const void *in;
  union {
    const void *second_in;
    cc_term term;
  };
  void *out;
  cc_numbering numbering;
  uint16_t block_x; /* as blockDim, which is in a line of its own */
  uint8_t block_y;
  cc_variant variant;
  union {
    cc_mask mask;
    cc_loss loss;
    uint64_t tag; /* of a cooperative launch's messages; neither half is 0 */
  };
  cc_fusion fusion;
  int64_t axis;
  int64_t in_pitch, out_pitch; /* bytes from one slab to the next */
  cc_geometry geometry;
  int64_t rows;   /* outer x inner */
  void *partials; /* splits x rows states, or the mailboxes */
  cc_queries queries;
} cc_arguments;

#endif
