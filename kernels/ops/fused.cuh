// Softmax with options. They are compiled apart, so that a call pays only for those that it uses.
#pragma once

#include <cudacompat/launchers.h>

#include "softmax.cuh"

namespace cc {

template <class Value>
CC_DEVICE Value scale_of(const cc_fusion &fusion, int64_t row) {
  const auto scale = std::is_same_v<Value, float> ? static_cast<Value>(fusion.scale_f32)
                                                  : static_cast<Value>(fusion.scale);
  return fusion.row_scale ? scale * fusion.row_scale[row] : scale;
}

template <class T>
using SteepSoftmax = Softmax<T, Steepness<Wide<T>>>;

// With a scale, a causal limit, lengths or f32 output.
template <class T, class Out>
struct ScaledSoftmax : SteepSoftmax<T> {
  using Output = Out;
  using Value = Wide<T>;
  using SteepSoftmax<T>::args;

  static constexpr bool shortens = true;

  template <class Raw, int N>
  struct Values : SteepSoftmax<T>::template Values<Raw, N> {
    Value scale;

    // A plain product could be fused with the subtraction that follows, and so pass the maximum.
    CC_DEVICE Value operator[](int slot) const { return fma(this->raw[slot], scale, Value{0}); }

    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      const Value unscaled = fragment.greatest(this->raw, scale < 0);
      return unscaled == least<Value>() ? unscaled : fma(unscaled, fabs(scale), Value{0});
    }
  };

  Value scale;
  int64_t live;

  template <class Index>
  CC_DEVICE ScaledSoftmax(const cc_arguments &arguments, Index row)
      : SteepSoftmax<T>(arguments, row),
        scale(this->steepness.take_from(scale_of<Value>(args.fusion, row))),
        live(args.axis) {
    const cc_fusion &fusion = args.fusion;
    if (fusion.causal) {
      const int64_t query = row - divide(row, fusion.by_queries) * fusion.queries;
      live = smaller(live, query + fusion.causal_offset + 1);
    }
    if (fusion.lengths) live = smaller<int64_t>(live, fusion.lengths[row]);
    if (live < 0) live = 0;
  }

  CC_DEVICE int64_t length() const { return live; }

  // What an excluded element is written as.
  CC_DEVICE Value filler() const { return args.variant.logarithm ? least<Value>() : Value{0}; }

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    Values<decltype(fragment.template input<0>()), Fragment::size> values;
    values.raw = fragment.template input<0>();
    values.scale = scale;
    return values;
  }
};

// With a mask too.
template <class T, class Out>
struct MaskedSoftmax : ScaledSoftmax<T, Out> {
  using Value = Wide<T>;
  using Epilogue = typename SteepSoftmax<T>::Epilogue;
  using SteepSoftmax<T>::args;
  static constexpr cc_weight weight = CC_HEAVY;

  template <int N>
  struct Values : SteepSoftmax<T>::template Values<Unpacked<Value, N>, N> {
    std::conditional_t<(N > 32), uint64_t, uint32_t> excluded;  // a bit for each slot

    template <class Fragment>
    CC_DEVICE Value greatest(const Fragment &fragment) const {
      return greatest_by_slot(fragment, this->raw, false);
    }
  };

  // Rows that share a row of a large mask go together, so that the cache serves all but the first.
  static CC_DEVICE int64_t row_at(const cc_arguments &args, int64_t turn) {
    const cc_fusion &fusion = args.fusion;
    if (fusion.matrices == 0) return turn;
    const int64_t query = divide(turn, fusion.by_matrices);
    return (turn - query * fusion.matrices) * fusion.queries + query;
  }

  template <class Index>
  static CC_DEVICE int64_t start_in(const cc_mask &mask, Index row) {
    return static_cast<int64_t>(row * mask.row_step +
                                divide(row, mask.by_queries) * mask.matrix_step +
                                divide(row, mask.by_batch_rows) * mask.batch_step);
  }

  // Memory can be at work while the mask's type and alignment are looked into.
  static CC_DEVICE void prefetch_mask(const cc_arguments &args, int row, unsigned position) {
    prefetch(run_of<const char>(args.mask.data, start_in(args.mask, row) + position,
                                args.mask.element_size));
  }

  int64_t mask_offset;

  template <class Index>
  CC_DEVICE MaskedSoftmax(const cc_arguments &arguments, Index row)
      : ScaledSoftmax<T, Out>(arguments, row), mask_offset(start_in(args.mask, row)) {}

  template <class Fragment>
  CC_DEVICE auto load(const Fragment &fragment) const {
    const auto x = fragment.template input<0>();
    Values<Fragment::size> values;
    clear_if<Fragment::is_looped>(values.raw);
    values.excluded = 0;
    if (args.mask.type == CUDACOMPAT_MASK_BOOL) {
      add_mask<uint8_t>(fragment, x, values);
    } else if (std::is_same_v<T, float> || args.mask.type == CUDACOMPAT_MASK_ADD_F32) {
      add_mask<float>(fragment, x, values);
    } else if constexpr (!std::is_same_v<T, float>) {
      add_mask<T>(fragment, x, values);
    }
    return values;
  }

  // An excluded element is -inf, which maps to the filler in all rows but the undefined ones.
  template <bool Again, class Fragment, class Loaded>
  CC_DEVICE Epilogue settle(const Fragment &fragment, Loaded &values, Epilogue epilogue) const {
    if (!epilogue.is_undefined) return epilogue;
    fragment.each([&](int slot) {
      const bool is_excluded = (values.excluded >> slot & 1) != 0;
      values.raw.at[slot] = !is_excluded ? cudacompat::limits<Value>::quiet_NaN()
                            : Again      ? least<Value>()
                                         : this->filler();
    });
    return {{0}, 1, 0, true};
  }

 private:
  template <class Mask, class Fragment, class Raw, class Loaded>
  CC_DEVICE void add_mask(const Fragment &fragment, const Raw &x, Loaded &values) const {
    const auto mask = fragment.gather(static_cast<const Mask *>(args.mask.data) + mask_offset);
    const Value share = this->steepness.share();
    fragment.each([&](int slot) {
      constexpr bool is_boolean = std::is_integral_v<Mask>;
      const Value addend = is_boolean ? Value{0} : static_cast<Value>(mask[slot]);
      values.raw.at[slot] = fma(x[slot], this->scale, is_boolean ? addend : addend * share);
      if (is_boolean ? mask[slot] == 0 : addend == least<Value>()) {
        values.raw.at[slot] = least<Value>();
        values.excluded |= decltype(values.excluded){1} << slot;
      }
    });
  }
};

}  // namespace cc
