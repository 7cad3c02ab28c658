// How each atomic is done on each type, for both vendors. Not for direct use.
#ifndef CUDACOMPAT_DETAIL_ATOMICS_METHODS_CUH
#define CUDACOMPAT_DETAIL_ATOMICS_METHODS_CUH

#include "../arithmetic.cuh"

#if CUDACOMPAT_HIP
#include "hip.cuh"
#else
#include "cuda.cuh"
#endif

namespace cudacompat {
namespace detail {

// A T's bits, and the narrowest integer on which the hardware has atomics that holds them.
template <class T>
using word_t = typename std::conditional<sizeof(T) == 8, unsigned long long, unsigned>::type;
template <class T>
using signed_word_t = typename std::conditional<sizeof(T) == 8, long long, int>::type;
template <class T>
using raw_t = typename std::conditional<
    sizeof(T) == 1, std::uint8_t,
    typename std::conditional<sizeof(T) == 2, std::uint16_t, word_t<T>>::type>::type;

// A cell as a field of the aligned word around it.
template <class T>
struct field {
  static_assert(sizeof(T) <= 8 && alignof(T) == sizeof(T),
                "an atomic needs a type of 1, 2, 4 or 8 bytes that is aligned to its size");
  using Word = word_t<T>;

  Word *word;
  unsigned shift;

