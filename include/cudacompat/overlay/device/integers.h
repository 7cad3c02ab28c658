// The integer intrinsics that HIP lacks, gets wrong, or gives another type.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_INTEGERS_H
#define CUDACOMPAT_OVERLAY_DEVICE_INTEGERS_H

CUDACOMPAT_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
CUDACOMPAT_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
CUDACOMPAT_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
CUDACOMPAT_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }

CUDACOMPAT_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
CUDACOMPAT_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
CUDACOMPAT_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
CUDACOMPAT_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

CUDACOMPAT_DEVICE unsigned __umul24(unsigned x, unsigned y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
CUDACOMPAT_DEVICE unsigned __sad(int x, int y, unsigned z) { return x > y ? z + x - y : z + y - x; }
CUDACOMPAT_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned z) {
  return x > y ? z + x - y : z + y - x;
}

CUDACOMPAT_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
  unsigned spread = 0;  // a selector in each byte
  for (unsigned i = 0; i < 4; ++i) spread |= (selectors >> 4 * i & 7) << 8 * i;
  return __builtin_amdgcn_perm(y, x, spread);
}

CUDACOMPAT_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((uint64_t{high} << 32 | low) << (shift < 32 ? shift : 32) >> 32);
}

CUDACOMPAT_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) && (offset -= step) == 0) return bit;
  }
  return ~0U;
}

namespace cudacompat {
namespace overlay {

// Element `index` of a word that is packed with Elements.
template <class Element>
CUDACOMPAT_HOST_DEVICE Element element(unsigned word, unsigned index) {
  return static_cast<Element>(word >> 8 * sizeof(Element) * index);
}

// The dot product of the Lefts in `a` with as many bytes of `b`, plus `sum`. It wraps.
template <class Left, class Byte>
CUDACOMPAT_DEVICE unsigned dot(unsigned a, unsigned b, unsigned sum) {
  for (unsigned i = 0; i < 4 / sizeof(Left); ++i) sum += element<Left>(a, i) * element<Byte>(b, i);
  return sum;
}

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_DOT(name, T, Left, Byte, Lefts, Bytes, shift)              \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T name(T a, T b, T sum) {             \
    return cudacompat::overlay::dot<Left, Byte>(a, b >> (shift), sum);        \
  }                                                                           \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T name(Lefts a, Bytes b, T sum) {     \
    return name(cudacompat::bit_cast<T>(a), cudacompat::bit_cast<T>(b), sum); \
  }
CUDACOMPAT_DOT(__dp4a, int, int8_t, int8_t, char4, char4, 0)
CUDACOMPAT_DOT(__dp4a, unsigned, uint8_t, uint8_t, uchar4, uchar4, 0)
CUDACOMPAT_DOT(__dp2a_lo, int, int16_t, int8_t, short2, char4, 0)
CUDACOMPAT_DOT(__dp2a_lo, unsigned, uint16_t, uint8_t, ushort2, uchar4, 0)
CUDACOMPAT_DOT(__dp2a_hi, int, int16_t, int8_t, short2, char4, 16)
CUDACOMPAT_DOT(__dp2a_hi, unsigned, uint16_t, uint8_t, ushort2, uchar4, 16)
#undef CUDACOMPAT_DOT

#endif
