// CUDA's SIMD intrinsics, which work on the bytes or halfwords of a word, and the DPX ones.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_SIMD_H
#define CUDACOMPAT_OVERLAY_DEVICE_SIMD_H

#include "integers.h"

namespace cudacompat {
namespace overlay {

template <class T>
CUDACOMPAT_HOST_DEVICE T smaller(T a, T b) {
  return b < a ? b : a;
}
template <class T>
CUDACOMPAT_HOST_DEVICE T larger(T a, T b) {
  return a < b ? b : a;
}
CUDACOMPAT_HOST_DEVICE int distance(int a, int b) { return a < b ? b - a : a - b; }

template <class Element>
CUDACOMPAT_HOST_DEVICE int saturate(int value) {
  return larger<int>(limits<Element>::lowest(), smaller<int>(value, limits<Element>::highest()));
}

// Packs f(a, b, c) of each element of three words.
template <class Element, class Function>
CUDACOMPAT_HOST_DEVICE unsigned each(unsigned a, unsigned b, unsigned c, Function f) {
  using Bits = typename std::make_unsigned<Element>::type;
  unsigned packed = 0;
  for (unsigned i = 0; i < 4 / sizeof(Element); ++i) {
    const auto bits = static_cast<Bits>(
        f(element<Element>(a, i), element<Element>(b, i), element<Element>(c, i)));
    packed |= unsigned{bits} << 8 * sizeof(Element) * i;
  }
  return packed;
}

}  // namespace overlay
}  // namespace cudacompat

// `result` is an element's value, in terms of the elements a, b and c of the operands x, y and z.
#define CUDACOMPAT_EACH(Word, name, Type, result, parameters, ...)                               \
  template <class Element = Type>                                                                \
  CUDACOMPAT_HOST_DEVICE Word name parameters {                                                  \
    return cudacompat::overlay::each<Element>(__VA_ARGS__, [](Element a, Element b, Element c) { \
      return static_cast<void>(b), static_cast<void>(c), (result);                               \
    });                                                                                          \
  }
#define CUDACOMPAT_OF_1(name, Type, result) \
  CUDACOMPAT_EACH(unsigned, name, Type, result, (unsigned x), x, 0, 0)
#define CUDACOMPAT_OF_2(name, Type, result) \
  CUDACOMPAT_EACH(unsigned, name, Type, result, (unsigned x, unsigned y), x, y, 0)
#define CUDACOMPAT_SIMD(arity, name, sign, result)   \
  CUDACOMPAT_OF_##arity(name##2, sign##16_t, result) \
      CUDACOMPAT_OF_##arity(name##4, sign##8_t, result)