  static CUDACOMPAT_DEVICE field of(T *cell) {
    const unsigned offset =
        sizeof(T) < sizeof(Word) ? reinterpret_cast<std::uintptr_t>(cell) % sizeof(Word) : 0;
    return {reinterpret_cast<Word *>(reinterpret_cast<char *>(cell) - offset), 8 * offset};
  }
  CUDACOMPAT_DEVICE T get(Word from) const {
    return cudacompat::bit_cast<T>(static_cast<raw_t<T>>(from >> shift));
  }
  CUDACOMPAT_DEVICE Word set(Word into, const T &value) const {
    const Word mask = Word{static_cast<raw_t<T>>(~Word{0})} << shift;
    return (into & ~mask) | Word{cudacompat::bit_cast<raw_t<T>>(value)} << shift;
  }
};

// Vectors and complex numbers, whose parts are added one by one. A complex number is any type with
// real(), imag() and room for just those.
template <class Element, int Count>
struct made_of {
  static constexpr int count = Count;
  using element = native_t<Element>;
  element at[Count];
};
template <class T, class = int>
struct parts : made_of<T, 1> {};
template <>
struct parts<float2> : made_of<float, 2> {};
template <>
struct parts<float4> : made_of<float, 4> {};
template <>
struct parts<double2> : made_of<double, 2> {};
template <class T>
using real_t = typename std::decay<decltype(std::declval<T>().real())>::type;
template <class T>
struct parts<T, when<is_float<real_t<T>>::value &&
                     sizeof(T) == sizeof(real_t<T>) + sizeof(std::declval<T>().imag())>>
    : made_of<real_t<T>, 2> {};
template <class T>
struct has_parts : flag<(parts<T>::count > 1)> {};
template <class T>
struct is_vector : flag<is_either<T, float2, float4>::value || std::is_same<T, double2>::value> {};

// f(part of the cell, part of the value), for each part.
template <class T, class F>
CUDACOMPAT_DEVICE T each_part(T *cell, const T &value, F f) {
  auto all = cudacompat::bit_cast<parts<T>>(value);
#pragma unroll
  for (int i = 0; i < parts<T>::count; ++i) {
    all.at[i] = f(reinterpret_cast<typename parts<T>::element *>(cell) + i, all.at[i]);
  }
  return cudacompat::bit_cast<T>(all);
}

// The one compare-and-swap loop. It compares bits, so that a NaN ends it, and writes nothing where
// nothing would change.
template <class Options, class T, class F>
CUDACOMPAT_DEVICE T update(T *cell, F f) {
  const auto place = field<T>::of(cell);
  auto seen = load<Options>(place.word);
  for (;;) {
    const auto assumed = seen;
    const auto desired = place.set(assumed, static_cast<T>(f(place.get(assumed))));
    if (desired == assumed) break;
    seen = compare_and_swap<Options>(place.word, assumed, desired);
    if (seen == assumed) break;
  }
  return place.get(seen);
}

// What an operation leaves in a cell. Integers wrap.

template <class T, bool = std::is_integral<T>::value>
struct wrapping : same<T> {};
template <class T>
struct wrapping<T, true> : same<word_t<T>> {};

template <class Operation, class T>
CUDACOMPAT_DEVICE T wrap(Operation operation, const T &a, const T &b) {
  using Wide = typename wrapping<T>::type;
  return static_cast<T>(detail::apply(operation, static_cast<Wide>(a), static_cast<Wide>(b)));
}

#define CUDACOMPAT_RESULT(op, expression)                                              \
  template <class T>                                                                   \
  CUDACOMPAT_DEVICE T result_of(op_tag<atomic_op::op>, const T &old, const T &value) { \
    return static_cast<T>(expression);                                                 \
  }
CUDACOMPAT_RESULT(add, detail::wrap(add{}, old, value))
CUDACOMPAT_RESULT(mul, detail::wrap(multiply{}, old, value))
CUDACOMPAT_RESULT(min, detail::apply(extreme<false, true>{}, old, value))
CUDACOMPAT_RESULT(max, detail::apply(extreme<true, true>{}, old, value))
CUDACOMPAT_RESULT(exchange, (static_cast<void>(old), value))
CUDACOMPAT_RESULT(bit_and, (old & value))
CUDACOMPAT_RESULT(bit_or, old | value)
CUDACOMPAT_RESULT(bit_xor, old ^ value)
#undef CUDACOMPAT_RESULT

template <class T, when<std::is_integral<T>::value> = 0>
CUDACOMPAT_DEVICE T negate(const T &value) {
  return static_cast<T>(word_t<T>{0} - static_cast<word_t<T>>(value));
}
template <class T, when<!std::is_integral<T>::value && !has_parts<T>::value> = 0>
CUDACOMPAT_DEVICE T negate(const T &value) {
  constexpr word_t<T> signs = is_pair<T>::value ? 0x80008000 : word_t<T>{1} << (8 * sizeof(T) - 1);
  return cudacompat::bit_cast<T>(
      static_cast<raw_t<T>>(cudacompat::bit_cast<raw_t<T>>(value) ^ signs));
}
template <class T, when<has_parts<T>::value> = 0>
CUDACOMPAT_DEVICE T negate(const T &value) {
  auto all = cudacompat::bit_cast<parts<T>>(value);
  for (auto &part : all.at) part = detail::negate(part);
  return cudacompat::bit_cast<T>(all);
}

enum class method {
  loop,
  word,           // an integer instruction, which for and, or and xor may cover the neighbours too
  float_add,      // the vendor's own
  float_extreme,  // integer min and max on a float's bits
  by_parts,       // adds to a vector or a complex number
};
template <method Method>
struct method_tag {};

CUDACOMPAT_HOST_DEVICE constexpr bool adds(atomic_op op) {
  return op == atomic_op::add || op == atomic_op::sub;
}
CUDACOMPAT_HOST_DEVICE constexpr bool orders(atomic_op op) {
  return op == atomic_op::min || op == atomic_op::max;
}
CUDACOMPAT_HOST_DEVICE constexpr bool moves(atomic_op op) {
  return op == atomic_op::exchange || op == atomic_op::compare_exchange;
}
CUDACOMPAT_HOST_DEVICE constexpr bool is_bitwise(atomic_op op) { return op >= atomic_op::bit_and; }

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr bool fits_word_instruction(atomic_op op) {
  return is_bitwise(op) ? std::is_integral<T>::value
                        : sizeof(T) >= sizeof(unsigned) && op != atomic_op::mul &&
                              (moves(op) || std::is_integral<T>::value);
}

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr method method_for(atomic_op op) {
  return fits_word_instruction<T>(op)                     ? method::word
         : adds(op) && has_parts<T>::value                ? method::by_parts
         : adds(op) && !std::is_integral<T>::value        ? method::float_add
         : orders(op) && std::is_floating_point<T>::value ? method::float_extreme
                                                          : method::loop;
}

// Arithmetic on a bool is logic: its result, as C++ converts it back, is that of a bitwise one.
template <class T>
CUDACOMPAT_HOST_DEVICE constexpr atomic_op as_done(atomic_op op) {
  return !std::is_same<T, bool>::value                  ? op
         : op == atomic_op::add || op == atomic_op::max ? atomic_op::bit_or
         : op == atomic_op::mul || op == atomic_op::min ? atomic_op::bit_and
         : op == atomic_op::sub                         ? atomic_op::bit_xor
                                                        : op;
}

template <class T, class Options>
CUDACOMPAT_HOST_DEVICE constexpr bool is_native(atomic_op op) {
  return method_for<T>(op) == method::float_add || method_for<T>(op) == method::by_parts
             ? has_float_add<typename parts<T>::element, Options>()
             : method_for<T>(op) != method::loop &&
                   (adds(op) || moves(op) || all_instructions_work<Options>());
}

template <class Options, atomic_op Op, class T>
CUDACOMPAT_DEVICE T perform(method_tag<method::loop> /*method*/, op_tag<Op> op, T *cell,
                            const T &value) {
  return update<Options>(cell, [&](const T &old) { return detail::result_of(op, old, value); });
}

template <class Options, atomic_op Op, class T>
CUDACOMPAT_DEVICE T perform(method_tag<method::word> /*method*/, op_tag<Op> op, T *cell,
                            const T &value) {
  constexpr bool native = is_native<T, Options>(Op);
  if (!native && !has_shared_instructions(cell)) {
    return perform<Options>(method_tag<method::loop>{}, op, cell, value);
  }
  using Word = word_t<T>;
  using Operand = typename std::conditional<orders(Op) && std::is_signed<T>::value,
                                            signed_word_t<T>, Word>::type;
  const auto place = field<T>::of(cell);
  const Word operand = place.set(Op == atomic_op::bit_and ? ~Word{0} : Word{0}, value);
  return place.get(static_cast<Word>(instruction<Options>(
      op, reinterpret_cast<Operand *>(place.word), static_cast<Operand>(operand))));
}

template <class Options, class T>
CUDACOMPAT_DEVICE T perform(method_tag<method::float_add> /*method*/, op_tag<atomic_op::add> op,
                            T *cell, const T &value) {
  T old = value;
  if (try_float_add<Options>(cell, value, old)) return old;
  return perform<Options>(method_tag<method::loop>{}, op, cell, value);
}

template <class Options, class T>
CUDACOMPAT_DEVICE T perform(method_tag<method::by_parts> /*method*/, op_tag<atomic_op::add> op,
                            T *cell, const T &value) {
  T old = value;
  if (try_float_add<Options>(cell, value, old)) return old;
  using Part = typename parts<T>::element;
  return detail::each_part(cell, value, [op](Part *part, const Part &addend) {
    return perform<Options>(method_tag<method::float_add>{}, op, part, addend);
  });
}

// Floats with the sign clear order as signed integers, and those with it set in reverse as unsigned
// ones. That puts -0 below +0, positive NaNs above everything and negative NaNs below.
template <class Options, atomic_op Op, class T>
CUDACOMPAT_DEVICE T perform(method_tag<method::float_extreme> /*method*/, op_tag<Op> op, T *cell,
                            const T &value) {
  constexpr bool native = is_native<T, Options>(Op);
  if (!native && !has_shared_instructions(cell)) {
    return perform<Options>(method_tag<method::loop>{}, op, cell, value);
  }
  using Word = word_t<T>;
  using Signed = signed_word_t<T>;
  constexpr bool largest = Op == atomic_op::max;
  constexpr Word winning_nan = largest ? Word{format<T>::magnitude} : ~Word{0};
  const auto offer = [cell, op](Word bits) {
    if (bits & format<T>::sign) {
      const op_tag<largest ? atomic_op::min : atomic_op::max> reverse{};
      return from_bits<T>(instruction<Options>(reverse, reinterpret_cast<Word *>(cell), bits));
    }
    return cudacompat::bit_cast<T>(
        instruction<Options>(op, reinterpret_cast<Signed *>(cell), static_cast<Signed>(bits)));
  };

  // Reading first spares a NaN of the losing sign, and under contention most of the writes.
  const T seen = from_bits<T>(load<Options>(reinterpret_cast<Word *>(cell)));
  const bool keeps =
      largest ? rank<true>(seen) >= rank<true>(value) : rank<false>(seen) <= rank<false>(value);
  if (keeps || cudacompat::is_nan(seen)) return seen;

  const T old = offer(cudacompat::is_nan(value) ? winning_nan : to_bits(value));
  if (cudacompat::is_nan(old)) offer(winning_nan);  // another operation stored it after the read
  return old;
}

template <class T>
CUDACOMPAT_HOST_DEVICE constexpr bool takes(atomic_op op) {
  return std::is_integral<T>::value || is_float<T>::value || is_pair<T>::value ||
         op == atomic_op::exchange || (has_parts<T>::value && adds(op)) ||
         (has_parts<T>::value && op == atomic_op::mul && !is_vector<T>::value);
}

template <class T>
CUDACOMPAT_DEVICE native_t<T> *native_cell(T *cell) {
  static_assert(alignof(T) >= alignof(native_t<T>),
                "a cell must be aligned as the type that it stands for is");
  return reinterpret_cast<native_t<T> *>(cell);
}

template <class T>
CUDACOMPAT_DEVICE T operand_of(op_tag<atomic_op::sub> /*op*/, const T &value) {
  return detail::negate(value);
}
template <atomic_op Op, class T>
CUDACOMPAT_DEVICE T operand_of(op_tag<Op> /*op*/, const T &value) {
  return value;
}

template <atomic_op Op, class Options, class T>
CUDACOMPAT_DEVICE T perform(T *cell, const T &value) {
  using Native = native_t<T>;
  static_assert(takes<Native>(Op),
                "this atomic does not take the cell's type; see stands_for and atomic_update");
  static_assert(std::is_integral<Native>::value || !is_bitwise(Op),
                "atomic_and, atomic_or and atomic_xor need an integer");
  constexpr atomic_op asked = as_done<Native>(Op);
  constexpr atomic_op done = asked == atomic_op::sub ? atomic_op::add : asked;
  return detail::recast<T>(perform<Options>(
      method_tag<method_for<Native>(done)>{}, op_tag<done>{}, detail::native_cell(cell),
      detail::operand_of(op_tag<asked>{}, detail::recast<Native>(value))));
}

}  // namespace detail
}  // namespace cudacompat

#endif
