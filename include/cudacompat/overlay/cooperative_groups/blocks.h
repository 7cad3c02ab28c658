// The groups of a whole block and a whole grid, and the group of any kind.
#ifndef CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_BLOCKS_H
#define CUDACOMPAT_OVERLAY_COOPERATIVE_GROUPS_BLOCKS_H

namespace cooperative_groups {
namespace details {

CUDACOMPAT_DEVICE unsigned long long volume(dim3 size) { return 1ULL * size.x * size.y * size.z; }
CUDACOMPAT_DEVICE unsigned long long place(dim3 index, dim3 size) {
  return (1ULL * index.z * size.y + index.y) * size.x + index.x;
}
CUDACOMPAT_DEVICE unsigned block_size() { return static_cast<unsigned>(volume(blockDim)); }
CUDACOMPAT_DEVICE unsigned rank_in_block() {
  return static_cast<unsigned>(place(threadIdx, blockDim));
}

enum class extent { lanes, block, grid };

}  // namespace details

class thread_group {
 public:
  CUDACOMPAT_DEVICE thread_group(details::extent extent, unsigned lanes)
      : extent_(extent), lanes_(lanes) {}

  CUDACOMPAT_DEVICE void sync() const {
    if (extent_ == details::extent::lanes) return __syncwarp(lanes_);
    if (extent_ == details::extent::block) return __syncthreads();
    __ockl_grid_sync();
  }
  CUDACOMPAT_DEVICE unsigned long long num_threads() const {
    if (extent_ == details::extent::lanes) return __popc(lanes_);
    if (extent_ == details::extent::block) return details::block_size();
    return details::volume(gridDim) * details::block_size();
  }
  CUDACOMPAT_DEVICE unsigned long long size() const { return num_threads(); }
  CUDACOMPAT_DEVICE unsigned long long thread_rank() const {
    if (extent_ == details::extent::lanes) {
      return __popc(lanes_ & ((1U << cudacompat::overlay::lane()) - 1));
    }
    if (extent_ == details::extent::block) return details::rank_in_block();
    return details::place(blockIdx, gridDim) * details::block_size() + details::rank_in_block();
  }

  // Not CUDA's: the members in the caller's warp.
  CUDACOMPAT_DEVICE unsigned __lanes() const { return lanes_; }

 private:
  details::extent extent_;
  unsigned lanes_;
};

class thread_block : public thread_group {
 public:
  // The block's last warp may be short.
  CUDACOMPAT_DEVICE thread_block()
      : thread_group(details::extent::block,
                     ~0U >> (32 - min(32U, num_threads() - thread_rank() / 32 * 32))) {}

  static CUDACOMPAT_DEVICE void sync() { __syncthreads(); }
  static CUDACOMPAT_DEVICE unsigned num_threads() { return details::block_size(); }
  static CUDACOMPAT_DEVICE unsigned size() { return num_threads(); }
  static CUDACOMPAT_DEVICE unsigned thread_rank() { return details::rank_in_block(); }
  static CUDACOMPAT_DEVICE dim3 group_index() { return blockIdx; }
  static CUDACOMPAT_DEVICE dim3 thread_index() { return threadIdx; }
  static CUDACOMPAT_DEVICE dim3 dim_threads() { return blockDim; }
  static CUDACOMPAT_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  CUDACOMPAT_DEVICE grid_group() : thread_group(details::extent::grid, thread_block().__lanes()) {}

  static CUDACOMPAT_DEVICE bool is_valid() { return __ockl_grid_is_valid(); }
  static CUDACOMPAT_DEVICE unsigned long long num_blocks() { return details::volume(gridDim); }
  static CUDACOMPAT_DEVICE unsigned long long block_rank() {
    return details::place(blockIdx, gridDim);
  }
  static CUDACOMPAT_DEVICE dim3 block_index() { return blockIdx; }
  static CUDACOMPAT_DEVICE dim3 dim_blocks() { return gridDim; }
  static CUDACOMPAT_DEVICE dim3 group_dim() { return gridDim; }
};

CUDACOMPAT_DEVICE thread_block this_thread_block() { return {}; }
CUDACOMPAT_DEVICE grid_group this_grid() { return {}; }

}  // namespace cooperative_groups

#endif
