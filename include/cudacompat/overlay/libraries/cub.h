// CUB on hipCUB. Its warp collectives default to a wavefront, so they are given new defaults.
#ifndef CUDACOMPAT_OVERLAY_LIBRARIES_CUB_H
#define CUDACOMPAT_OVERLAY_LIBRARIES_CUB_H

#if !__has_include(<hipcub/hipcub.hpp>)
#error "cudacompat: on AMD GPUs CUB is hipCUB, which is not installed"
#else

#include "enter.h"
#define WarpReduce WavefrontReduce
#define WarpScan WavefrontScan
#define WarpExchange WavefrontExchange
#define WarpLoad WavefrontLoad
#define WarpStore WavefrontStore
#define WarpMergeSort WavefrontMergeSort
#define LaneId WavefrontLaneId
#define WarpId WavefrontId
#define WarpMask WavefrontMask
#define LaneMaskLt WavefrontMaskLt
#define LaneMaskLe WavefrontMaskLe
#define LaneMaskGt WavefrontMaskGt
#define LaneMaskGe WavefrontMaskGe
#define ShuffleUp WavefrontShuffleUp
#define ShuffleDown WavefrontShuffleDown
#define ShuffleIndex WavefrontShuffleIndex
#define WARP_ANY WAVEFRONT_ANY
#define WARP_ALL WAVEFRONT_ALL
#define WARP_BALLOT WAVEFRONT_BALLOT
#include <hipcub/hipcub.hpp>
#undef WarpReduce
#undef WarpScan
#undef WarpExchange
#undef WarpLoad
#undef WarpStore
#undef WarpMergeSort
#undef LaneId
#undef WarpId
#undef WarpMask
#undef LaneMaskLt
#undef LaneMaskLe
#undef LaneMaskGt
#undef LaneMaskGe
#undef ShuffleUp
#undef ShuffleDown
#undef ShuffleIndex
#undef WARP_ANY
#undef WARP_ALL
#undef WARP_BALLOT
#include "leave.h"

// The CUB of CUDA 11.7.
#define CUB_VERSION 101500
#define CUB_NS_QUALIFIER ::cub
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_RUNTIME_FUNCTION __host__
#define CubDebug(status) HipcubDebug(status)
#define CubDebugExit(status) (CubDebug(status) ? exit(1) : void())

// The polyfill's old names. Where hipCUB has one too, `using namespace cub` makes it ambiguous, so
// the common ones wait for a release that may drop them.
#if __cplusplus >= 201402L && CUDACOMPAT_HIP
#include "../../iterators.cuh"
#include "../../polyfill/names/cccl/cub_utilities.cuh"
namespace cudacompat {
namespace overlay {
namespace old_cub_names {
#if HIPCUB_VERSION >= 500000
using namespace old_cub;
using ::cudacompat::ConstantInputIterator;
using ::cudacompat::CountingInputIterator;
using ::cudacompat::DiscardOutputIterator;
using ::cudacompat::TransformInputIterator;
#else
using old_cub::ArrayWrapper;
using old_cub::BinaryFlip;
using old_cub::MakeBinaryFlip;
using old_cub::MemBoundScaling;
using old_cub::RegBoundScaling;
using old_cub::ValueCache;
#endif
}  // namespace old_cub_names
}  // namespace overlay
}  // namespace cudacompat
namespace hipcub {
using namespace ::cudacompat::overlay::old_cub_names;
}
#endif

namespace hipcub {

template <class T, int Lanes = 32, int Architecture = 0>
using WarpReduce = WavefrontReduce<T, Lanes>;
template <class T, int Lanes = 32, int Architecture = 0>
using WarpScan = WavefrontScan<T, Lanes>;
template <class T, int Items, int Lanes = 32, int Architecture = 0>
using WarpExchange = WavefrontExchange<T, Items, Lanes>;
template <class T, int Items, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32,
          int Architecture = 0>
using WarpLoad = WavefrontLoad<T, Items, Algorithm, Lanes>;
template <class T, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32,
          int Architecture = 0>
using WarpStore = WavefrontStore<T, Items, Algorithm, Lanes>;
template <class Key, int Items, int Lanes = 32, class Value = NullType, int Architecture = 0>
using WarpMergeSort = WavefrontMergeSort<Key, Items, Lanes, Value>;

#if CUDACOMPAT_HIP
CUDACOMPAT_DEVICE unsigned LaneId() { return cudacompat::overlay::lane(); }
CUDACOMPAT_DEVICE unsigned WarpId() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}
template <int Lanes, int Architecture = 0>
CUDACOMPAT_DEVICE unsigned WarpMask(unsigned group) {
  return ~0U >> (32 - Lanes) << ((Lanes & (Lanes - 1)) ? 0 : group * Lanes % 32);
}
CUDACOMPAT_DEVICE unsigned LaneMaskLt() { return (1U << LaneId()) - 1; }
CUDACOMPAT_DEVICE unsigned LaneMaskLe() { return (2U << LaneId()) - 1; }
CUDACOMPAT_DEVICE unsigned LaneMaskGt() { return ~LaneMaskLe(); }
CUDACOMPAT_DEVICE unsigned LaneMaskGe() { return ~LaneMaskLt(); }
CUDACOMPAT_DEVICE int WARP_ANY(int predicate, unsigned mask) { return __any_sync(mask, predicate); }
CUDACOMPAT_DEVICE int WARP_ALL(int predicate, unsigned mask) { return __all_sync(mask, predicate); }
CUDACOMPAT_DEVICE int WARP_BALLOT(int predicate, unsigned mask) {
  return static_cast<int>(__ballot_sync(mask, predicate));
}

// hipCUB's ignore the first and last lanes.
template <int Lanes, class T>
CUDACOMPAT_DEVICE T ShuffleUp(T value, int delta, int first, unsigned /*mask*/) {
  const bool inside = static_cast<int>(LaneId() % Lanes) - delta >= first;
  return cudacompat::overlay::read_lane(value, LaneId() - (inside ? delta : 0));
}
template <int Lanes, class T>
CUDACOMPAT_DEVICE T ShuffleDown(T value, int delta, int last, unsigned /*mask*/) {
  const bool inside = static_cast<int>(LaneId() % Lanes) + delta <= last;
  return cudacompat::overlay::read_lane(value, LaneId() + (inside ? delta : 0));
}
template <int Lanes, class T>
CUDACOMPAT_DEVICE T ShuffleIndex(T value, int lane, unsigned /*mask*/) {
  return cudacompat::overlay::read_lane(value, cudacompat::overlay::lane_at(lane, Lanes));
}
#endif

}  // namespace hipcub

// Not an alias, since programs add to it.
namespace cub {
using namespace ::hipcub;
}

#endif
#endif
