// Each vendor's warp instructions under one set of names. Not for direct use.
#ifndef CUDACOMPAT_DETAIL_LANES_CUH
#define CUDACOMPAT_DETAIL_LANES_CUH

#include "standard.cuh"

/// cudacompat::warp_size for the preprocessor. Newer clang has no macro for AMD's width, but offers
/// the 32-lane ballot only where the width is 32.
#if !CUDACOMPAT_HIP
#define CUDACOMPAT_WARP_SIZE 32
#elif !CUDACOMPAT_DEVICE_PASS
#define CUDACOMPAT_WARP_SIZE 64
#elif defined(__SPIRV__) && defined(CUDACOMPAT_SPIRV_WARP_SIZE)
#define CUDACOMPAT_WARP_SIZE CUDACOMPAT_SPIRV_WARP_SIZE
#elif defined(__SPIRV__)
#error "amdgcnspirv runs with 32 or 64 lanes: name the GPUs, or define CUDACOMPAT_SPIRV_WARP_SIZE"
#define CUDACOMPAT_WARP_SIZE 64  // so that no other error follows
#elif !defined(__AMDGCN__) || __clang_major__ < 19
#define CUDACOMPAT_WARP_SIZE __AMDGCN_WAVEFRONT_SIZE
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
#define CUDACOMPAT_WARP_SIZE 32
#else
#define CUDACOMPAT_WARP_SIZE 64
#endif

/// This pass has one instruction that reduces a warp of integers, and one that finds equal values.
#define CUDACOMPAT_HAS_WARP_REDUX (CUDACOMPAT_CUDA_ARCH >= 800)
#define CUDACOMPAT_HAS_WARP_MATCH (CUDACOMPAT_CUDA_ARCH >= 700)

namespace cudacompat {
namespace detail {

using lane_mask = std::conditional<CUDACOMPAT_WARP_SIZE == 32, std::uint32_t, std::uint64_t>::type;
constexpr lane_mask all_lanes = ~lane_mask{0};

// The ways in which pass() moves a word between lanes.
struct indexed {};
struct butterfly {};
struct upward {};
struct downward {};

#if CUDACOMPAT_HIP

#if !CUDACOMPAT_RTC
inline int device_warp_size(int device) {
  int size = 0;
  return hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, device) == hipSuccess ? size : 0;
}
#endif

CUDACOMPAT_DEVICE int lane() { return static_cast<int>(__lane_id()); }
CUDACOMPAT_DEVICE lane_mask active() { return static_cast<lane_mask>(__ballot(1)); }
CUDACOMPAT_DEVICE int first(lane_mask lanes) { return lanes ? __builtin_ctzll(lanes) : -1; }
CUDACOMPAT_DEVICE int last(lane_mask lanes) { return lanes ? 63 - __builtin_clzll(lanes) : -1; }

// A wavefront runs in step: only the compiler needs holding back.
CUDACOMPAT_DEVICE void sync() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

CUDACOMPAT_DEVICE lane_mask vote(lane_mask members, bool predicate) {
  return static_cast<lane_mask>(__ballot(predicate)) & members;
}
// Of `members`, those whose word agrees with the caller's in `bit`. Other lanes may be in it too.
CUDACOMPAT_DEVICE lane_mask agreeing(lane_mask members, unsigned word, unsigned bit) {
  const lane_mask set = vote(members, word & bit);
  return word & bit ? set : ~set;
}
CUDACOMPAT_DEVICE bool any_lane(bool predicate) { return vote(all_lanes, predicate) != 0; }
CUDACOMPAT_DEVICE bool every_lane(bool predicate) { return !any_lane(!predicate); }

// HIP 5 does not wrap the lane into its group.
CUDACOMPAT_DEVICE int pass(indexed /*way*/, lane_mask /*members*/, int word, int from, int width) {
  return __shfl(word, from & (width - 1), width);
}
CUDACOMPAT_DEVICE int pass(butterfly /*way*/, lane_mask /*members*/, int word, int by, int width) {
  return __shfl_xor(word, by, width);
}
CUDACOMPAT_DEVICE int pass(upward /*way*/, lane_mask /*members*/, int word, int by, int width) {
  return __shfl_up(word, static_cast<unsigned>(by), width);
}
CUDACOMPAT_DEVICE int pass(downward /*way*/, lane_mask /*members*/, int word, int by, int width) {
  return __shfl_down(word, static_cast<unsigned>(by), width);
}

#else

#if !CUDACOMPAT_RTC
inline int device_warp_size(int device) {
  int size = 0;
  return cudaDeviceGetAttribute(&size, cudaDevAttrWarpSize, device) == cudaSuccess ? size : 0;
}
#endif

CUDACOMPAT_DEVICE int lane() {
  unsigned id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return static_cast<int>(id);
}
CUDACOMPAT_DEVICE lane_mask active() { return __activemask(); }
CUDACOMPAT_DEVICE int first(lane_mask lanes) { return __ffs(static_cast<int>(lanes)) - 1; }
CUDACOMPAT_DEVICE int last(lane_mask lanes) { return 31 - __clz(static_cast<int>(lanes)); }
CUDACOMPAT_DEVICE void sync() { __syncwarp(); }

CUDACOMPAT_DEVICE lane_mask vote(lane_mask members, bool predicate) {
  return __ballot_sync(members, predicate);
}
// As assembly, since nvcc would take twice the instructions.
CUDACOMPAT_DEVICE lane_mask agreeing(lane_mask members, unsigned word, unsigned bit) {
  lane_mask lanes;
  asm volatile(
      "{.reg .pred p; .reg .b32 b; and.b32 b, %2, %3; setp.ne.u32 p, b, 0;"
      " vote.sync.ballot.b32 %0, p, %1; @!p not.b32 %0, %0;}"
      : "=r"(lanes)
      : "r"(members), "r"(word), "r"(bit));
  return lanes;
}
CUDACOMPAT_DEVICE bool any_lane(bool predicate) { return __any_sync(all_lanes, predicate) != 0; }
CUDACOMPAT_DEVICE bool every_lane(bool predicate) { return __all_sync(all_lanes, predicate) != 0; }

CUDACOMPAT_DEVICE int pass(indexed /*way*/, lane_mask members, int word, int from, int width) {
  return __shfl_sync(members, word, from, width);
}
CUDACOMPAT_DEVICE int pass(butterfly /*way*/, lane_mask members, int word, int by, int width) {
  return __shfl_xor_sync(members, word, by, width);
}
CUDACOMPAT_DEVICE int pass(upward /*way*/, lane_mask members, int word, int by, int width) {
  return __shfl_up_sync(members, word, static_cast<unsigned>(by), width);
}
CUDACOMPAT_DEVICE int pass(downward /*way*/, lane_mask members, int word, int by, int width) {
  return __shfl_down_sync(members, word, static_cast<unsigned>(by), width);
}

#endif

}  // namespace detail
}  // namespace cudacompat

#endif
