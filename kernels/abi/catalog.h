/* The one list of operation families and of their kernels, for C and for device code. */
#ifndef CC_CATALOG_H
#define CC_CATALOG_H

#include "arguments.h"

#ifdef __cplusplus
#define CC_CONSTANT constexpr
#define CC_FUNCTION constexpr
#else
#define CC_CONSTANT static const
#define CC_FUNCTION static inline
#endif

/* What an operation keeps in registers for each element: the input as it was loaded, a value of at
 * least 32 bits, or a mask or a second input too. */
typedef enum cc_weight { CC_LIGHT, CC_MEDIUM, CC_HEAVY } cc_weight;

/* What a part of a row reduces to. */
typedef enum cc_state { CC_SUM_STATE, CC_VALUE_STATE, CC_POSITION_STATE, CC_PAIR_STATE } cc_state;

enum {
  CC_WRITES_ROWS = 1, /* if the call asks for that; such a family takes no integers */
  CC_SCALES = 2,
  CC_CUTS = 4,    /* a causal limit or lengths may shorten a row */
  CC_MASKS = 8,   /* and takes a cap, slopes and sinks */
  CC_WIDENS = 16, /* writes f32 from 16 bits */
  CC_TWO_INPUTS = 32,
  CC_TARGETS = 64, /* each row has one; such a family takes no f64 */
  CC_OPTIONS = CC_WRITES_ROWS | CC_SCALES | CC_CUTS
};

/* Operations that share their kernels: the family, its class template in ops/, and its traits. */
#define CC_FAMILIES(X)                                                                           \
  X(CC_TOTAL, Total, CC_LIGHT, CC_SUM_STATE, 0)                                                  \
  X(CC_EXTREME, Extreme, CC_LIGHT, CC_VALUE_STATE, 0)                                            \
  X(CC_ARG_EXTREME, ArgExtreme, CC_LIGHT, CC_POSITION_STATE, 0)                                  \
  X(CC_PLAIN_SOFTMAX, Softmax, CC_MEDIUM, CC_PAIR_STATE, CC_WRITES_ROWS)                         \
  X(CC_SCALED_SOFTMAX, Softmax, CC_MEDIUM, CC_PAIR_STATE, CC_OPTIONS)                            \
  X(CC_WIDE_SOFTMAX, Softmax, CC_MEDIUM, CC_PAIR_STATE, CC_OPTIONS | CC_WIDENS)                  \
  X(CC_MASKED_SOFTMAX, Softmax, CC_HEAVY, CC_PAIR_STATE, CC_OPTIONS | CC_MASKS)                  \
  X(CC_WIDE_MASKED_SOFTMAX, Softmax, CC_HEAVY, CC_PAIR_STATE, CC_OPTIONS | CC_MASKS | CC_WIDENS) \
  X(CC_BACKWARD, Backward, CC_HEAVY, CC_VALUE_STATE, CC_WRITES_ROWS | CC_SCALES | CC_TWO_INPUTS) \
  X(CC_LOSS, CrossEntropy, CC_MEDIUM, CC_PAIR_STATE, CC_WRITES_ROWS | CC_SCALES | CC_TARGETS)

/* The first six hold a row in registers, and differ in how they load it. A clamped load needs no
 * test: past the row's end it repeats the last access. A guarded one skips what is not there. */
typedef enum cc_traversal {
  CC_CLAMPED_PACKS,     /* packed rows of whole, aligned packs */
  CC_CUT_PACK,          /* the same under a causal limit or lengths, within a warp */
  CC_CLAMPED_ELEMENTS,  /* packed rows of any stride */
  CC_GUARDED_PACKS,     /* contiguous rows of any alignment and pitch */
  CC_HALF_PACKS,        /* the same in packs of 8 bytes, whose edges take fewer threads */
  CC_GUARDED_ELEMENTS,  /* any rows */
  CC_TILE,              /* short rows, strided or not: many to a block, through shared memory */
  CC_STREAM_ROWS,       /* contiguous rows of any length */
  CC_STREAM_COLUMNS,    /* strided rows of any length */
  CC_COOPERATIVE_PACKS, /* guarded packs, in blocks that are all resident and meet in scratch */
  CC_COOPERATIVE_ROWS,  /* streamed rows, likewise */
  CC_TRAVERSAL_COUNT
} cc_traversal;

