// The options and operation names of atomics.cuh, which is the header to include.
#ifndef CUDACOMPAT_DETAIL_ATOMICS_OPTIONS_CUH
#define CUDACOMPAT_DETAIL_ATOMICS_OPTIONS_CUH

#include "../standard.cuh"

namespace cudacompat {

/// The operations, for atomic_is_native.
enum class atomic_op {
  add,
  sub,
  mul,
  min,
  max,
  exchange,
  compare_exchange,
  bit_and,
  bit_or,
  bit_xor
};

/// The threads among which an operation is atomic.
enum class atomic_scope { block, device, system };

/// The type of an atomic's last argument. Use the constants below.
template <atomic_scope Scope = atomic_scope::device, bool InDeviceMemory = false,
          bool MayFlush = false>
struct atomic_options {
  static constexpr atomic_scope scope = Scope;
  static constexpr bool in_device_memory = InDeviceMemory;
  static constexpr bool may_flush = MayFlush;
};

/// Atomic among the threads of the block; of this GPU (the default); of every GPU and the host.
constexpr atomic_options<atomic_scope::block> block_scope{};
constexpr atomic_options<atomic_scope::device> device_scope{};
constexpr atomic_options<atomic_scope::system> system_scope{};

/// Promises that the cell is in shared memory, or in memory that hipMalloc gave on this GPU: never
/// managed or host memory, nor another GPU's. AMD GPUs then use instructions that elsewhere lose
/// updates. It changes nothing on CUDA.
constexpr atomic_options<atomic_scope::device, true> device_memory{};

/// Lets a float add flush subnormals to zero, which makes it CUDA's bare instruction. It changes
/// nothing on AMD.
constexpr atomic_options<atomic_scope::device, false, true> flush_subnormals{};

/// Several options, in any order: `block_scope | device_memory`.
template <atomic_scope A, bool InA, bool FlushA, atomic_scope B, bool InB, bool FlushB>
CUDACOMPAT_HOST_DEVICE constexpr atomic_options<A == atomic_scope::device ? B : A, InA || InB,
                                                FlushA || FlushB>
operator|(atomic_options<A, InA, FlushA> /*left*/, atomic_options<B, InB, FlushB> /*right*/) {
  static_assert(A == B || A == atomic_scope::device || B == atomic_scope::device,
                "an atomic has one scope");
  return {};
}

namespace detail {

template <atomic_op Op>
struct op_tag {};

}  // namespace detail
}  // namespace cudacompat

#endif
