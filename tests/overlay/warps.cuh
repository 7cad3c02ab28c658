// Warp functions and cooperative groups. The blocks end in warps of 32 or of 16 threads.
#ifndef CC_TESTS_OVERLAY_WARPS_CUH
#define CC_TESTS_OVERLAY_WARPS_CUH

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "recorder.cuh"

namespace cg = cooperative_groups;

// Only the threads for which `condition` holds evaluate the expression.
#define RECORD_IF(condition, ...) \
  out.add(#condition ": " #__VA_ARGS__, false, (condition) ? value_of(__VA_ARGS__) : 0)

struct Place {
  unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  unsigned lane = thread % warpSize, warp = thread / warpSize;
  bool whole = (warp + 1) * warpSize <= blockDim.x * blockDim.y;
  unsigned live = whole ? 0xffffffff : 0xffff;
};

__device__ inline void warps(Recorder out, Operands &in) {
  const Place at;
  const unsigned lane = at.lane, live = at.live, word = in.words.c + lane, key = word % 5;
  const int width = at.whole ? warpSize : 16, number = word;
  const bool odd = at.warp % 2;
  int same = 0;

#define SHUFFLES(value, width)                             \
  RECORD(__shfl_sync(live, value, number, width));         \
  RECORD(__shfl_up_sync(live, value, 3, width));           \
  RECORD(__shfl_down_sync(live, value, word % 40, width)); \
  RECORD(__shfl_xor_sync(live, value, 13, width))
  SHUFFLES(number, width);
  SHUFFLES(word, 8);
  SHUFFLES(word, 1);
  SHUFFLES(in.longs.c, 16);
  SHUFFLES(long(in.longs.c), 2);
  SHUFFLES(size_t(in.longs.c), width);
  SHUFFLES(0LL + number, width);
  SHUFFLES(in.floats.c, 4);
  SHUFFLES(in.doubles.c, width);
  SHUFFLES(__ushort_as_half(in.halves.c), width);
  SHUFFLES(__ushort_as_bfloat16(in.brains.c), width);
  SHUFFLES(__floats2half2_rn(key, lane), width);
  SHUFFLES(__floats2bfloat162_rn(key, lane), width);
  RECORD_IF(at.whole, __shfl_sync(live, word, -1));
  RECORD_IF(at.whole, __shfl_up_sync(live, word, word % 70));
  RECORD_IF(at.whole, __shfl_down_sync(live, word, 16));
  RECORD_IF(at.whole, __shfl_xor_sync(live, word, 48));

#define COLLECTIVES(condition, mask)                                            \
  RECORD_IF(condition, __ballot_sync(mask, key));                               \
  RECORD_IF(condition, __any_sync(mask, word % 29 == 0));                       \
  RECORD_IF(condition, __all_sync(mask, word % 29));                            \
  RECORD_IF(condition, __uni_sync(mask, odd == (word % 29 == 0)));              \
  RECORD_IF(condition, __match_any_sync(mask, key));                            \
  RECORD_IF(condition, __match_any_sync(mask, 1ULL * key << 40));               \
  RECORD_IF(condition, __match_any_sync(mask, key % 2 ? 0.0F : -0.0F));         \
  RECORD_IF(condition, __match_all_sync(mask, odd ? key : 7, &same));           \
  RECORD_IF(condition, (__match_all_sync(mask, odd ? 0.5 : key, &same), same)); \
  RECORD_IF(condition, __reduce_add_sync(mask, number));                        \
  RECORD_IF(condition, __reduce_min_sync(mask, number));                        \
  RECORD_IF(condition, __reduce_max_sync(mask, number));                        \
  RECORD_IF(condition, __reduce_add_sync(mask, word));                          \
  RECORD_IF(condition, __reduce_min_sync(mask, word));                          \
  RECORD_IF(condition, __reduce_max_sync(mask, word));                          \
  RECORD_IF(condition, __reduce_and_sync(mask, ~(1U << word % 32)));            \
  RECORD_IF(condition, __reduce_or_sync(mask, 1U << word % 32));                \
  RECORD_IF(condition, __reduce_xor_sync(mask, word));                          \
  RECORD_IF(condition, __shfl_sync(mask, word, __ffs(mask) - 1))
  COLLECTIVES(true, live);
  // One half of a wavefront alone; scattered lanes; several masks at once.
  COLLECTIVES(odd, live);
  const unsigned scattered = live & (odd ? 0x9249c0a6 : 0x70f00519);
  COLLECTIVES(scattered >> lane & 1, scattered);
  const unsigned third = live & 0x49249249U << lane % 3;
  COLLECTIVES(true, third);

  // The halves of a wavefront on different paths.
  RECORD(odd ? __ballot_sync(live, key) : __shfl_xor_sync(live, word, 1));
  RECORD(odd ? __match_any_sync(live, key) : __reduce_add_sync(live, word));
  unsigned rounds = 0;
  for (unsigned left = key + at.warp; __any_sync(live, left); left -= left > 0) rounds++;
  RECORD(rounds);
  RECORD(__activemask());
  RECORD_IF(lane % 3 == at.warp % 3, __activemask());

  __shared__ unsigned shared[256];
  shared[at.thread] = word;
  __syncwarp(live);
  RECORD(shared[at.thread ^ 9]);
  __syncthreads();
  shared[at.thread] = key;
  if (at.whole) __syncwarp();
  RECORD_IF(at.whole, shared[at.thread ^ 31]);
}

struct Odd {
  unsigned char bytes[7];
};

template <class Group>
__device__ void within_warp(Recorder &out, bool member, const Group &group, unsigned word) {
  const unsigned key = word % 3;
  int same = 0;
  RECORD_IF(member, group.thread_rank() + 100 * group.size() + 10000 * group.num_threads());
  RECORD_IF(member, group.shfl(word, group.size() - 1));
  RECORD_IF(member, group.shfl(Odd{{1, 2, 3, 4, 5, 6, static_cast<unsigned char>(word)}}, 0));
  RECORD_IF(member, group.shfl_up(word, 2));
  RECORD_IF(member, group.shfl_down(word, 3));
  RECORD_IF(member, group.ballot(key));
  RECORD_IF(member, group.any(word % 11 == 0));
  RECORD_IF(member, group.all(word % 11));
  RECORD_IF(member, group.match_any(key));
  RECORD_IF(member, (group.match_all(word % 16 == 0, same), same));
  RECORD_IF(member, cg::reduce(group, word, cg::plus<unsigned>()));
  RECORD_IF(member, cg::reduce(group, int(word), cg::less<int>()));
  RECORD_IF(member, cg::reduce(group, double(word), cg::greater<double>()));
  RECORD_IF(member, cg::reduce(group, word | 0xff0, cg::bit_and<unsigned>()));
  RECORD_IF(member, cg::reduce(group, word & 0x1001, cg::bit_or<unsigned>()));
  RECORD_IF(member, cg::reduce(group, word, cg::bit_xor<unsigned>()));
  RECORD_IF(member, cg::inclusive_scan(group, word));
  RECORD_IF(member, cg::exclusive_scan(group, word));
  RECORD_IF(member, cg::inclusive_scan(group, word, cg::greater<unsigned>()));
  RECORD_IF(member, (cg::sync(group), cg::invoke_one_broadcast(group, [=] { return key; }) < 3));
}

template <unsigned Size>
__device__ void tiles(Recorder &out, bool member, unsigned word) {
  const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block());
  within_warp(out, member, tile, word);
  RECORD_IF(member, tile.shfl_xor(word, Size / 2));
  RECORD_IF(member, tile.meta_group_rank() + 1000 * tile.meta_group_size());
}

