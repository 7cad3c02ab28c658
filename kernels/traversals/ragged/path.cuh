// Dividing wide ragged rows evenly, whatever their lengths: the merge path of Merrill and Garland.
// Row r starts r * weight + offsets[r] along the path, so that empty rows count as work too.
#pragma once

#include "rows.cuh"

namespace cc {

// Where a chunk starts, and the row that goes on there. That starts there too unless it is cut.
struct Border {
  cc_cut row;
  int64_t position;
};

class Path {
 public:
  const void *offsets;
  int64_t segments, total;
  int offset_words, chunks, row_weight, uncut;
  cc_divider by_chunks;

  // Where a chunk starts. Every thread of a warp calls it.
  CC_DEVICE Border start_of(int chunk) const {
    const int64_t origin = offset(0), last = offset(segments);
    if (chunk == 0) return between_rows(0, origin);
    if (chunk == chunks) return between_rows(segments, last);
    Search search = {0, segments, 0, {}};
    probe(search);
    const int64_t length = segments * row_weight + within(last - origin, {}, total);
    const int64_t span = divide(length + chunks - 1, by_chunks);
    const int64_t wanted = origin + chunk * span;
    while (narrow(search, wanted)) probe(search);

    const int64_t row = search.low;
    if (row == segments) return between_rows(row, last);
    const int64_t begin = offset(row), end = offset(row + 1);
    const int64_t before = wanted - row * row_weight - begin, after = end - begin - before;
    const bool stays_whole = end - begin <= uncut;
    if (before <= 0 || (stays_whole && before <= after)) return between_rows(row, begin);
    if (after <= 0 || stays_whole) return between_rows(row + 1, end);
    return {{row, begin, end, chunk - chunks_in(before, span, chunk),
             chunk - 1 + chunks_in(after, span, chunks - chunk)},
            begin + before};
  }

 private:
  static constexpr int fanout = 64, probes = fanout / warp_size;

  // For the last row that starts at or before a point of the path. It is from `low` to `high`.
  struct Search {
    int64_t low, high, step;
    int64_t offsets[probes];
    CC_DEVICE int64_t row(int k) const {
      return low + step * (cudacompat::lane_id() + k * warp_size + 1);
    }
  };

  CC_DEVICE void probe(Search &search) const {
    search.step = (search.high - search.low - 1) / fanout + 1;
    CC_UNROLL
    for (int k = 0; k < probes; ++k)
      search.offsets[k] = offset(smaller(search.row(k), search.high));
  }

  CC_DEVICE bool narrow(Search &search, int64_t wanted) const {
    int passed = 0;
    CC_UNROLL
    for (int k = 0; k < probes; ++k) {
      const int64_t row = search.row(k);
      passed += cudacompat::count_lanes(
          cudacompat::ballot(row <= search.high && row * row_weight + search.offsets[k] <= wanted));
    }
    search.low += passed * search.step;
    search.high = smaller(search.high, search.low + search.step - 1);
    return search.low < search.high;
  }

  CC_DEVICE int64_t offset(int64_t row) const {
    const int64_t given = offset_words == 1 ? static_cast<const int32_t *>(offsets)[row]
                                            : static_cast<const int64_t *>(offsets)[row];
    return within(given, {}, total);
  }

  static CC_DEVICE Border between_rows(int64_t row, int64_t position) {
    return {{row, position, position, 0, 0}, position};
  }

  static CC_DEVICE int chunks_in(int64_t steps, int64_t span, int at_most) {
    return static_cast<int>(
        smaller<uint64_t>(static_cast<uint64_t>(steps - 1) / span + 1, at_most));
  }
};

// Every kernel has the same code for it, which then compresses well.
inline __device__ __attribute__((noinline)) Border start_of_chunk(Path path, int chunk) {
  return path.start_of(chunk);
}

CC_DEVICE Border border_of(const cc_ragged &ragged, int64_t total, int chunk) {
  const cc_wide &wide = ragged.wide;
  return start_of_chunk({ragged.offsets, ragged.segments, total, ragged.offset_words, ragged.chunks,
                         wide.row_weight, wide.uncut, wide.by_chunks},
                        chunk);
}

// A block's rows, and their steps. The first row and the last may be cut.
struct Chunk {
  int64_t first_row, first_step;
  int64_t before, after;  // steps of those two rows that lie outside it
  int rows, steps;

  static CC_DEVICE Chunk between(const Border &start, const Border &end) {
    const int64_t after = end.row.end - end.position;
    return {start.row.row,
            start.position,
            start.position - start.row.begin,
            after,
            bounded(end.row.row + (after != 0) - start.row.row),
            bounded(end.position - start.position)};
  }

 private:
  static CC_DEVICE int bounded(int64_t count) {
    return static_cast<int>(within<int64_t>(count, 0, int{2 * CC_LONGEST_CHUNK}));
  }
};

}  // namespace cc
