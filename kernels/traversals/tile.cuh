// The traversal of short rows, contiguous or strided. A block copies a tile of many rows to shared
// memory in aligned packs, whatever the rows' own length and alignment, and works on it there.
#pragma once

#include "../parts/guarded_elements.cuh"

namespace cc {

// A tile's copy in shared memory. Each element has the alignment there that it has in the tensor.
template <class T>
struct Staged {
  using Element = std::remove_const_t<T>;
  static constexpr int V = pack_size<Element>;

  const cc_arguments &args;
  const Slabs &slabs;
  T *global;
  Element *shared;  // the tile's first element
  int misaligned;

  CC_DEVICE Staged(const cc_arguments &arguments, const Slabs &slabs_, T *tensor, int offset)
      : args(arguments), slabs(slabs_), global(tensor + slabs.first_element) {
    misaligned = misalignment<V>(global);
    shared = reinterpret_cast<Element *>(dynamic_shared() + offset) + misaligned;
  }

  CC_DEVICE void load() const {
    // A neighbour's elements may come along in a pack, but nothing outside the tensor is read.
    const int64_t slab_size = args.axis * args.geometry.inner;
    const int64_t after = args.geometry.outer * slab_size - slabs.first_element -
                          slabs.count * slab_size + args.geometry.inner - slabs.columns;
    const bool is_inside = slabs.first_element >= V && after >= V;
    each_window([&](Element *to, int64_t from, int begin, int end) {
      if (is_inside || (begin <= 0 && end >= V)) {
        copy_pack_async<V>(to, global + from);
      } else {
        copy_part(to, global + from, begin, end);
      }
    });
  }

  CC_DEVICE void store() const {
    each_window([&](const Element *from, int64_t to, int begin, int end) {
      if (begin <= 0 && end >= V) {
        Pack<Element, V>::load(from).store(global + to);
      } else {
        copy_part(global + to, from, begin, end);
      }
    });
  }

 private:
  static CC_DEVICE void copy_part(Element *to, const Element *from, int begin, int end) {
    CC_UNROLL
    for (int i = 0; i < V; ++i) {
      if (i >= begin && i < end) to[i] = from[i];
    }
  }

  // Calls f(shared, global offset, begin, end) for this thread's share of the aligned packs that
  // cover the tile. The elements of the pack from `begin` to before `end` are the tile's.
  template <class F>
  CC_DEVICE void each_window(F f) const {
    const cc_geometry &geometry = args.geometry;
    const int runs = slabs.count * static_cast<int>(args.axis);
    const int thread = static_cast<int>(threadIdx.x);
    const int threads = args.block_x;
    if (geometry.windows == 0) {
      const int length = runs * slabs.columns;
      CC_NO_UNROLL
      for (int i = thread * V - misaligned; i < length; i += threads * V) {
        f(shared + i, i, -i, length - i);
      }
      return;
    }
    CC_NO_UNROLL
    for (int window = thread; window < runs * geometry.windows; window += threads) {
      const int run = divide(window, geometry.by_windows);
      const int run_start = run * geometry.pitch;
      const int i = (window - run * geometry.windows) * V - misalignment<V>(shared + run_start);
      if (i < slabs.columns)
        f(shared + run_start + i, run * args.geometry.inner + i, -i, slabs.columns - i);
    }
  }
};

template <class Op>
struct TileWorker {
  using T = typename Op::Input;

  // The first pack of shared memory is spare: groups without a row read it.
  static CC_DEVICE Staged<const T> staged(const cc_arguments &args, const Slabs &slabs, int input) {
    return {args, slabs, static_cast<const T *>(input_of(args, input)),
            CC_PACK_BYTES + input * args.geometry.input_bytes};
  }

  static CC_DEVICE Staged<T> staged_output(const cc_arguments &args, const Slabs &slabs) {
    return {args, slabs, static_cast<T *>(args.out), args.geometry.output_offset};
  }

