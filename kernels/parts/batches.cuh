// Where the rows and batches of a view are, and the fragments that a batch makes.
#pragma once

#include "../abi/axes.h"
#include "../traversals/stream_columns.cuh"
#include "guarded_elements.cuh"
#include "guarded_packs.cuh"

namespace cc {

struct Place {
  int64_t offset;  // in the input
  int64_t number;  // the row's, or the position in it
  bool is_short;
};

// Takes the last of `index` off it, as a digit in the dimension's size.
template <class Index, class Dimension>
CC_DEVICE Index take_digit(Index &index, const Dimension &dimension) {
  const Index whole = index;
  index = divide(whole, dimension.by_size);
  return whole - index * dimension.size;
}

CC_DEVICE Place place_of(const cc_axes_arguments &view, const cc_dimensions &among, int64_t index) {
  Place place = {0, 0, false};
  auto step = [&](auto digit, const auto &dimension, auto &number) {
    place.offset += int64_t{digit} * dimension.stride;
    number += digit * dimension.weight;
    place.is_short |= digit > dimension.last_full;
  };
  int rest = static_cast<int>(index & INT32_MAX), number = 0;
  CC_UNROLL
  for (int d = 0; d < CC_NARROW_RANK; ++d) {
    const cc_narrow_dimension &dimension = among.narrow[d];
    step(d + 1 < CC_NARROW_RANK ? take_digit(rest, dimension) : rest, dimension, number);
  }
  place.number = number;
  CC_NO_UNROLL
  for (int d = among.first_wide; d < among.end_wide; ++d) {
    step(take_digit(index, view.wide[d]), view.wide[d], place.number);
  }
  return place;
}

// Loads the first `steps` of K packs, which is at least one.
template <int K, class T, int V>
CC_DEVICE void load_batch(const T *from, int64_t step_bytes, int steps, Pack<T, V> *packs) {
  CC_UNROLL
  for (int k = 0; k < K; ++k, from = run_of<const T>(from, 1, step_bytes)) {
    if (k == 0 || k < steps) packs[k] = Pack<T, V>::load(from);
  }
}

// A fragment whose own positions number a batch's steps. Those in the row may be further apart than
// an int can say.
template <class Steps>
struct Stepped : Steps {
  int64_t origin, distance;

  CC_DEVICE int64_t position(int slot) const { return origin + Steps::position(slot) * distance; }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    const int64_t step = Steps::first(test);
    return step == nowhere ? nowhere : origin + static_cast<int>(step) * distance;
  }
};

// Up to K single elements.
template <class T, int K>
struct Singles : Grouped<K + CC_ELEMENT_GROUP - 1> {
  const T *from;
  int64_t step_bytes;

  struct Raw {
    T at[Singles::size];
    CC_DEVICE Wide<T> operator[](int slot) const { return widen(at[slot]); }
  };

  template <int I>
  CC_DEVICE Raw input() const {
    Raw raw;
    const T *next = from;
    this->each([&](int slot) {
      raw.at[slot] = *next;
      next = run_of<const T>(next, 1, step_bytes);
    });
    return raw;
  }
};

// All the elements of a batch's packs.
template <class Op, int V, int K>
struct RowBatch : GuardedPacks<Op, int, V, K, false> {
  using Base = GuardedPacks<Op, int, V, K, false>;
  using T = typename Op::Input;

  const cc_batches &batches;
  const T *from;
  int64_t origin;

  CC_DEVICE RowBatch(const cc_axes_arguments &view, const T *first_pack, int steps,
                     int64_t position)
      : Base(view.common.geometry, 0, 0, 0),
        batches(view.batches),
        from(first_pack),
        origin(position) {
    this->left = steps;
  }

  template <int I>
  CC_DEVICE auto input() const {
    typename Base::template Raw<T> raw;
    load_batch<K>(from, batches.bytes, this->left, raw.packs);
    return raw;
  }

  CC_DEVICE int64_t position(int slot) const {
    return origin + slot / V * batches.weight + slot % V * batches.first_weight;
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    uint32_t found = 0;
    this->each([&](int slot) { found |= test(slot) ? 1U << slot : 0; });
    // In a transposed view, a step along a pack passes more positions than all those of the batch.
    if (batches.first_weight > batches.weight) {
      constexpr uint32_t firsts = UINT32_MAX / ((1U << V) - 1);
      CC_UNROLL
      for (int i = 0; i < V - 1; ++i)
        found = (found & firsts << i) != 0 ? found & firsts << i : found;
    }
    return found == 0 ? nowhere : position(static_cast<int>(__ffs(found)) - 1);
  }
};

}  // namespace cc
