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
    if (cuts && fusion.is_cut) {
      const cc_queries &queries = args.queries;
      if (queries.causal) {
        const int64_t query = row - divide(row, queries.by_count) * queries.count;
        live = smaller(live, query + queries.causal_offset + 1);
      }
      if (queries.lengths) live = smaller<int64_t>(live, queries.lengths[row]);
      if (live < 0) live = 0;
    }
    if constexpr (masks) {
      mask_row = start_in(args.mask, row);
      if (fusion.has_head_terms) {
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
    if (!masks || !args.fusion.goes_by_query) return turn;
    const cc_queries &queries = args.queries;
    const int64_t query = divide(turn, queries.by_matrices);
    return (turn - query * queries.matrices) * queries.count + query;
  }

  // Memory can be at work while the mask's type and alignment are looked into.
  static CC_DEVICE void prefetch_mask(const cc_arguments &args, int row, unsigned position) {
    prefetch(start_in(args.mask, row) +
             uint64_t{position} * static_cast<unsigned>(args.mask.element_size));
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

  // The mask's factor. Worked out before the mask's loads, it would make them wait for the slope.
  CC_DEVICE Value share() const { return steepness.share() * slope; }

  // Sets each slot to its logit, or to -inf if is_excluded(slot).
  template <class Fragment, class Loaded, class Test, class F>
  static CC_DEVICE void set_logits(const Fragment &fragment, Loaded &values, Test is_excluded,
                                   F logit_of) {
    fragment.each([&](int slot) {
      const bool excluded = is_excluded(slot);
      values.raw.at[slot] = logit_of(slot);
      if (excluded) {
        values.raw.at[slot] = least<Value>();
        values.excluded |= decltype(values.excluded){1} << slot;
      }
    });
  }

  // Without a cap, each type of mask has code of its own for the logits. In double precision that
  // would gain nothing beside the exponentials.
  CC_DEVICE bool finishes_with_mask() const { return sizeof(T) < 8 && !args.fusion.is_capped; }

  // Gives the logits, or else only what is to be added: -inf where the mask excludes.
  template <class Mask, class Fragment, class Raw, class Loaded>
  CC_DEVICE void apply_mask(const Fragment &fragment, const Raw &x, Loaded &values) const {
    constexpr bool is_boolean = std::is_integral_v<Mask>;
    const auto mask = fragment.gather(reinterpret_cast<const Mask *>(mask_row));
    auto addend = [&](int slot) { return is_boolean ? Value{0} : static_cast<Value>(mask[slot]); };
    auto is_excluded = [&](int slot) {
      return is_boolean ? mask[slot] == 0 : addend(slot) == least<Value>();
    };
    if (!finishes_with_mask()) {
      fragment.each([&](int slot) {
        values.raw.at[slot] = is_boolean && is_excluded(slot) ? least<Value>() : addend(slot);
      });
    } else {
      set_logits(fragment, values, is_excluded, [&](int slot) {
        return logit(x[slot], scale, is_boolean ? Value{0} : addend(slot) * share());
      });
    }
  }

  template <class Fragment, class Raw, class Loaded>
  CC_DEVICE void apply_any_mask(const Fragment &fragment, const Raw &x, Loaded &values) const {
    const int type = args.mask.type;
    if (type == (std::is_same_v<T, float> ? CUDACOMPAT_MASK_ADD_F32 : CUDACOMPAT_MASK_ADD))
      return apply_mask<T>(fragment, x, values);
    if (type == CUDACOMPAT_MASK_BOOL) return apply_mask<uint8_t>(fragment, x, values);
    if (!std::is_same_v<T, float> && type == CUDACOMPAT_MASK_ADD_F32)
      return apply_mask<float>(fragment, x, values);
    if (type == CUDACOMPAT_MASK_ADD_F16) return apply_mask<half>(fragment, x, values);
    fragment.each([&](int slot) {
      values.raw.at[slot] = finishes_with_mask() ? logit(x[slot], scale) : Value{0};
    });
  }

  template <class Fragment, class Raw, class Loaded>
  CC_DEVICE void transform(const Fragment &fragment, const Raw &x, Loaded &values) const {
    if constexpr (may_be_masked<Fragment>) {
      apply_any_mask(fragment, x, values);
      if (finishes_with_mask()) return;
    } else {
      values.raw = {};  // only a cap brings such a row to this family
    }
    auto is_excluded = [&](int slot) { return values.raw[slot] == least<Value>(); };
    if (may_be_masked<Fragment> && sizeof(T) == 8 && !args.fusion.is_capped) {
      return set_logits(fragment, values, is_excluded, [&](int slot) {
        return logit(x[slot], scale, values.raw[slot] * share());
      });
    }
    const SoftCap<Value> cap(args.fusion, scale);
    set_logits(fragment, values, is_excluded,
               [&](int slot) { return cap.logit(x[slot], values.raw[slot], share()); });
  }
};

}  // namespace cc
