// Conversions, and the packing of pairs. See functions.h.

#define CUDACOMPAT_FUNCTION(Result, before, after, parameters, ...)                             \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE Result CUDACOMPAT_NAME(before, after) parameters { \
    return __VA_ARGS__;                                                                         \
  }
#define CUDACOMPAT_FROM_BITS(bits) __builtin_bit_cast(CUDACOMPAT_ONE, bits)

#define CUDACOMPAT_TO(way, name, T)                                \
  CUDACOMPAT_FUNCTION(T, __, 2##name##way, (CUDACOMPAT_ONE value), \
                      cudacompat::overlay::to_integer<T>(float(value), cudacompat::overlay::way))
#define CUDACOMPAT_FROM(way, name, T)                                                      \
  CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __##name##2, way, (T value),                         \
                      CUDACOMPAT_FROM_BITS(cudacompat::overlay::narrow<CUDACOMPAT_FORMAT>( \
                          value, cudacompat::overlay::way)))
#define CUDACOMPAT_INTEGER(name, T) \
  CUDACOMPAT_DIRECTIONS(CUDACOMPAT_TO, name, T) CUDACOMPAT_DIRECTIONS(CUDACOMPAT_FROM, name, T)

// clang-format off
CUDACOMPAT_INTEGER(short, short)
CUDACOMPAT_INTEGER(ushort, unsigned short)
CUDACOMPAT_INTEGER(int, int)
CUDACOMPAT_INTEGER(uint, unsigned)
CUDACOMPAT_INTEGER(ll, long long)
CUDACOMPAT_INTEGER(ull, unsigned long long)
CUDACOMPAT_TO(_rz, char, signed char)
CUDACOMPAT_TO(_rz, uchar, unsigned char)
CUDACOMPAT_DIRECTIONS(CUDACOMPAT_FROM, float, float)
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __float2, , (float value), CUDACOMPAT_ONE(value))
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __double2, , (double value), CUDACOMPAT_ONE(value))
CUDACOMPAT_FUNCTION(float, __, 2float, (CUDACOMPAT_ONE value), float(value))

CUDACOMPAT_FUNCTION(short, __, _as_short, (CUDACOMPAT_ONE value), static_cast<short>(value.__x))
CUDACOMPAT_FUNCTION(unsigned short, __, _as_ushort, (CUDACOMPAT_ONE value), value.__x)
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __short_as_, , (short bits), CUDACOMPAT_FROM_BITS(bits))
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __ushort_as_, , (unsigned short bits), CUDACOMPAT_FROM_BITS(bits))

#define CUDACOMPAT_PAIR(before, after, parameters, low, high) \
  CUDACOMPAT_FUNCTION(CUDACOMPAT_TWO, before, after, parameters, {CUDACOMPAT_ONE(low), CUDACOMPAT_ONE(high)})
CUDACOMPAT_PAIR(make_, 2, (CUDACOMPAT_ONE a, CUDACOMPAT_ONE b), a, b)
CUDACOMPAT_PAIR(__halves2, 2, (CUDACOMPAT_ONE a, CUDACOMPAT_ONE b), a, b)
CUDACOMPAT_PAIR(__float2, 2_rn, (float a), a, a)
CUDACOMPAT_PAIR(__floats2, 2_rn, (float a, float b), a, b)
CUDACOMPAT_PAIR(__float22, 2_rn, (float2 a), a.x, a.y)
CUDACOMPAT_PAIR(__low2, 2, (CUDACOMPAT_TWO a), a.x, a.x)
CUDACOMPAT_PAIR(__high2, 2, (CUDACOMPAT_TWO a), a.y, a.y)
CUDACOMPAT_PAIR(__lows2, 2, (CUDACOMPAT_TWO a, CUDACOMPAT_TWO b), a.x, b.x)
CUDACOMPAT_PAIR(__highs2, 2, (CUDACOMPAT_TWO a, CUDACOMPAT_TWO b), a.y, b.y)
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __low2, , (CUDACOMPAT_TWO a), a.x)
CUDACOMPAT_FUNCTION(CUDACOMPAT_ONE, __high2, , (CUDACOMPAT_TWO a), a.y)
CUDACOMPAT_FUNCTION(float2, __, 22float2, (CUDACOMPAT_TWO a), {float(a.x), float(a.y)})
// The type's name comes twice in this one's.
#define CUDACOMPAT_DOUBLED(after) CUDACOMPAT_PAIR(__, after, (CUDACOMPAT_ONE a), a, a)
CUDACOMPAT_DOUBLED(CUDACOMPAT_NAME(2, 2))
// clang-format on

CUDACOMPAT_HOST_DEVICE float __low2float(CUDACOMPAT_TWO a) { return float(a.x); }
CUDACOMPAT_HOST_DEVICE float __high2float(CUDACOMPAT_TWO a) { return float(a.y); }
CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __lowhigh2highlow(CUDACOMPAT_TWO a) { return {a.y, a.x}; }

#undef CUDACOMPAT_DOUBLED
#undef CUDACOMPAT_PAIR
#undef CUDACOMPAT_INTEGER
#undef CUDACOMPAT_FROM
#undef CUDACOMPAT_TO
#undef CUDACOMPAT_FROM_BITS
#undef CUDACOMPAT_FUNCTION
