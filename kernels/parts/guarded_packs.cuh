// A contiguous row, cut into aligned packs and a few single elements at either end.
#pragma once

#include "row_map.cuh"

namespace cc {

// pointer + count * step, in a form that takes one instruction when `count` is a constant.
template <class T>
CC_DEVICE T *stepped(T *pointer, unsigned count, unsigned step) {
  return run_of<T>(pointer, count, static_cast<unsigned>(step * sizeof(T)));
}

// Where a thread finds an input: the row, and its packs there or in a shared copy.
template <class T>
struct RowSource {
  const T *row;
  const T *first_pack;
  int step;  // elements
};

// Packs are dealt to the row's threads in turn. This is one thread's next P packs of N elements
// and, with Edges, one element of the row's head and one of its tail.
template <class Op, class Index, int N, int P, bool Edges>
struct GuardedPacks {
  using T = typename Op::Input;
  static constexpr int V = N;
  static constexpr int head_slot = P * V;
  static constexpr int tail_slot = P * V + 1;
  static constexpr int size = P * V + 2;
  static constexpr bool is_looped = !Edges;

  template <class U>
  struct Raw {
    Pack<U, V> packs[P > 0 ? P : 1];
    U edges[2];

    CC_DEVICE Wide<U> operator[](int slot) const {
      return slot < head_slot ? packs[slot / V][slot % V] : widen(edges[slot - head_slot]);
    }
  };

  Index start;  // positions along the row
  int step;
  int head_position;
  Index tail_position;
  int threads;
  Index left;  // of this thread's packs, from `start` on
  bool has_head, has_tail;
  RowSource<T> sources[Op::inputs] = {};

  // The first fragment of a row that starts `misaligned` elements past a pack's boundary.
  CC_DEVICE GuardedPacks(const cc_geometry &geometry, int member, int misaligned, Index length)
      : head_position(member), threads(geometry.row_threads) {
    const int head = static_cast<int>(smaller<Index>(-misaligned & (V - 1), length));
    const auto rest = static_cast<std::make_unsigned_t<Index>>(length - head);
    const auto packs = static_cast<Index>(rest / V);
    start = head + member * V;
    step = threads * V;
    tail_position = head + packs * V + member;
    left = divide(packs - member + threads - 1, geometry.by_row_threads);
    has_head = Edges && member < head;
    has_tail = Edges && member < static_cast<int>(rest % V);
  }

  CC_DEVICE Index position(int slot) const {
    if (Edges && slot >= head_slot) return slot == head_slot ? head_position : tail_position;
    return start + (slot & -V) * threads + (slot & (V - 1));
  }

  template <class U>
  CC_DEVICE RowSource<U> source_in(const U *row) const {
    return {row, row + start, step};
  }

  // Moves on by so many times P packs, or back.
  CC_DEVICE void advance(Index batches) {
    start += batches * (P * step);
    left -= batches * P;
    CC_UNROLL
    for (auto &source : sources) source.first_pack += batches * (P * source.step);
  }

  CC_DEVICE bool has_pack(int p) const { return p < left; }

  template <class F>
  CC_DEVICE void each_pack(F f) const {
    while_below<P>([&](int p) { return has_pack(p); }, f);
  }

  // Of the packs that advance(batches) leads to.
  CC_DEVICE void prefetch_after(Index batches) const {
    GuardedPacks there = *this;
    there.advance(batches);
    there.each_pack([&](int p) { prefetch(stepped(there.sources[0].first_pack, p, step)); });
  }

  template <class F>
  CC_DEVICE void each_edge(F f) const {
    if (has_head) f(head_slot);
    if (has_tail) f(tail_slot);
  }

  template <class F>
  CC_DEVICE void each(F f) const {
    each_pack([&](int p) {
      CC_UNROLL
      for (int i = 0; i < V; ++i) f(p * V + i);
    });
    each_edge(f);
  }

  template <class F, class Combine, class Value>
  CC_DEVICE Value fold(F f, Combine combine, Value result) const {
    each_pack([&](int p) { result = combine(result, tree<V>(p * V, f, combine)); });
    each_edge([&](int slot) { result = combine(result, f(slot)); });
    return result;
  }

  CC_DEVICE Wide<T> greatest(const Raw<T> &raw, Order order) const {
    const cudacompat::Max<Wide<T>> greater;
    Wide<T> result = Pack<T, V>::greatest(order, [&](auto top_of, auto combine, auto top) {
      each_pack([&](int p) { top = combine(top, top_of(raw.packs[p])); });
      return top;
    });
    each_edge([&](int slot) { result = greater(result, oriented(raw[slot], order)); });
    return result;
  }

