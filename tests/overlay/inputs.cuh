// The operands of one thread: every pair of edge cases, and then seeded random ones.
#ifndef CC_TESTS_OVERLAY_INPUTS_CUH
#define CC_TESTS_OVERLAY_INPUTS_CUH

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

constexpr unsigned case_count = 1920;

template <class T>
struct Three {
  T a, b, c;
};

struct Operands {
  Three<unsigned> words;
  Three<unsigned long long> longs;
  Three<float> floats;
  Three<double> doubles;
  Three<unsigned short> halves, brains;
};

inline uint64_t next_random() {
  static uint64_t state = 15;
  uint64_t z = state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

// Ties and near-ties are common, since the low bits are often cleared.
inline uint64_t draw_bits(unsigned width) {
  const uint64_t choice = next_random();
  const uint64_t bits = next_random() >> (64 - width);
  return choice % 2 ? bits : (bits & ~0ULL << choice / 4 % width) | (choice / 2 % 2);
}

inline uint64_t draw_integer(unsigned width, unsigned edge) {
  const uint64_t top = 1ULL << (width - 1);
  const uint64_t edges[] = {0,          1,          ~0ULL,     top,        top - 1,    top + 1,
                            31,         32,         33,        0x7f807f80, 0x807f807f, 0x7fff8000,
                            0x80007fff, 0x00ff00ff, 0xffffff,  0x1000001,  0x1000003,  65504,
                            65519,      65520,      ~65519ULL, 2049,       257,        ~0ULL - 1};
  if (edge < sizeof edges / sizeof *edges) return edges[edge];
  const uint64_t choice = next_random();
  const uint64_t bits = draw_bits(width) >> (choice % 2 ? choice / 4 % width : 0);
  return choice / 2 % 2 ? bits : 0 - bits;
}

inline uint64_t draw_float(unsigned width, unsigned fraction, unsigned edge) {
  const uint64_t sign = 1ULL << (width - 1);
  const uint64_t unit = 1ULL << fraction;
  const uint64_t infinity = sign - unit;
  const uint64_t one = sign / 2 - unit;
  const auto power = [&](uint64_t n) {
    return one + n * unit < infinity ? one + n * unit : one + n;
  };
  const uint64_t edges[] = {0,       1,          unit,           infinity - 1, infinity,  one,
                            one + 1, one - unit, one + unit / 2, power(31),    power(63), sign - 1};
  if (edge / 2 < sizeof edges / sizeof *edges) return edges[edge / 2] | (edge % 2 ? sign : 0);
  const uint64_t bits = draw_bits(width);
  const uint64_t choice = next_random();
  if (choice % 4 == 0) return bits;
  const uint64_t exponent =
      choice % 4 == 1 ? power(choice / 4 % 66) : one - 12 * unit + choice / 4 % 24 * unit;
  return (bits & ~infinity) | (exponent & infinity);
}

template <class T, class Draw>
Three<T> draw_three(unsigned index, Draw draw) {
  const unsigned edges = 24;
  const bool paired = index < edges * edges;
  const unsigned choices[] = {paired ? index % edges : edges, paired ? index / edges : edges,
                              static_cast<unsigned>(next_random() % (4ULL * edges))};
  T values[3];
  for (int i = 0; i < 3; i++) {
    const uint64_t bits = draw(choices[i]);
    memcpy(&values[i], &bits, sizeof(T));
  }
  return {values[0], values[1], values[2]};
}

inline Operands draw_operands(unsigned i) {
  return {draw_three<unsigned>(i, [](unsigned edge) { return draw_integer(32, edge); }),
          draw_three<unsigned long long>(i, [](unsigned edge) { return draw_integer(64, edge); }),
          draw_three<float>(i, [](unsigned edge) { return draw_float(32, 23, edge); }),
          draw_three<double>(i, [](unsigned edge) { return draw_float(64, 52, edge); }),
          draw_three<unsigned short>(i, [](unsigned edge) { return draw_float(16, 10, edge); }),
          draw_three<unsigned short>(i, [](unsigned edge) { return draw_float(16, 7, edge); })};
}

#endif
