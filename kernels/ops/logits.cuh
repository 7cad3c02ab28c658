// From a row's input to its logits. Each family has only the steps that its traits name, so that a
// call pays only for the options that it uses.
#pragma once

#include <cudacompat/launchers.h>

#include "operation.cuh"
#include "soft_cap.cuh"
#include "steepness.cuh"

namespace cc {

template <class Value>
CC_DEVICE Value scale_of(const cc_fusion &fusion, int64_t row) {
  const auto scale = value_of<Value>(fusion.scale);
  return fusion.row_scale ? scale * fusion.row_scale[row] : scale;
}

template <class T, cc_family Family>
struct Logits : Operation<T, Family> {
  using Base = Operation<T, Family>;
  using Value = Wide<T>;
  using Base::args, Base::caps, Base::cuts, Base::masks, Base::scales;

  // The one transform. A plain product could be fused with the subtraction of the maximum, and so
  // come out above it.
  static CC_DEVICE Value logit(Value x, Value scale, Value addend = 0) {
    return scales ? fma(x, scale, addend) : x;
  }

  // In a family that caps, `raw` holds the logits, and otherwise the input as it was loaded.
  template <class Raw, int N>
  struct Values {
    Raw raw;
    Value scale;
    std::conditional_t<(N > 32), uint64_t, uint32_t> excluded;  // by the mask: a bit for each slot
    Value spare[N];

    CC_DEVICE Value operator[](int slot) const {
      return caps ? raw[slot] : logit(raw[slot], scale);
    }

    // Room for a value that replaces the logit.
    CC_DEVICE Value &kept(int slot) {
      if constexpr (std::is_same_v<Raw, Unpacked<Value, N>>) return raw.at[slot];
      return spare[slot];
    }

    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      if constexpr (caps) {
        return greatest_by_slot(fragment, raw, Order{});
      } else {
        const Value unscaled = fragment.greatest(raw, Order{scales && scale < 0});
        return scales && unscaled == least<Value>() ? unscaled : logit(unscaled, fabs(scale));
      }
    }
  };

  Steepness<Value, scales> steepness;
  SoftCap<Value> cap;
  Value scale = 1;  // of the input, or under a cap of its tanh
  Value slope = 1, sink = least<Value>();
  int64_t live;
  int64_t mask_offset = 0;

  template <class Index>
  CC_DEVICE Logits(const cc_arguments &arguments, Index row)
      : Base(arguments, row), live(args.axis) {
    const cc_fusion &fusion = args.fusion;
    if constexpr (scales) {
      scale = scale_of<Value>(fusion, row);
      if (is_capped()) {
        cap = SoftCap<Value>(fusion, scale);
        scale = value_of<Value>(fusion.cap);
      }
      scale = steepness.take_from(scale);
    }
    if constexpr (cuts) {
      if (fusion.causal) {
        const int64_t query = row - divide(row, fusion.by_queries) * fusion.queries;
        live = smaller(live, query + fusion.causal_offset + 1);
      }
      if (fusion.lengths) live = smaller<int64_t>(live, fusion.lengths[row]);
      if (live < 0) live = 0;
    }
    if constexpr (masks) {
      mask_offset = start_in(args.mask, row);
      if (fusion.has_head_terms) {
        const int64_t head =
            divide(row, args.mask.by_queries) - divide(row, args.mask.by_batch_rows) * fusion.heads;
        if (fusion.slopes) slope = fusion.slopes[head];
        if (fusion.sinks) sink = fusion.sinks[head];
      }
    }
  }

  CC_DEVICE bool is_capped() const { return caps && args.fusion.is_capped; }
  CC_DEVICE bool has_sink() const { return masks && sink != least<Value>(); }

  CC_DEVICE int64_t length() const { return live; }

  // Rows that share a row of a large mask go together, so that the cache serves all but the first.
  static CC_DEVICE int64_t row_at(const cc_arguments &args, int64_t turn) {
    const cc_fusion &fusion = args.fusion;
    if (!masks || fusion.matrices == 0) return turn;
    const int64_t query = divide(turn, fusion.by_matrices);
    return (turn - query * fusion.matrices) * fusion.queries + query;
  }

  // Memory can be at work while the mask's type and alignment are looked into.
  static CC_DEVICE void prefetch_mask(const cc_arguments &args, int row, unsigned position) {
    prefetch(run_of<const char>(args.mask.data, start_in(args.mask, row) + position,
                                args.mask.element_size));
  }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    constexpr int N = Fragment::size;
    const auto x = fragment.template input<0>();
    Values<std::conditional_t<caps, Unpacked<Value, N>, std::remove_const_t<decltype(x)>>, N>
        values;
    values.scale = scale;
    if constexpr (caps) {
      clear_if<Fragment::is_looped>(values.raw);
      values.excluded = 0;
      if constexpr (masks && may_be_masked<Fragment>) read_mask(fragment, values.raw);
      if (is_capped()) {
        transform(fragment, values, [&](int slot) { return cap.tanh_of(x[slot]); });
      } else {
        transform(fragment, values, [&](int slot) { return x[slot]; });
      }
    } else {
      values.raw = x;
    }
    return values;
  }

 private:
  template <class Index>
  static CC_DEVICE int64_t start_in(const cc_mask &mask, Index row) {
    return static_cast<int64_t>(row * mask.row_step +
                                divide(row, mask.by_queries) * mask.matrix_step +
                                divide(row, mask.by_batch_rows) * mask.batch_step);
  }

  // Gives what the mask adds to each element: -inf where it excludes.
  template <class Fragment, class Addends>
  CC_DEVICE void read_mask(const Fragment &fragment, Addends &addends) const {
    auto read = [&](auto element) {
      using Mask = decltype(element);
      const auto mask = fragment.gather(static_cast<const Mask *>(args.mask.data) + mask_offset);
      fragment.each([&](int slot) {
        addends.at[slot] = !std::is_integral_v<Mask> ? static_cast<Value>(mask[slot])
                           : mask[slot] == 0         ? least<Value>()
                                                     : Value{0};
      });
    };
    constexpr bool has_own_type = !std::is_same_v<T, float> && !std::is_same_v<T, half>;
    const int type = args.mask.type;
    if (has_own_type && type == CUDACOMPAT_MASK_ADD) return read(T{});
    if (type == CUDACOMPAT_MASK_ADD_F16) return read(half{});
    if (type == CUDACOMPAT_MASK_ADD_F32) return read(float{});
    if (type == CUDACOMPAT_MASK_BOOL) return read(uint8_t{});
    addends = Addends{};
  }

  // Replaces the mask's addends, if there are any, by the logits.
  template <class Fragment, class Loaded, class F>
  CC_DEVICE void transform(const Fragment &fragment, Loaded &values, F unscaled) const {
    constexpr bool adds = masks && may_be_masked<Fragment>;
    const Value share = steepness.share() * slope;
    fragment.each([&](int slot) {
      const Value addend = adds ? values.raw[slot] : Value{0};
      values.raw.at[slot] = logit(unscaled(slot), scale, adds ? addend * share : addend);
      if (addend == least<Value>()) {
        values.raw.at[slot] = least<Value>();
        values.excluded |= decltype(values.excluded){1} << slot;
      }
    });
  }
};

}  // namespace cc
