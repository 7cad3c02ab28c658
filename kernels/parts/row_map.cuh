// Which rows a thread or a block takes, and where they are in the tensors.
#pragma once

#include "fragment.cuh"

namespace cc {

// The row of a thread in a block of lanes x rows. Index is wide enough for the number of rows. The
// last block may have threads to spare: with IsClamped they repeat the last row, and otherwise they
// have an empty one.
template <class Op, class Index, bool IsClamped = false>
struct RowMap {
  const cc_arguments &args;
  const Index turn = static_cast<Index>((IsClamped ? 0 : args.geometry.first_group) + blockIdx.x) *
                         static_cast<Index>(args.block_y) +
                     static_cast<int>(threadIdx.y);
  const bool is_real =
      IsClamped || (sizeof(Index) > sizeof(int) ? turn < args.rows : turn < args.numbering.rows);
  const Index index = IsClamped ? smaller<Index>(turn, args.numbering.rows - 1)
                      : is_real ? static_cast<Index>(Op::row_at(args, turn))
                                : 0;
  // This thread's number among those of all the row's blocks.
  const int member = static_cast<int>(blockIdx.y * args.block_x + threadIdx.x);

  explicit CC_DEVICE RowMap(const cc_arguments &arguments) : args(arguments) {}

  // Its barrier keeps earlier loads ahead of the slow reading of the options, and of every store.
  CC_DEVICE bool warp_has_work() const {
    cudacompat::sync_warp();
    return cudacompat::any(turn == index);
  }

  CC_DEVICE int64_t length(const Op &op) const { return is_real ? op.length() : 0; }

  // The slab of axis x inner elements that the row is in. Without Strided, inner is 1.
  template <bool Strided>
  CC_DEVICE Index slab() const {
    return Strided ? divide(static_cast<int>(index), args.numbering.by_inner) : index;
  }

  template <bool Strided, class T, class Tensor>
  CC_DEVICE T *start_in(Tensor *tensor, int64_t pitch) const {
    const Index column = Strided ? index - slab<Strided>() * args.numbering.inner : 0;
    return run_of<T>(tensor, slab<Strided>(), pitch) + column;
  }

  template <bool Strided = false>
  CC_DEVICE auto input(int which) const {
    return start_in<Strided, const typename Op::Input>(input_of(args, which), args.in_pitch);
  }

  template <bool Strided = false>
  CC_DEVICE auto output() const {
    return start_in<Strided, typename Op::Output>(args.out, args.out_pitch);
  }
};

// Some whole slabs, or some neighbouring columns of one slab. Either way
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
