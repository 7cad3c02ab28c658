// The offsets of narrow rows, which fit an int, and the search for a chunk's rows among them.
#pragma once

#include "rows.cuh"

namespace cc {

// Rows, or steps.
struct alignas(8) Range {
  int begin, end;
};

struct NarrowOffsets {
  const cc_ragged &ragged;
  int total;

  CC_DEVICE const uint32_t *word_of(int row) const {
    return run_of<const uint32_t>(ragged.offsets, static_cast<unsigned>(row),
                                  static_cast<unsigned>(ragged.offset_words * 4));
  }
  CC_DEVICE int at(int row) const {
    return static_cast<int>(smaller<uint32_t>(*word_of(row), total));
  }

  // Narrows `found` to the rows of one batch, among which are all of it that have these steps.
  // Every thread of the block's first warp calls it.
  //
  // One search serves both ends. It probes at multiples of a power of two, so it finds the batch of
  // the first row exactly, though it stops with some rows to spare.
  CC_DEVICE Range search(Range found, bool knows_first, Range steps) const {
    const cc_narrow &narrow = ragged.narrow;
    constexpr int fanout_shift = 6, probes = (1 << fanout_shift) / warp_size;
    const int batch_mask = (1 << narrow.batch_shift) - 1;
    if (knows_first) found.end = smaller(found.end, found.begin + batch_mask + 1);
    CC_NO_UNROLL
    for (int last_shift = 32; found.end - found.begin > narrow.scanned_rows;) {
      const int shift = max(32 - __clz(found.end - found.begin - 1) - fanout_shift, 0);
      if (shift >= last_shift) break;
      last_shift = shift;
      int begins[probes], earlier = 0, no_later = 0;
      CC_UNROLL
      for (int k = 0; k < probes; ++k) {
        const int row = found.begin + ((thread_index() + k * warp_size + 1) << shift);
        begins[k] = row < found.end ? at(row) : INT32_MAX;
      }
      CC_UNROLL
      for (const int begin : begins) {
        earlier +=
            cudacompat::count_lanes(cudacompat::ballot(!knows_first && begin <= steps.begin));
        no_later += cudacompat::count_lanes(cudacompat::ballot(begin <= steps.end));
      }
      found.end = smaller(found.end, found.begin + ((no_later + 1) << shift));
      found.begin += earlier << shift;
      if (!knows_first)
        found.end = smaller(found.end, ((found.begin + (1 << shift) - 1) | batch_mask) + 1);
    }
    return found;
  }
};

}  // namespace cc