CC_FUNCTION bool cc_is_cooperative(cc_traversal traversal) {
  return traversal == CC_COOPERATIVE_PACKS || traversal == CC_COOPERATIVE_ROWS;
}

/* Of a mailbox, for one state. */
CC_FUNCTION int cc_slot_bytes(int state_bytes) { return state_bytes <= 8 ? 16 : 32; }

/* A kernel, its traversal, the elements in one access, the accesses that a thread holds or loads at
 * once, the traits that it needs, and those that it cannot have. A traversal's smallest is first.
 */
#define CC_KERNELS(X)                                                                             \
  X(CC_ONE_PACK_KERNEL, CC_CLAMPED_PACKS, pack, 1, 0, CC_WIDENS)                                  \
  X(CC_FOUR_PACKS_KERNEL, CC_CLAMPED_PACKS, pack, heavy ? 0 : 4, 0, CC_WIDENS)                    \
  X(CC_CUT_PACK_KERNEL, CC_CUT_PACK, pack, 1, CC_CUTS, CC_WIDENS)                                 \
  X(CC_FOUR_ELEMENTS_KERNEL, CC_CLAMPED_ELEMENTS, 1, 4, 0, CC_WIDENS)                             \
  X(CC_EIGHT_ELEMENTS_KERNEL, CC_CLAMPED_ELEMENTS, 1, 8, 0, CC_WIDENS)                            \
  X(CC_MANY_ELEMENTS_KERNEL, CC_CLAMPED_ELEMENTS, 1, heavy || size == 8 ? 0 : 16, 0,              \
    CC_WIDENS | CC_TARGETS)                                                                       \
  X(CC_FEW_PACKS_KERNEL, CC_GUARDED_PACKS, pack, 2, 0, 0)                                         \
  X(CC_MANY_PACKS_KERNEL, CC_GUARDED_PACKS, pack, many_packs, 0, 0)                               \
  X(CC_UNWIDENED_PACKS_KERNEL, CC_GUARDED_PACKS, pack, weight == CC_MEDIUM && pack == 8 ? 8 : 0,  \
    0, 0)                                                                                         \
  X(CC_HALF_PACKS_KERNEL, CC_HALF_PACKS, 4, size == 2 ? 6 : 0, 0, CC_WRITES_ROWS)                 \
  X(CC_ELEMENTS_KERNEL, CC_GUARDED_ELEMENTS, 1, elements, 0, 0)                                   \
  X(CC_TILE_KERNEL, CC_TILE, 1, elements, 0, CC_WIDENS)                                           \
  X(CC_ROWS_KERNEL, CC_STREAM_ROWS, pack, pack != 4 && heavy ? 2 : 4, 0, 0)                       \
  X(CC_SINGLE_COLUMNS_KERNEL, CC_STREAM_COLUMNS, 1, column_steps / inputs, 0, 0)                  \
  X(CC_PACKED_COLUMNS_KERNEL, CC_STREAM_COLUMNS, size == 8 ? 2 : 4, (size == 2 ? 8 : 4) / inputs, \
    0, CC_MASKS | CC_TARGETS)                                                                     \
  X(CC_COOPERATIVE_PACKS_KERNEL, CC_COOPERATIVE_PACKS, pack, cooperating, 0,                      \
    CC_WIDENS | CC_TARGETS)                                                                       \
  X(CC_COOPERATIVE_ROWS_KERNEL, CC_COOPERATIVE_ROWS, pack, cooperating, CC_WRITES_ROWS, CC_SCALES)

#define CC_NAME(name, ...) name,
typedef enum cc_family { CC_FAMILIES(CC_NAME) CC_FAMILY_COUNT } cc_family;
typedef enum cc_kernel { CC_KERNELS(CC_NAME) CC_KERNEL_COUNT } cc_kernel;

typedef struct cc_traits {
  cc_weight weight;
  cc_state state;
  int flags;
} cc_traits;

#define CC_TRAITS(family, operation, weight, state, flags) {weight, state, flags},
CC_CONSTANT cc_traits cc_families[] = {CC_FAMILIES(CC_TRAITS)};

CC_FUNCTION bool cc_has(cc_family family, int flag) {
  return (cc_families[family].flags & flag) != 0;
}

