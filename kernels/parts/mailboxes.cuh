// A row that the blocks of a cooperative launch share: they post their states to one another
// through scratch memory. A slot has one writer and one reader, who knows a message by the call's
// tag and then wipes it. So the scratch may hold anything, and a graph's next replay finds no old
// message.
#pragma once

#include "../abi/catalog.h"
#include "row_blocks.cuh"

namespace cc {

// Only 8 bytes are sure to arrive together, so each 4 of the state travel beside half of the tag.
template <class State>
class Slot {
 public:
  CC_DEVICE void post(State state, uint64_t tag) {
    Payload payload = {};
    memcpy(&payload, &state, sizeof state);
    CC_UNROLL
    for (int i = 0; i < count; ++i) {
      store_coherent(pairs + i,
                     {(tag & high) | payload.words[i][0], tag << 32 | payload.words[i][1]});
    }
  }

  CC_DEVICE State take(uint64_t tag) {
    Payload payload;
    for (;; back_off()) {
      uint64_t mismatch = 0;
      CC_UNROLL
      for (int i = 0; i < count; ++i) {
        const WordPair seen = load_coherent(pairs + i);
        mismatch |= (seen.first ^ tag) | (seen.second ^ tag << 32);
        payload.words[i][0] = static_cast<uint32_t>(seen.first);
        payload.words[i][1] = static_cast<uint32_t>(seen.second);
      }
      if ((mismatch & high) == 0) break;
    }
    CC_UNROLL
    for (WordPair &pair : pairs) store_coherent(&pair, {});
    State state;
    memcpy(&state, &payload, sizeof state);
    return state;
  }

 private:
  static constexpr int count = cc_slot_bytes(sizeof(State)) / sizeof(WordPair);
  static constexpr uint64_t high = uint64_t{UINT32_MAX} << 32;
  struct Payload {
    uint32_t words[count][2];
  };

  WordPair pairs[count];
};

struct InGrid : Alone {
  static CC_DEVICE bool has_peers(const cc_geometry &) { return true; }

  // Unless there are rows to write, only the first block has a mailbox, and gets the row's state.
  template <class Op, class State>
  static CC_DEVICE State total(const Op &op, State of_block) {
    const cc_arguments &args = op.args;
    const unsigned blocks = args.geometry.row_blocks, thread = threadIdx.x, block = blockIdx.y;
    unsigned receivers = 1;
    if constexpr (Op::elementwise) receivers = op.writes_rows() ? blocks : 1;
    auto mailbox = [&](unsigned receiver) {
      return static_cast<Slot<State> *>(args.partials) +
             (blockIdx.x * receivers + receiver) * blocks;
    };
    if (thread < receivers) mailbox(thread)[block].post(of_block, args.tag);
    if (block >= receivers) return of_block;
    __syncthreads();  // the block's own reduction has done with its shared memory
    const bool reads = thread < blocks;
    return op.merge(
        OneState<State>{reads ? mailbox(block)[thread].take(args.tag) : of_block, reads},
        Block<false>(args.block_x));
  }

  template <class Op, class State>
  static CC_DEVICE void finish(const Op &op, State total, int64_t row) {
    if (blockIdx.y == 0) op.finish(total, row);
  }
};

template <cc_traversal Traversal>
using Meeting = std::conditional_t<cc_is_cooperative(Traversal), InGrid, InCluster>;

}  // namespace cc