#define CUDACOMPAT_BOTH_SIGNS(name, result) \
  CUDACOMPAT_SIMD(2, name##s, int, result) CUDACOMPAT_SIMD(2, name##u, uint, result)
#define CUDACOMPAT_ORDER(name, test) \
  CUDACOMPAT_BOTH_SIGNS(__vset##name, test) CUDACOMPAT_BOTH_SIGNS(__vcmp##name, (test) ? -1 : 0)

// clang-format off
CUDACOMPAT_SIMD(1, __vabs, int, cudacompat::overlay::distance(a, 0))
CUDACOMPAT_SIMD(1, __vabsss, int, cudacompat::overlay::saturate<Element>(cudacompat::overlay::distance(a, 0)))
CUDACOMPAT_SIMD(1, __vneg, int, -a)
CUDACOMPAT_SIMD(1, __vnegss, int, cudacompat::overlay::saturate<Element>(-a))
CUDACOMPAT_SIMD(2, __vadd, uint, a + b)
CUDACOMPAT_SIMD(2, __vaddss, int, cudacompat::overlay::saturate<Element>(a + b))
CUDACOMPAT_SIMD(2, __vaddus, uint, cudacompat::overlay::saturate<Element>(a + b))
CUDACOMPAT_SIMD(2, __vsub, uint, a - b)
CUDACOMPAT_SIMD(2, __vsubss, int, cudacompat::overlay::saturate<Element>(a - b))
CUDACOMPAT_SIMD(2, __vsubus, uint, cudacompat::overlay::saturate<Element>(a - b))
CUDACOMPAT_SIMD(2, __vhaddu, uint, (a + b) >> 1)
CUDACOMPAT_SIMD(2, __vseteq, uint, a == b)
CUDACOMPAT_SIMD(2, __vsetne, uint, a != b)
CUDACOMPAT_SIMD(2, __vcmpeq, uint, a == b ? -1 : 0)
CUDACOMPAT_SIMD(2, __vcmpne, uint, a != b ? -1 : 0)
CUDACOMPAT_BOTH_SIGNS(__vavg, (a + b + (a + b >= 0)) >> 1)
CUDACOMPAT_BOTH_SIGNS(__vabsdiff, cudacompat::overlay::distance(a, b))
CUDACOMPAT_BOTH_SIGNS(__vmin, cudacompat::overlay::smaller(a, b))
CUDACOMPAT_BOTH_SIGNS(__vmax, cudacompat::overlay::larger(a, b))
CUDACOMPAT_ORDER(lt, a < b)
CUDACOMPAT_ORDER(le, a <= b)
CUDACOMPAT_ORDER(gt, a > b)
CUDACOMPAT_ORDER(ge, a >= b)
// clang-format on

#define CUDACOMPAT_SAD(suffix, Element, ones)                                             \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE unsigned __vsad##suffix(unsigned x, unsigned y) { \
    return cudacompat::overlay::dot<Element, uint8_t>(__vabsdiff##suffix(x, y), ones, 0); \
  }
CUDACOMPAT_SAD(s2, uint16_t, 0x0101)
CUDACOMPAT_SAD(u2, uint16_t, 0x0101)
CUDACOMPAT_SAD(s4, uint8_t, 0x01010101)
CUDACOMPAT_SAD(u4, uint8_t, 0x01010101)

#define CUDACOMPAT_OF_3(Word, name, Type, result) \
  CUDACOMPAT_EACH(Word, name, Type, result, (Word x, Word y, Word z), x, y, z)
#define CUDACOMPAT_RELU(value) cudacompat::overlay::larger<Element>(value, 0)
#define CUDACOMPAT_DPX_3(name, result)                                \
  CUDACOMPAT_OF_3(int, name##_s32, int, result)                       \
  CUDACOMPAT_OF_3(unsigned, name##_u32, unsigned, result)             \
  CUDACOMPAT_OF_3(unsigned, name##_s16x2, int16_t, result)            \
  CUDACOMPAT_OF_3(unsigned, name##_u16x2, uint16_t, result)           \
  CUDACOMPAT_OF_3(int, name##_s32_relu, int, CUDACOMPAT_RELU(result)) \
  CUDACOMPAT_OF_3(unsigned, name##_s16x2_relu, int16_t, CUDACOMPAT_RELU(result))
// These also say, for each element, whether the first operand was chosen.
#define CUDACOMPAT_CHOICE(name, Word, pick)                                           \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE Word name(Word x, Word y, bool *first) { \
    const Word chosen = pick(x, y);                                                   \
    *first = chosen == x;                                                             \
    return chosen;                                                                    \
  }
#define CUDACOMPAT_CHOICES(name, pick)                                                         \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE unsigned name(unsigned x, unsigned y, bool *high, \
                                                           bool *low) {                        \
    const unsigned chosen = pick(x, y);                                                        \
    *high = (chosen ^ x) >> 16 == 0;                                                           \
    *low = (chosen ^ x) << 16 == 0;                                                            \
    return chosen;                                                                             \
  }
#define CUDACOMPAT_DPX(name, pick)                                                                 \
  CUDACOMPAT_DPX_3(__vi##name##3, pick(pick(a, b), c))                                             \
  CUDACOMPAT_DPX_3(__viadd##name, pick(static_cast<Element>(0U + a + b), c))                       \
  CUDACOMPAT_EACH(int, __vi##name##_s32_relu, int, CUDACOMPAT_RELU(pick(a, b)), (int x, int y), x, \
                  y, 0)                                                                            \
  CUDACOMPAT_OF_2(__vi##name##_s16x2_relu, int16_t, CUDACOMPAT_RELU(pick(a, b)))                   \
  CUDACOMPAT_CHOICE(__vib##name##_s32, int, pick)                                                  \
  CUDACOMPAT_CHOICE(__vib##name##_u32, unsigned, pick)                                             \
  CUDACOMPAT_CHOICES(__vib##name##_s16x2, __v##name##s2)                                           \
  CUDACOMPAT_CHOICES(__vib##name##_u16x2, __v##name##u2)
CUDACOMPAT_DPX(min, cudacompat::overlay::smaller)
CUDACOMPAT_DPX(max, cudacompat::overlay::larger)

#undef CUDACOMPAT_DPX
#undef CUDACOMPAT_CHOICES
#undef CUDACOMPAT_CHOICE
#undef CUDACOMPAT_DPX_3
#undef CUDACOMPAT_RELU
#undef CUDACOMPAT_OF_3
#undef CUDACOMPAT_SAD
#undef CUDACOMPAT_ORDER
#undef CUDACOMPAT_BOTH_SIGNS
#undef CUDACOMPAT_SIMD
#undef CUDACOMPAT_OF_2
#undef CUDACOMPAT_OF_1
#undef CUDACOMPAT_EACH

#endif
