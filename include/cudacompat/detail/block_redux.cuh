// How a block reduces where one instruction reduces a warp. warp.cuh is the header to include.
//
// The warps' results meet in atomics on shared memory. Each lane has a cell of its own to update,
// which is quicker than leaving the update to one lane.
#ifndef CUDACOMPAT_DETAIL_BLOCK_REDUX_CUH
#define CUDACOMPAT_DETAIL_BLOCK_REDUX_CUH

#include "block_reduce.cuh"

#if CUDACOMPAT_HAS_WARP_REDUX
namespace cudacompat {
namespace detail {

template <int Threads, class T, class Op>
struct block_reducer<Threads, T, Op, true> {
  using Block = block_view<Threads>;
  using Redux = has_redux<T, Op>;
  using Word = decltype(Redux::encode(std::declval<T>()));
  static constexpr unsigned few_warps = 6;

  static CUDACOMPAT_DEVICE T run(const T &value, Op op) {
    if (Block::most <= warp_size) return detail::reduce_group<warp_size>(value, op);
    return Redux::decode(reduce(Block{}, Redux::encode(value), typename Redux::Operation{}));
  }

  // One warp needs none of the block's barriers. The test takes no branch.
  static CUDACOMPAT_DEVICE void barrier(const Block &block) {
    block.threads > warp_size ? __syncthreads() : sync();
  }

  // A sum is what the first cell gains, whatever it held.
  static CUDACOMPAT_DEVICE Word reduce(const Block &block, Word word, add op) {
    __shared__ unsigned memory[warp_size];
    const unsigned *const first = detail::hoisted(&memory[0]);
    const unsigned before = *first;
    word = redux(op, word);
    barrier(block);
    ::atomicAdd(detail::hoisted(memory + block.lane()), static_cast<unsigned>(word));
    barrier(block);
    return static_cast<Word>(*first - before);
  }

  // An extreme needs its cell reset, so each warp has one, which no other warp reads. Only whole
  // warps reach every cell, and only a few gain by it.
  template <bool Largest>
  static CUDACOMPAT_DEVICE Word reduce(const Block &block, Word word, extreme<Largest, true> op) {
    __shared__ Word memory[warp_size + 1];
    Word *const of_warp = detail::hoisted(memory + block.warp());
    Word *const of_lane = detail::hoisted(memory + block.lane());
    const Word *const of_some_warp =
        detail::hoisted(memory + lesser(block.lane(), (block.threads - 1) / warp_size));
    Word *const result = detail::hoisted(memory + warp_size);
    const bool leads = hoisted(block.lane() == 0);
    const bool few = block.threads <= warp_size ||
                     (block.threads % warp_size == 0 && block.threads <= few_warps * warp_size);

    if (Block::of_size(few)) {
      sync();
      if (leads) *of_warp = neutral(op, as<Word>{});
      word = redux(op, word);
      barrier(block);
      Largest ? ::atomicMax(of_lane, word) : ::atomicMin(of_lane, word);
      barrier(block);
      return *of_warp;
    }

    // The first warp reduces the warps' results. Its spare lanes repeat the last.
    const bool rakes = block.in_first_warp();
    word = redux(op, word);
    if (leads) *of_warp = word;
    __syncthreads();
    if (rakes) {
      word = redux(op, *of_some_warp);
      if (leads) *result = word;
    }
    __syncthreads();
    return *result;
  }
};

}  // namespace detail
}  // namespace cudacompat
#endif

#endif
