/* What the kernels multiply by, in place of a division. */
#ifndef CC_DIVIDERS_H
#define CC_DIVIDERS_H

#include "problem.h"

static inline int cc_log2_above(int64_t n) { return __builtin_ctzll((uint64_t)cc_power_above(n)); }

static inline cc_divider cc_divider_of(int64_t divisor) {
  __extension__ typedef unsigned __int128 wide;
  const int shift = cc_log2_above(divisor);
  const cc_divider by = {(uint64_t)(((wide)1 << (63 + shift)) / (uint64_t)divisor) + 1, shift};
  return by;
}

static inline cc_int_divider cc_int_divider_of(int divisor) {
  const int shift = cc_log2_above(divisor);
  const cc_int_divider by = {(uint32_t)((UINT64_C(1) << (31 + shift)) / (uint64_t)divisor) + 1,
                             shift};
  return by;
}

static inline cc_small_divider cc_small_divider_of(int divisor) {
  const cc_small_divider by = {(UINT32_C(1) << 31) / (uint32_t)divisor + 1};
  return by;
}

#endif