  // Works through the tile's rows. The group is Solo or Lanes.
  template <class Fragment, class Group>
  static CC_DEVICE void run(const cc_arguments &args, const Slabs &slabs) {
    constexpr bool is_solo = std::is_same_v<Group, Solo>;
    const cc_geometry &geometry = args.geometry;
    const int lanes = is_solo ? 1 : geometry.lanes;
    const int thread = static_cast<int>(threadIdx.x);
    const int lane = thread & (lanes - 1);
    const int groups = divide(args.block_x, geometry.by_lanes);
    int number = divide(thread, geometry.by_lanes);
    if (!is_solo && geometry.interleave) {
      const int warp = thread / warp_size;
      number = (warp & -lanes) * divide(warp_size, geometry.by_lanes) +
               (thread % warp_size - lane) + (warp & (lanes - 1));
    }
    const int axis = static_cast<int>(args.axis);
    const int rows = slabs.count * slabs.columns;
    const int slab_gap = axis * geometry.pitch - geometry.width;

    Fragment fragment;
    fragment.count = divide(axis - lane + lanes - 1, geometry.by_lanes);
    fragment.start = lane;
    fragment.step = lanes;
    const int lane_offset = lane * geometry.pitch;

    // Lanes that share rows leave the loop together, for the sake of their shuffles.
    CC_NO_UNROLL
    for (int row = number; (is_solo ? row : row - number) < rows; row += groups) {
      const bool is_real = is_solo || row < rows;
      const int offset = row + divide(row, geometry.by_width) * slab_gap + lane_offset;
      fragment.stride = is_real ? lanes * geometry.pitch : 0;
      CC_UNROLL
      for (int input = 0; input < Op::inputs; ++input) {
        fragment.inputs[input] = is_real ? staged(args, slabs, input).shared + offset
                                         : reinterpret_cast<const T *>(dynamic_shared());
      }
      const Op op(args, slabs.first_row + (is_real ? row : 0));
      auto values = op.load(fragment);
      Group group;
      if constexpr (!is_solo) group.width = lanes;
      const auto total = op.reduce(fragment, values, group);
      if (!is_real) continue;
      store_or_finish(
          op, fragment, values, total, false, total,
          [&] { return staged_output(args, slabs).shared + offset; },
          [&] {
            if (lane == 0) op.finish(total, slabs.first_row + row);
          });
    }
  }
};

template <class Op, int N>
CC_KERNEL(CC_TILE_THREADS, Op::registers == 64 ? 72 : Op::registers)
tile(const cc_arguments args) {
  using Worker = TileWorker<Op>;
  const Slabs slabs(args);

  CC_UNROLL
  for (int input = 0; input < Op::inputs; ++input) Worker::staged(args, slabs, input).load();
  await_copies();
  __syncthreads();

  // The shortest rows cannot spare the tests of the general case.
  constexpr int longest_solo =
      sizeof(typename Op::Input) < 8 && Op::weight != CC_HEAVY && !Op::has_targets ? 12 : 8;
  if (args.geometry.lanes > 1 || args.axis > longest_solo) {
    Worker::template run<GuardedElements<Op, Grouped<N>>, Lanes>(args, slabs);
  } else if (args.axis <= 2) {
    Worker::template run<GuardedElements<Op, Spaced<2, 1>>, Solo>(args, slabs);
  } else if (args.axis == 3) {
    Worker::template run<GuardedElements<Op, Spaced<3, 3>>, Solo>(args, slabs);
  } else if (args.axis <= 5) {
    Worker::template run<GuardedElements<Op, Spaced<5, 4>>, Solo>(args, slabs);
  } else if (args.axis <= 8) {
    Worker::template run<GuardedElements<Op, Spaced<8, 6>>, Solo>(args, slabs);
  } else if constexpr (longest_solo > 8) {
    Worker::template run<GuardedElements<Op, Spaced<12, 9>>, Solo>(args, slabs);
  }

  if constexpr (Op::elementwise) {
    const Op op(args, slabs.first_row);
    if (!op.writes_rows()) return;
    __syncthreads();
    Worker::staged_output(args, slabs).store();
  }
}

}  // namespace cc
