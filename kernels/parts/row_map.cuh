// The part of an outer x axis x inner tensor that one block takes.
#pragma once

#include "fragment.cuh"

namespace cc {

// Some whole slabs of axis x inner elements, or some neighbouring columns of one slab. Either way
// its rows have consecutive numbers.
struct Slabs {
  int64_t first_row;
  int64_t first_element;
  int count;
  int columns;

  explicit CC_DEVICE Slabs(const cc_arguments &args) {
    const cc_geometry &geometry = args.geometry;
    const int64_t group = geometry.first_group + blockIdx.x;
    const int64_t slab_group = divide(group, geometry.by_column_tiles);
    const int64_t slab = slab_group * geometry.slabs;
    const int64_t column = (group - slab_group * geometry.column_tiles) * geometry.width;
    first_row = slab * geometry.inner + column;
    first_element = slab * args.axis * geometry.inner + column;
    count = static_cast<int>(smaller<int64_t>(geometry.slabs, geometry.outer - slab));
    columns = static_cast<int>(smaller<int64_t>(geometry.width, geometry.inner - column));
  }
};

}  // namespace cc
