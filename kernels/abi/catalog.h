/* How C finds the kernels. Each function is in a file of its own, so that they compile side by side
 * and a first call loads only the one that it needs. */
#ifndef CC_TABLES_H
#define CC_TABLES_H

/* The operations that share their kernels. */
typedef enum cc_family {
  CC_TOTAL,
  CC_EXTREME,
  CC_EXTREME_POSITION,
  CC_PLAIN_SOFTMAX, /* this and the rest are the softmax kernels */
  CC_SCALED_SOFTMAX,
  CC_WIDE_SCALED_SOFTMAX, /* f32 from 16 bits, which has no tile */
  CC_MASKED_SOFTMAX,      /* this and the next have no columns */
  CC_WIDE_MASKED_SOFTMAX,
  CC_BACKWARD,
  CC_FAMILY_COUNT
} cc_family;

typedef enum cc_kernel {
  CC_KERNEL_DIRECT,
  CC_KERNEL_TILE,
  CC_KERNEL_LEAN_1_PACK,
  CC_KERNEL_LEAN_4_PACKS,
  CC_KERNEL_LEAN_4_ELEMENTS,
  CC_KERNEL_LEAN_8_ELEMENTS,
  CC_KERNEL_LEAN_16_ELEMENTS,
  CC_KERNEL_LEAN_CUT, /* one pack, under a causal limit or lengths */
  CC_KERNEL_HELD_ROWS,
  CC_KERNEL_HELD_FEW_PACKS,  /* fewer steps, for small problems */
  CC_KERNEL_HELD_HALF_PACKS, /* 16-bit reductions: fewer elements at the edges, so fewer lanes */
  CC_KERNEL_STREAMED_ROWS,
  CC_KERNEL_PACKED_COLUMNS,
  CC_KERNEL_SINGLE_COLUMNS,
  CC_KERNEL_COUNT
} cc_kernel;

#ifdef __cplusplus
extern "C" {
#endif

/* Gives the address to launch a kernel by. It takes one cc_arguments. */
typedef const void *cc_kernel_finder(cc_family family, cc_kernel kernel);

cc_kernel_finder cc_reduction_kernel_f32, cc_reduction_kernel_f16, cc_reduction_kernel_bf16,
    cc_reduction_kernel_f64, cc_reduction_kernel_i32, cc_reduction_kernel_i64;
cc_kernel_finder cc_softmax_kernel_f32, cc_softmax_kernel_f16, cc_softmax_kernel_bf16,
    cc_softmax_kernel_f64;

#ifdef __cplusplus
}
#endif

#endif