  template <class F>
  CC_DEVICE int64_t first(F test) const {
    int found = -1;
    CC_UNROLL
    for (int p = P - 1; p >= 0; --p) {
      if (!has_pack(p)) continue;
      CC_UNROLL
      for (int slot = p * V + V - 1; slot >= p * V; --slot) found = test(slot) ? slot : found;
    }
    if (has_head && test(head_slot)) return position(head_slot);
    if (found >= 0) return position(found);
    return has_tail && test(tail_slot) ? position(tail_slot) : nowhere;
  }

  CC_DEVICE int slot_at(int wanted) const {
    int found = -1;
    CC_UNROLL
    for (int p = 0; p < P; ++p) {
      const unsigned i = wanted - static_cast<unsigned>(position(p * V));
      if (has_pack(p) && i < V) found = p * V + static_cast<int>(i);
    }
    each_edge([&](int slot) { found = position(slot) == wanted ? slot : found; });
    return found;
  }

  // The packs were cut to suit the input, unless there is an output to suit.
  template <int I>
  CC_DEVICE Raw<T> input() const {
    return fetch<!Op::elementwise>(sources[I]);
  }

  // The same elements of another row, whatever its type and alignment.
  template <class U>
  CC_DEVICE Raw<U> gather(const U *row) const {
    return fetch<false>(source_in(row));
  }

  // Writes value(slot) to a row that has the alignment that the packs were cut for.
  template <class U, class F>
  CC_DEVICE void store(U *row, F value) const {
    U *const first_pack = row + start;
    each_pack([&](int p) {
      Pack<U, V>::of([&](int i) { return value(p * V + i); }).store(stepped(first_pack, p, step));
    });
    if (has_head) row[head_position] = convert<U>(value(head_slot));
    if (has_tail) row[tail_position] = convert<U>(value(tail_slot));
  }

 private:
  template <bool IsAligned, class U>
  CC_DEVICE Raw<U> fetch(RowSource<U> source) const {
    Raw<U> raw;
    clear_if<is_looped && Op::masks>(raw);
    if (IsAligned || Pack<U, V>::is_aligned(source.first_pack)) {
      CC_UNROLL
      for (int p = 0; p < P; ++p) {
        if (has_pack(p))
          raw.packs[p] = Pack<U, V>::load(stepped(source.first_pack, p, source.step));
      }
    } else if (P > 0 && has_pack(0)) {
      Pack<U, V>::with_unaligned_loader(source.first_pack, [&](auto load) {
        // Loading the first pack again in place of a branch lets all the loads go out together.
        CC_UNROLL
        for (int p = 0; p < P; ++p) {
          raw.packs[p] = load(source.first_pack + (has_pack(p) ? p * source.step : 0));
        }
      });
    }
    if (has_head) raw.edges[0] = source.row[head_position];
    if (has_tail) raw.edges[1] = source.row[tail_position];
    return raw;
  }
};

template <class Op, class Index, int V, int P>
struct PackLoader {
  static constexpr bool is_clamped = false;
  static constexpr int registers = P > 2 || sizeof(typename Op::Input) == 8 || Op::inputs == 2
                                       ? Op::registers
                                   : V == 4 ? 40
                                   : Op::masks || Op::has_targets ||
                                           (Op::elementwise && !Op::scales)
                                       ? 56
                                       : 48;

  const RowMap<Op, Index> &row;

  explicit CC_DEVICE PackLoader(const RowMap<Op, Index> &map) : row(map) {}

  template <int Packs = P, bool Edges = true>
  CC_DEVICE auto fragment(const Op &op, bool is_read = true) const {
    // Packs follow the output where there is one, since unaligned stores cost far more than loads.
    int misaligned = misalignment<V>(row.input(0));
    if constexpr (Op::elementwise) {
      if (op.writes_rows()) misaligned = misalignment<V>(output());
    }
    GuardedPacks<Op, Index, V, Packs, Edges> result(
        row.args.geometry, row.member, misaligned,
        static_cast<Index>(is_read ? row.length(op) : 0));
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i) result.sources[i] = result.source_in(row.input(i));
    return result;
  }

  CC_DEVICE auto output() const { return row.output(); }

  template <class Fragment>
  CC_DEVICE void fill_rest(const Op &op, const Fragment &) const {
    if (op.length() == row.args.axis) return;
    auto *const start = output() + op.length();
    GuardedPacks<Op, Index, V, 1, true> rest(row.args.geometry, row.member, misalignment<V>(start),
                                             static_cast<Index>(row.args.axis - op.length()));
    CC_NO_UNROLL
    do {
      rest.store(start, [&](int) { return op.filler(); });
      rest.has_head = rest.has_tail = false;
      rest.advance(1);
    } while (rest.left > 0);
  }
};

}  // namespace cc
