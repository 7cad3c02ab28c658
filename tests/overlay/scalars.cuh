// The intrinsics of integers, floats and doubles.
#ifndef CC_TESTS_OVERLAY_SCALARS_CUH
#define CC_TESTS_OVERLAY_SCALARS_CUH

#include <cuComplex.h>
#include <math_constants.h>

#include "recorder.cuh"

template <class To>
__device__ To as(unsigned word) {
  To to;
  memcpy(&to, &word, sizeof to);
  return to;
}

__device__ inline void integers(Recorder out, Operands &in) {
  const unsigned a = in.words.a, b = in.words.b, c = in.words.c;
  const int i = a, j = b, k = c;
  const unsigned long long wide = in.longs.a, other = in.longs.b;
  const long long signed_wide = wide, signed_other = other;
  RECORD(__popc(a) - 33);
  RECORD(__popcll(wide) - 65);
  RECORD(__ffs(i) - 1);
  RECORD(__ffsll(wide) - 1);
  RECORD(__hadd(i, j));
  RECORD(__rhadd(i, j));
  RECORD(__uhadd(a, b));
  RECORD(__urhadd(a, b));
  RECORD(__umul24(a, b));
  RECORD(__sad(i, j, c));
  RECORD(__usad(a, b, c));
  RECORD(__byte_perm(a, b, c));
  RECORD(__funnelshift_lc(a, c, b));
  RECORD(__funnelshift_lc(a, c, b % 40));
  RECORD(__fns(a, b % 32, k % 12));
#define DOT(name, Signed, Unsigned)             \
  RECORD(name(i, j, k));                        \
  RECORD(name(a, b, c));                        \
  RECORD(name(as<Signed>(a), as<char4>(b), k)); \
  RECORD(name(as<Unsigned>(a), as<uchar4>(b), c))
  DOT(__dp4a, char4, uchar4);
  DOT(__dp2a_lo, short2, ushort2);
  DOT(__dp2a_hi, short2, ushort2);
#define EXTREMES(prefix, x, y) \
  RECORD(prefix##min(x, y));   \
  RECORD(prefix##max(x, y))
  EXTREMES(, a, b);
  EXTREMES(, i, b);
  EXTREMES(, a, j);
  EXTREMES(, wide, other);
  EXTREMES(, signed_wide, signed_other);
  EXTREMES(, signed_wide, other);
  EXTREMES(, wide, signed_other);
  EXTREMES(, long(wide), long(other));
  EXTREMES(, size_t(wide), size_t(other));
  EXTREMES(, long(wide), size_t(other));
  EXTREMES(, size_t(wide), long(other));
  EXTREMES(, 0.5F + float(i), in.doubles.a);
  EXTREMES(, in.doubles.a, 0.5F + float(i));
  EXTREMES(u, a, b);
  EXTREMES(ll, signed_wide, signed_other);
  EXTREMES(ull, wide, other);
#define LOAD(name) RECORD(name(&in.longs.a) + name(&in.halves.b) + name(&in.words.c))
  LOAD(__ldg);
  LOAD(__ldca);
  LOAD(__ldcg);
  LOAD(__ldcs);
  LOAD(__ldcv);
#define STORE(name, value) \
  RECORD((name(&out.row->values[out.column], value), __ldcv(&out.row->values[out.column])))
  STORE(__stwb, wide + 1);
  STORE(__stcg, wide + 2);
  STORE(__stcs, wide + 3);
  STORE(__stwt, wide + 4);
  LOAD(__ldlu);
}

__device__ inline void simd(Recorder out, Operands &in) {
  const unsigned a = in.words.a, b = in.words.b, c = in.words.c;
  const int i = a, j = b, k = c;
#define WIDTHS(name, ...)       \
  RECORD(name##2(__VA_ARGS__)); \
  RECORD(name##4(__VA_ARGS__))
#define SIGNS(name)      \
  WIDTHS(name##s, a, b); \
  WIDTHS(name##u, a, b)
  WIDTHS(__vabs, a);
  WIDTHS(__vabsss, a);
  WIDTHS(__vneg, a);
  WIDTHS(__vnegss, a);
  WIDTHS(__vadd, a, b);
  WIDTHS(__vaddss, a, b);
  WIDTHS(__vaddus, a, b);
  WIDTHS(__vsub, a, b);
  WIDTHS(__vsubss, a, b);
  WIDTHS(__vsubus, a, b);
  WIDTHS(__vhaddu, a, b);
  WIDTHS(__vseteq, a, b);
  WIDTHS(__vsetne, a, b);
  WIDTHS(__vcmpeq, a, b);
  WIDTHS(__vcmpne, a, b);
  SIGNS(__vavg);
  SIGNS(__vabsdiff);
  SIGNS(__vsad);
  SIGNS(__vmin);
  SIGNS(__vmax);
  SIGNS(__vsetlt);
  SIGNS(__vsetle);
  SIGNS(__vsetgt);
  SIGNS(__vsetge);
  SIGNS(__vcmplt);
  SIGNS(__vcmple);
  SIGNS(__vcmpgt);
  SIGNS(__vcmpge);
  bool high = false, low = false;
#define DPX_3(name)                 \
  RECORD(name##_s32(i, j, k));      \
  RECORD(name##_u32(a, b, c));      \
  RECORD(name##_s16x2(a, b, c));    \
  RECORD(name##_u16x2(a, b, c));    \
  RECORD(name##_s32_relu(i, j, k)); \
  RECORD(name##_s16x2_relu(a, b, c))
#define CHOICE(...)    \
  RECORD(__VA_ARGS__); \
  out.add("what " #__VA_ARGS__ " chose", false, 2 * high + low)
#define DPX(name)                                 \
  DPX_3(__vi##name##3);                           \
  DPX_3(__viadd##name);                           \
  RECORD(__vi##name##_s32_relu(i, j));            \
  RECORD(__vi##name##_s16x2_relu(a, b));          \
  CHOICE(__vib##name##_s32(i, j, &low));          \
  CHOICE(__vib##name##_u32(a, b, &low));          \
  CHOICE(__vib##name##_s16x2(a, b, &high, &low)); \
  CHOICE(__vib##name##_u16x2(a, b, &high, &low))
  DPX(min);
  DPX(max);
}

__device__ inline bool is_near(double got, double wanted, double tolerance) {
  return got == wanted || fabs(got - wanted) <= tolerance || (got != got && wanted != wanted);
}

__device__ inline void floats(Recorder out, Operands &in) {
  const float x = in.floats.a, y = in.floats.b, z = in.floats.c;
  const double u = in.doubles.a, v = in.doubles.b;
#define WITH_INTEGER(name, value)        \
  RECORD_DIRECTIONS(__float2##name, x);  \
  RECORD_DIRECTIONS(__double2##name, u); \
  RECORD_DIRECTIONS(__##name##2float, value)
  WITH_INTEGER(int, in.words.a);
  WITH_INTEGER(uint, in.words.a);
  WITH_INTEGER(ll, in.longs.a);
  WITH_INTEGER(ull, in.longs.a);
  RECORD_DIRECTIONS(__double2float, u);
  RECORD_DIRECTIONS(__ll2double, in.longs.a);
  RECORD_DIRECTIONS(__ull2double, in.longs.a);
  RECORD(__uint2double_rn(in.words.a));
#define ARITHMETIC(prefix, a, b)        \
  RECORD_DIRECTIONS(prefix##add, a, b); \
  RECORD_DIRECTIONS(prefix##sub, a, b); \
  RECORD_DIRECTIONS(prefix##mul, a, b); \
  RECORD_DIRECTIONS(prefix##div, a, b); \
  RECORD_DIRECTIONS(prefix##rcp, a);    \
  RECORD_DIRECTIONS(prefix##sqrt, a);   \
  RECORD(prefix##add_rn(prefix##mul_rn(a, b), a))
  ARITHMETIC(__f, x, y);
  ARITHMETIC(__d, u, v);
  RECORD(__fmaf_rz(x, y, z));
  RECORD(__fmaf_ru(x, y, z));
  RECORD(__fmaf_rd(x, y, z));
  RECORD(__saturatef(x));

  // Small integers, whose products are exact whether or not they are fused.
  const int re = in.words.a % 99, im = in.words.b % 99 + 1;
#define COMPLEX(f, Complex, huge, tolerance)                                                \
  {                                                                                         \
    const Complex p = make_##Complex(re, -im), q = make_##Complex(im, re - 50);             \
    RECORD(cuCreal##f(cuCadd##f(p, q)) + 256 * cuCimag##f(cuCsub##f(p, cuConj##f(q))));     \
    RECORD(cuCmul##f(p, q).x + 0.25 * cuCfma##f(p, q, p).y + 0.125);                        \
    const Complex scale = make_##Complex(huge, 0);                                          \
    const Complex back = cuCdiv##f(cuCmul##f(cuCmul##f(p, q), scale), cuCmul##f(q, scale)); \
    CLAIM(is_near(back.x, re, tolerance) && is_near(back.y, -im, tolerance));               \
    CLAIM(is_near(cuCabs##f(cuCmul##f(p, scale)) / (huge), sqrt(0.0 + re * re + im * im),   \
                  tolerance));                                                              \
  }
  COMPLEX(f, cuFloatComplex, 1e30F, 1e-4)
  COMPLEX(, cuDoubleComplex, 1e200, 1e-12)
  RECORD(cuComplexDoubleToFloat(cuComplexFloatToDouble(make_cuComplex(x, y))));
}

__device__ inline void constants(Recorder out, Operands & /*in*/) {
#define CONSTANT(name) RECORD(CUDART_##name);
#define BOTH(name)       \
  RECORD(CUDART_##name); \
  RECORD(CUDART_##name##_F);
#define SPLIT(name) CONSTANT(name##_HI) CONSTANT(name##_LO)
  // clang-format off
  BOTH(INF) BOTH(NAN) BOTH(NEG_ZERO) BOTH(MIN_DENORM) BOTH(ZERO) BOTH(ONE) BOTH(SQRT_TWO)
  BOTH(SQRT_HALF) BOTH(SQRT_HALF_HI) BOTH(SQRT_HALF_LO) BOTH(THIRD) BOTH(PIO4) BOTH(PIO2) BOTH(3PIO4)
  BOTH(2_OVER_PI) BOTH(PI) BOTH(L2E) BOTH(L2T) BOTH(LG2) BOTH(LGE) BOTH(LN2) BOTH(LNT) BOTH(LNPI)
  BOTH(TWO_TO_23) BOTH(TRIG_PLOSS) SPLIT(PIO4) SPLIT(PIO2) SPLIT(PI) SPLIT(SQRT_2PI) SPLIT(SQRT_PIO2)
  SPLIT(L2E) SPLIT(LG2) SPLIT(LGE) SPLIT(LN2) SPLIT(LNT) CONSTANT(TWOTHIRD) CONSTANT(SQRT_2PI)
  CONSTANT(SQRT_PIO2) CONSTANT(SQRT_2OPI) CONSTANT(LN2_X_1024) CONSTANT(LN2_X_1025)
  CONSTANT(LN2_X_1075) CONSTANT(LG2_X_1024) CONSTANT(LG2_X_1075) CONSTANT(TWO_TO_52)
  CONSTANT(TWO_TO_53) CONSTANT(TWO_TO_54) CONSTANT(TWO_TO_M54) CONSTANT(TWO_TO_M1022)
  CONSTANT(DBL2INT_CVT) CONSTANT(MAX_NORMAL_F) CONSTANT(NORM_HUGE_F) CONSTANT(SQRT_2_OVER_PI_F)
  CONSTANT(TWO_TO_24_F) CONSTANT(TWO_TO_31_F) CONSTANT(TWO_TO_32_F) CONSTANT(TWO_TO_126_F)
  CONSTANT(TWO_TO_M126_F) CONSTANT(REMQUO_BITS_F) CONSTANT(REMQUO_MASK_F)
#define SHORT(name) CONSTANT(name##_FP16) CONSTANT(name##_BF16)
  SHORT(INF) SHORT(NAN) SHORT(MIN_DENORM) SHORT(MAX_NORMAL) SHORT(NEG_ZERO) SHORT(ZERO) SHORT(ONE)
#define LAYOUT(T) RECORD(100 * sizeof(T) + alignof(T));
#define LAYOUTS(name) LAYOUT(name##1) LAYOUT(name##2) LAYOUT(name##3)
  LAYOUTS(char) LAYOUTS(uchar) LAYOUTS(short) LAYOUTS(ushort) LAYOUTS(int) LAYOUTS(uint) LAYOUTS(long)
  LAYOUTS(ulong) LAYOUTS(longlong) LAYOUTS(ulonglong) LAYOUTS(float) LAYOUTS(double) LAYOUT(char4)
  LAYOUT(ushort4) LAYOUT(int4) LAYOUT(float4) LAYOUT(half2) LAYOUT(nv_bfloat162)
  // clang-format on
}

#endif
