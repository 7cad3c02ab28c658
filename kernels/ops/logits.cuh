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
  using Base::args, Base::cuts, Base::masks, Base::scales;

  // The one transform. A plain product could be fused with the subtraction of the maximum, and so
  // come out above it.
  static CC_DEVICE Value logit(Value x, Value scale, Value addend = 0) {
    return scales ? fma(x, scale, addend) : x;
  }

  // In a family that masks, `raw` holds the logits, and otherwise the input as it was loaded.
  template <class Raw, int N>
  struct Values {
    Raw raw;
    Value scale;
    std::conditional_t<(N > 32), uint64_t, uint32_t> excluded;  // by the mask: a bit for each slot
    Value spare[N];

    CC_DEVICE Value operator[](int slot) const {
      return masks ? raw[slot] : logit(raw[slot], scale);
    }

    // Calls f(gap), where gap(slot) is gap_of() that logit, and free of branches.
    template <class Gaps, class F>
    CC_DEVICE auto with_gaps(Gaps gap_of, F f) const {
      return f([&](int slot) { return gap_of((*this)[slot]); });
    }

    // Room for a value that replaces the logit.
    CC_DEVICE Value &kept(int slot) {
      if constexpr (std::is_same_v<Raw, Unpacked<Value, N>>) return raw.at[slot];
      return spare[slot];
    }

    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      if constexpr (masks) {
        return greatest_by_slot(fragment, raw, Order{});
      } else {
        const Value unscaled = fragment.greatest(raw, Order{scales && scale < 0});
        return scales && unscaled == least<Value>() ? unscaled : logit(unscaled, fabs(scale));
      }
    }
  };

  Steepness<Value, scales> steepness;
  Value scale = 1, slope = 1, sink = least<Value>();
  int64_t live;
  const char *mask_row = nullptr;

  template <class Index>
  CC_DEVICE Logits(const cc_arguments &arguments, Index row)
      : Base(arguments, row), live(args.axis) {
    const cc_fusion &fusion = args.fusion;
    if constexpr (scales) {
      scale = steepness.take_from(scale_of<Value>(fusion, row),
                                  masks ? fusion.steep_scale : float{CC_STEEP_SCALE});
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
      mask_row = start_in(args.mask, row);
      if (args.mask.has_head_terms) {
        const Index head = divide(row, args.mask.by_queries) -
                           divide(row, args.mask.by_batch_rows) * static_cast<Index>(fusion.heads);
        if (fusion.slopes) slope = fusion.slopes[head];
        if (fusion.sinks) sink = fusion.sinks[head];
      }
    }
  }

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
    prefetch(start_in(args.mask, row) + uint64_t{position} * args.mask.element_size);
  }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    constexpr int N = Fragment::size;
    const auto x = fragment.template input<0>();
    Values<std::conditional_t<masks, Unpacked<Value, N>, std::remove_const_t<decltype(x)>>, N>
        values;
    values.scale = scale;
    if constexpr (masks) {
      clear_if<Fragment::is_looped>(values.raw);
      values.excluded = 0;
      transform(fragment, x, values);
    } else {
      values.raw = x;
    }
    return values;
  }

 private:
  // Unsigned numbers of 32 bits take half the multiplications of signed ones.
  template <class Index>
  static CC_DEVICE const char *start_in(const cc_mask &mask, Index row) {
    using Count = std::make_unsigned_t<Index>;
    const uint64_t bytes = static_cast<Count>(row) * mask.row_step +
                           static_cast<Count>(divide(row, mask.by_queries)) * mask.matrix_step +
                           static_cast<Count>(divide(row, mask.by_batch_rows)) * mask.batch_step;
    return static_cast<const char *>(mask.data) + bytes;
  }

  template <class Mask, class Fragment>
  CC_DEVICE auto mask_of(const Fragment &fragment) const {
    return fragment.gather(reinterpret_cast<const Mask *>(mask_row));
  }

  // Each type of mask first becomes addends, -inf where it excludes, so that the rest is one code.
  template <class Fragment, class Raw, class Loaded>
  CC_DEVICE void transform(const Fragment &fragment, const Raw &x, Loaded &values) const {
    auto set_each = [&](auto is_excluded, auto logit_of) {
      fragment.each([&](int slot) {
        const bool excluded = is_excluded(slot);
        values.raw.at[slot] = logit_of(slot);
        if (excluded) {
          values.raw.at[slot] = least<Value>();
          values.excluded |= decltype(values.excluded){1} << slot;
        }
      });
    };
    auto take = [&](const auto &addends) {
      fragment.each([&](int slot) { values.raw.at[slot] = addends[slot]; });
    };

    const int type = args.mask.type;
    if constexpr (!may_be_masked<Fragment>) {
      values.raw = {};
    } else if (!std::is_same_v<T, float> && type == CUDACOMPAT_MASK_ADD) {
      take(mask_of<T>(fragment));
    } else if (type == CUDACOMPAT_MASK_BOOL) {
      const auto mask = mask_of<uint8_t>(fragment);
      // It has nothing to add, and so a shorter way.
      if (!args.fusion.is_capped) {
        return set_each([&](int slot) { return mask[slot] == 0; },
                        [&](int slot) { return logit(x[slot], scale); });
      }
      fragment.each(
          [&](int slot) { values.raw.at[slot] = mask[slot] == 0 ? least<Value>() : Value{0}; });
    } else if (type == CUDACOMPAT_MASK_ADD_F32) {
      take(mask_of<float>(fragment));
    } else if (type == CUDACOMPAT_MASK_ADD_F16) {
      take(mask_of<half>(fragment));
    } else {
      values.raw = {};
    }

    const Value share = steepness.share() * slope;
    auto is_excluded = [&](int slot) { return values.raw[slot] == least<Value>(); };
    if (args.fusion.is_capped) {
      const SoftCap<Value> cap(args.fusion, scale);
      set_each(is_excluded, [&](int slot) { return cap.logit(x[slot], values.raw[slot], share); });
    } else {
      set_each(is_excluded,
               [&](int slot) { return logit(x[slot], scale, values.raw[slot] * share); });
    }
  }
};

}  // namespace cc
