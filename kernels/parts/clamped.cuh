// Fragments that load with no test, from a packed tensor of under 2^31 elements. Slots past the
// row's end repeat its last access, and are not stored. Each is its own loader.
#pragma once

#include "row_map.cuh"

namespace cc {

// One thread's P accesses of V elements each. Only single elements may be strided.
template <class Op, int V, int P>
struct Clamped {
  using T = typename Op::Input;
  static constexpr int accesses = P;
  static constexpr int size = V * P;
  static constexpr int registers = Op::masks && sizeof(T) < 8 && P == 1 ? 40 : Op::registers;
  static constexpr bool is_looped = false, is_clamped = true, may_span = true;

  template <class U>
  struct Raw {
    Pack<U, V> packs[P];
    CC_DEVICE Wide<U> operator[](int slot) const { return packs[slot / V][slot % V]; }
  };

  const cc_arguments &args;
  const unsigned axis = args.numbering.axis, lanes = args.block_x;
  unsigned offsets[P];  // in a tensor
  Raw<T> loaded[Op::inputs];

  explicit CC_DEVICE Clamped(const RowMap<Op, int, true> &row, bool loads = true) : args(row.args) {
    const unsigned inner = V == 1 ? args.numbering.inner : 1;
    const unsigned start = row.index + row.template slab<V == 1>() * (axis * inner - inner);
    CC_UNROLL
    for (int p = 0; p < P; ++p) offsets[p] = start + position(p * V) * inner;
    if (!loads) return;
    CC_UNROLL
    for (int i = 0; i < Op::inputs; ++i) {
      const T *const tensor = static_cast<const T *>(input_of(args, i));
      CC_UNROLL
      for (int p = 0; p < P; ++p) loaded[i].packs[p] = Pack<T, V>::load(tensor + offsets[p]);
    }
  }

  CC_DEVICE const Clamped &fragment(const Op &) const { return *this; }
  CC_DEVICE T *output() const { return static_cast<T *>(args.out); }

  CC_DEVICE unsigned wanted(int p) const {
    return ((blockIdx.y * P + p) * lanes + threadIdx.x) * V;
  }
  CC_DEVICE bool is_repeat(int p) const { return wanted(p) >= axis; }
  CC_DEVICE unsigned position(int slot) const {
    return smaller(wanted(slot / V), axis - V) + slot % V;
  }

  // Pinned, so that the branches before it are taken while the loads are under way.
  template <int I>
  CC_DEVICE Raw<T> input() const {
    Raw<T> raw = loaded[I];
    CC_UNROLL
    for (auto &pack : raw.packs) {
      CC_UNROLL
      for (auto &word : pack.words) word = pinned(word);
    }
    return raw;
  }

  template <class U>
  CC_DEVICE Raw<U> gather(const U *row) const {
    Raw<U> raw;
    auto fetch = [&](auto load) {
      CC_UNROLL
      for (int p = 0; p < P; ++p) raw.packs[p] = load(row + position(p * V));
    };
    if (V == 1 || Pack<U, V>::is_aligned(row)) {
      fetch([](const U *from) { return Pack<U, V>::load(from); });
    } else {
      Pack<U, V>::with_unaligned_loader(row, fetch);
    }
    return raw;
  }

  template <class F>
  CC_DEVICE void each(F f) const {
    CC_UNROLL
    for (int slot = 0; slot < size; ++slot) f(slot);
  }

  template <class F, class Combine, class Value>
  CC_DEVICE Value fold(F f, Combine combine, Value identity) const {
    auto of_access = [&](int p) {
      const Value value = tree<V>(p * V, f, combine);
      return !tolerates_repeats<Combine, Value> && is_repeat(p) ? identity : value;
    };
    return tree<P>(0, of_access, combine);
  }

  CC_DEVICE Wide<T> greatest(const Raw<T> &raw, Order order) const {
    return Pack<T, V>::greatest(order, [&](auto top_of, auto combine, auto /*identity*/) {
      auto of_access = [&](int p) { return top_of(raw.packs[p]); };
      return tree<P>(0, of_access, combine);
    });
  }

  template <class F>
  CC_DEVICE uint32_t first(F test) const {
    auto found = [&](int slot) { return test(slot) ? position(slot) : UINT32_MAX; };
    return tree<size>(0, found, cudacompat::Min<uint32_t>{});
  }

  CC_DEVICE int slot_at(int at) const {
    int found = -1;
    CC_UNROLL
    for (int p = 0; p < P; ++p) {
      if (at - wanted(p) < V) found = p * V + static_cast<int>(at - wanted(p));
    }
    return found;
  }

  template <class F>
  CC_DEVICE void store(T *tensor, F value) const {
    CC_UNROLL
    for (int p = 0; p < P; ++p) {
      const auto pack = Pack<T, V>::of([&](int i) { return value(p * V + i); });
      if (!is_repeat(p)) pack.store(tensor + offsets[p]);
    }
  }
};

// The part of a thread's one pack that a causal limit or a length leaves. The other slots are not
// read. They hold zeros and go through the same steps.
template <class Op, int V>
struct CutPack : Clamped<Op, V, 1> {
  using T = typename Op::Input;
  using Whole = Clamped<Op, V, 1>;
  static constexpr bool may_span = false;

  int count = 0;
  Wide<T> filler = 0;
  Unpacked<T, V> elements{};

  // Memory can be at work while the limit is worked out.
  explicit CC_DEVICE CutPack(const RowMap<Op, int, true> &row) : Whole(row, false) {
    prefetch(start());
  }

  CC_DEVICE const CutPack &fragment(const Op &op) {
    count = static_cast<int>(op.length()) - static_cast<int>(this->position(0));
    filler = op.filler();
    this->each([&](int slot) {
      if (slot < count) elements.at[slot] = start()[slot];
    });
    cudacompat::sync_warp();
    return *this;
  }

  template <int I>
  CC_DEVICE auto input() const {
    Unpacked<Wide<T>, V> raw;
    this->each([&](int slot) { raw.at[slot] = widen(elements[slot]); });
    return raw;
  }

  template <class F, class Combine, class Value>
  CC_DEVICE Value fold(F f, Combine combine, Value identity) const {
    return Whole::fold([&](int slot) { return either(slot, f(slot), identity); }, combine,
                       identity);
  }

  template <class Raw>
  CC_DEVICE auto greatest(const Raw &raw, Order order) const {
    return greatest_by_slot(*this, raw, order);
  }

  template <class F>
  CC_DEVICE void store(T *tensor, F value) const {
    Whole::store(tensor, [&](int slot) { return either(slot, value(slot), filler); });
  }

 private:
  CC_DEVICE const T *start() const {
    return static_cast<const T *>(this->args.in) + this->offsets[0];
  }

  template <class Value>
  CC_DEVICE Value either(int slot, Value if_kept, Value if_cut) const {
    return slot < count ? if_kept : if_cut;
  }
};

}  // namespace cc
