// CUB's old wrappers of PTX instructions.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_INTRINSICS_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_INTRINSICS_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../../platform.h"

namespace cudacompat {
namespace old_cub {

#define CUDACOMPAT_SPECIAL_REGISTER(name, special)   \
  CUDACOMPAT_DEVICE unsigned name() {                \
    unsigned value;                                  \
    asm("mov.u32 %0, %%" special ";" : "=r"(value)); \
    return value;                                    \
  }
CUDACOMPAT_SPECIAL_REGISTER(LaneId, "laneid")
CUDACOMPAT_SPECIAL_REGISTER(WarpId, "warpid")
CUDACOMPAT_SPECIAL_REGISTER(LaneMaskLt, "lanemask_lt")
CUDACOMPAT_SPECIAL_REGISTER(LaneMaskLe, "lanemask_le")
CUDACOMPAT_SPECIAL_REGISTER(LaneMaskGt, "lanemask_gt")
CUDACOMPAT_SPECIAL_REGISTER(LaneMaskGe, "lanemask_ge")
#undef CUDACOMPAT_SPECIAL_REGISTER

CUDACOMPAT_DEVICE void CTA_SYNC() { __syncthreads(); }
CUDACOMPAT_DEVICE int CTA_SYNC_AND(int vote) { return __syncthreads_and(vote); }
CUDACOMPAT_DEVICE int CTA_SYNC_OR(int vote) { return __syncthreads_or(vote); }
CUDACOMPAT_DEVICE void WARP_SYNC(unsigned lanes) { __syncwarp(lanes); }
CUDACOMPAT_DEVICE int WARP_ANY(int vote, unsigned lanes) { return __any_sync(lanes, vote); }
CUDACOMPAT_DEVICE int WARP_ALL(int vote, unsigned lanes) { return __all_sync(lanes, vote); }
CUDACOMPAT_DEVICE int WARP_BALLOT(int vote, unsigned lanes) {
  return static_cast<int>(__ballot_sync(lanes, vote));
}

CUDACOMPAT_DEVICE unsigned SHFL_IDX_SYNC(unsigned word, int source, unsigned lanes) {
  return __shfl_sync(lanes, word, source);
}
// `segment` is the instruction's own operand: a segment mask and a last lane.
CUDACOMPAT_DEVICE unsigned SHFL_IDX_SYNC(unsigned word, int source, int segment, unsigned lanes) {
  unsigned result;
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, %3, %4;"
               : "=r"(result)
               : "r"(word), "r"(source), "r"(segment), "r"(lanes));
  return result;
}

CUDACOMPAT_DEVICE void BFI(unsigned &result, unsigned base, unsigned field, unsigned first_bit,
                           unsigned bits) {
  asm("bfi.b32 %0, %1, %2, %3, %4;"
      : "=r"(result)
      : "r"(field), "r"(base), "r"(first_bit), "r"(bits));
}
CUDACOMPAT_DEVICE unsigned SHR_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_rc(value, 0, shift) + addend;
}
CUDACOMPAT_DEVICE unsigned SHL_ADD(unsigned value, unsigned shift, unsigned addend) {
  return __funnelshift_lc(0, value, shift) + addend;
}
CUDACOMPAT_DEVICE unsigned IADD3(unsigned a, unsigned b, unsigned c) { return a + b + c; }
CUDACOMPAT_DEVICE int PRMT(unsigned low, unsigned high, unsigned selector) {
  int result;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
  return result;
}
CUDACOMPAT_DEVICE void BAR(int threads) {
  asm volatile("bar.sync 1, %0;" : : "r"(threads) : "memory");
}
CUDACOMPAT_DEVICE float FMUL_RZ(float a, float b) { return __fmul_rz(a, b); }
CUDACOMPAT_DEVICE float FFMA_RZ(float a, float b, float c) { return __fmaf_rz(a, b, c); }
CUDACOMPAT_DEVICE void ThreadTrap() { __trap(); }

}  // namespace old_cub
}  // namespace cudacompat

#endif