/* Below, `size` is that of an input element. */

CC_FUNCTION bool cc_family_exists(cc_family family, int size) {
  return cc_has(family, CC_WIDENS) ? size == 2 : size < 8 || !cc_has(family, CC_TARGETS);
}

CC_FUNCTION int cc_state_bytes(cc_family family, int size, bool is_integer) {
  const cc_state state = cc_families[family].state;
  if (state == CC_POSITION_STATE) return CC_MAX_STATE_BYTES;
  const int value = size == 8 || (state == CC_SUM_STATE && is_integer) ? 8 : 4;
  return state == CC_PAIR_STATE ? 2 * value : value;
}

CC_FUNCTION int cc_block_limit(cc_family family, int size) {
  return cc_families[family].weight + (size == 8) < CC_HEAVY ? CC_MAX_THREADS : CC_MAX_THREADS / 2;
}

typedef struct cc_kernel_shape {
  cc_traversal traversal;
  int width, accesses; /* no accesses if the family lacks this kernel */
} cc_kernel_shape;

CC_FUNCTION cc_kernel_shape cc_shape_of(cc_family family, int size, cc_kernel kernel) {
  const int weight = cc_families[family].weight, flags = cc_families[family].flags;
  const bool heavy = weight == CC_HEAVY, widens = cc_has(family, CC_WIDENS);
  const int inputs = 1 + cc_has(family, CC_TWO_INPUTS);
  const int pack = size == 8 ? 2 : size == 4 || widens ? 4 : 8; /* of the output, if it is wider */
  const int many_packs = weight + (pack == 8) < CC_HEAVY ? 8 : cc_has(family, CC_TARGETS) ? 0 : 4;
  const int groups = size == 8 ? 3 - heavy : heavy || cc_has(family, CC_TARGETS) ? 4 : 6;
  const int elements = (groups + 1) * CC_ELEMENT_GROUP - 1;
  const int column_steps = size == 8 || cc_has(family, CC_MASKS | CC_TARGETS) ? 8
                           : cc_state_bytes(family, size, false) > 4          ? 12
                                                                              : 16;
  const int cooperating = heavy || size == 8 ? 0 : 4;
  const bool exists = cc_family_exists(family, size);
#define CC_SHAPE(name, traversal, width, accesses, needed, excluded)             \
  if (kernel == (name)) {                                                        \
    const bool serves = exists && (flags & ((needed) | (excluded))) == (needed); \
    const cc_kernel_shape shape = {traversal, width, serves ? (accesses) : 0};   \
    return shape;                                                                \
  }
  CC_KERNELS(CC_SHAPE)
  const cc_kernel_shape none = {CC_TRAVERSAL_COUNT, 0, 0};
  return none;
}

/* The families whose kernels are compiled together. */
typedef enum cc_module {
  CC_REDUCTION_MODULE,
  CC_SOFTMAX_MODULE,
  CC_LOSS_MODULE,
  CC_MODULE_COUNT
} cc_module;

CC_FUNCTION cc_module cc_module_of(cc_family family) {
  if (cc_has(family, CC_TARGETS)) return CC_LOSS_MODULE;
  return cc_has(family, CC_WRITES_ROWS) ? CC_SOFTMAX_MODULE : CC_REDUCTION_MODULE;
}

#ifdef __cplusplus
extern "C" {
#endif

/* The address to launch a kernel by, or NULL. It takes one cc_arguments. Each function is in a file
 * of its own, so that they compile side by side and a first call loads only the one that it needs.
 */
typedef const void *cc_kernel_finder(cc_family family, cc_kernel kernel);

cc_kernel_finder cc_reduction_kernel_f32, cc_reduction_kernel_f16, cc_reduction_kernel_bf16,
    cc_reduction_kernel_f64, cc_reduction_kernel_i32, cc_reduction_kernel_i64;
cc_kernel_finder cc_softmax_kernel_f32, cc_softmax_kernel_f16, cc_softmax_kernel_bf16,
    cc_softmax_kernel_f64;
cc_kernel_finder cc_loss_kernel_f32, cc_loss_kernel_f16, cc_loss_kernel_bf16;

#ifdef __cplusplus
}
#endif

#endif
