// Lanes, shuffles, votes, reductions and scans that hold for warps of 32 and of 64 lanes.
// Unless a function says otherwise, every thread of the warp must call it together.
#ifndef CUDACOMPAT_WARP_CUH
#define CUDACOMPAT_WARP_CUH

#include "detail/block_reduce.cuh"
#include "detail/block_redux.cuh"
#include "detail/block_scan.cuh"
#include "detail/functors.cuh"
#include "detail/shuffles.cuh"
#include "detail/warp_collectives.cuh"

namespace cudacompat {

/// Reduces each group of Width lanes, by default the whole warp, by a commutative and associative
/// `op`. Every lane gets its group's result.
template <int Width = warp_size, class T, class Op>
CUDACOMPAT_DEVICE T warp_reduce(const T &value, Op op) {
  detail::check_width<Width>();
  return detail::reduce_group<Width>(value, op);
}

/// The same over the first `count` lanes, 1 to warp_size: for a ragged tail, or the last warp of a
/// block whose size is no multiple of warp_size. The other lanes' values are ignored.
template <class T, class Op>
CUDACOMPAT_DEVICE T warp_reduce(const T &value, Op op, int count) {
  return detail::reduce_first(value, op, count);
}

/// An inclusive scan of each group of Width lanes, by an associative `op`: each lane gets the
/// values from its group's first to its own, combined in that order.
template <int Width = warp_size, class T, class Op>
CUDACOMPAT_DEVICE T warp_scan(const T &value, Op op) {
  detail::check_width<Width>();
  return detail::scan_group<Width>(value, op);
}

/// Reduces a block of any size and shape by a commutative and associative `op`. Every thread of the
/// block must call it, and each gets the result. It brings its own shared memory, and calls may
/// follow one another with no barrier between; it is no barrier itself.
/// Threads, if given, must be the number of threads in the block, and makes it faster.
template <int Threads = 0, class T, class Op>
CUDACOMPAT_DEVICE T block_reduce(const T &value, Op op) {
  return detail::block_reducer<Threads, T, Op>::run(value, op);
}

/// An inclusive scan of the block by an associative `op`, in the order of threadIdx.x, then y, then
/// z. The rest is as for block_reduce.
template <int Threads = 0, class T, class Op>
CUDACOMPAT_DEVICE T block_scan(const T &value, Op op) {
  return detail::block_scanner<Threads, T, Op>::run(value, op);
}

}  // namespace cudacompat

#endif