__device__ inline void groups(Recorder out, Operands &in) {
  const Place at;
  const unsigned word = in.words.c + at.lane;
  const cg::thread_block block = cg::this_thread_block();
  const cg::grid_group grid = cg::this_grid();
  RECORD(block.thread_rank() + 1000 * block.size() + 1000000 * block.group_index().x);
  RECORD(block.thread_index().y + 1000 * block.group_dim().x);
  RECORD(grid.thread_rank() + 10000 * grid.size());
  RECORD(grid.block_rank() + 1000 * grid.num_blocks());
  RECORD(cg::this_thread().size() + cg::thread_rank(block) + cg::group_size(block));

  tiles<32>(out, at.whole, word);
  tiles<16>(out, true, word);
  tiles<4>(out, at.thread / 4 % 3 == 0, word);
  tiles<1>(out, true, word);
  const auto sixteen = cg::tiled_partition<16>(block);
  const auto nested = cg::tiled_partition<4>(sixteen);
  RECORD(nested.meta_group_rank() + 100 * nested.meta_group_size() + 10000 * nested.thread_rank());
  const cg::thread_group sized = cg::tiled_partition(block, 8);
  RECORD((sized.sync(), sized.thread_rank() + 100 * sized.size()));

  within_warp(out, true, cg::labeled_partition(sixteen, int(word % 3)), word / 3);
  within_warp(out, true, cg::binary_partition(sixteen, word % 3 == 0), word / 3);
  const bool chosen = word % 3;
  RECORD_IF(chosen, cg::coalesced_threads().thread_rank());
  RECORD_IF(chosen, cg::reduce(cg::coalesced_threads(), word, cg::plus<unsigned>()));
  RECORD_IF(chosen, cg::tiled_partition(cg::coalesced_threads(), 4).ballot(word % 2));

  __shared__ unsigned long long copy[256];
  __shared__ unsigned callers;
  const unsigned long long *last_row = out.row[-1].values + (out.column - at.thread);
  cg::memcpy_async(block, copy, last_row, block.size() * sizeof *copy);
  cg::invoke_one(block, [&] { callers = 7; });
  cg::wait(block);
  RECORD(copy[block.size() - 1 - at.thread] + callers);
}

#endif
