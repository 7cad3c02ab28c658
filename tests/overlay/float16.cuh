// The intrinsics of half and bfloat16.
#ifndef CC_TESTS_OVERLAY_FLOAT16_CUH
#define CC_TESTS_OVERLAY_FLOAT16_CUH

#include "scalars.cuh"

#define WITH_FLOAT16(type, name, value)    \
  RECORD_DIRECTIONS(__##type##2##name, a); \
  RECORD_DIRECTIONS(__##name##2##type, value)

#define FLOAT16_CONVERSIONS(type, One)                                  \
  WITH_FLOAT16(type, short, short(in.words.a));                         \
  WITH_FLOAT16(type, ushort, in.halves.a);                              \
  WITH_FLOAT16(type, int, in.words.a);                                  \
  WITH_FLOAT16(type, uint, in.words.a);                                 \
  WITH_FLOAT16(type, ll, in.longs.a);                                   \
  WITH_FLOAT16(type, ull, in.longs.a);                                  \
  RECORD(__##type##2char_rz(a));                                        \
  RECORD(__##type##2uchar_rz(a));                                       \
  RECORD_DIRECTIONS(__float2##type, in.floats.a);                       \
  RECORD(__float2##type(in.floats.a));                                  \
  RECORD(__double2##type(in.doubles.a));                                \
  RECORD(__##type##2float(a));                                          \
  RECORD(__##type##_as_short(a));                                       \
  RECORD(__##type##_as_ushort(a));                                      \
  RECORD(__short_as_##type(short(in.words.a)));                         \
  RECORD(__halves2##type##2(a, b));                                     \
  RECORD(__##type##2##type##2(a));                                      \
  RECORD(__float2##type##2_rn(in.floats.a));                            \
  RECORD(__floats2##type##2_rn(in.floats.a, in.floats.b));              \
  RECORD(__float22##type##2_rn(make_float2(in.floats.a, in.floats.b))); \
  RECORD(__##type##22float2(p));                                        \
  RECORD(__low2##type(p));                                              \
  RECORD(__high2##type(p));                                             \
  RECORD(__low2##type##2(p));                                           \
  RECORD(__high2##type##2(p));                                          \
  RECORD(__lows2##type##2(p, r));                                       \
  RECORD(__highs2##type##2(p, r));                                      \
  RECORD(__low2float(p));                                               \
  RECORD(__high2float(p));                                              \
  RECORD(__lowhigh2highlow(p));                                         \
  RECORD(One(in.doubles.a));                                            \
  RECORD(One(int(in.words.a)));                                         \
  RECORD(One(in.longs.a));                                              \
  RECORD(int(a));                                                       \
  RECORD(size_t(a));                                                    \
  RECORD(bool(a))

#define ONE_AND_TWO(name, suffix) \
  RECORD(name##suffix(a, b));     \
  RECORD(name##2##suffix(p, q))
#define ROUNDINGS(name)   \
  ONE_AND_TWO(name, );    \
  ONE_AND_TWO(name, _rn); \
  ONE_AND_TWO(name, _sat)
#define FUSED(suffix)              \
  RECORD(__hfma##suffix(a, b, c)); \
  RECORD(__hfma2##suffix(p, q, r))
#define COMPARISON(name)           \
  ONE_AND_TWO(__h##name, );        \
  RECORD(__h##name##2_mask(p, q)); \
  RECORD(__hb##name##2(p, r))
#define COMPARISONS(name, op) \
  COMPARISON(name);           \
  COMPARISON(name##u);        \
  RECORD(a op b);             \
  RECORD(p op r)
#define OPERATOR(op)              \
  RECORD(a op b);                 \
  RECORD(p op q);                 \
  RECORD((changed = a) op## = b); \
  RECORD((both = p) op## = q)
// NOLINTBEGIN(bugprone-macro-parentheses): op is an operator
#define STEP(op)            \
  RECORD(op(changed = a));  \
  RECORD((changed = a) op); \
  RECORD(op(both = p));     \
  RECORD((both = p) op)
// NOLINTEND(bugprone-macro-parentheses)
// CUDA approximates these, so they need only be close, where the operand is moderate.
#define CLOSE(got, wanted)                  \
  CLAIM(!(fabs(x) > 0.01 && fabs(x) < 4) || \
        is_near(float(got), wanted, (fabs(wanted) + 0.01) * step))
#define FUNCTION(name, wanted) \
  CLOSE(h##name(a), wanted);   \
  CLOSE(h2##name(q).y, wanted)
#define WHOLE(name)   \
  RECORD(h##name(a)); \
  RECORD(h2##name(p))

#define FLOAT16_ARITHMETIC()             \
  ROUNDINGS(__hadd);                     \
  ROUNDINGS(__hsub);                     \
  ROUNDINGS(__hmul);                     \
  FUSED();                               \
  FUSED(_sat);                           \
  FUSED(_relu);                          \
  RECORD(__hadd_rn(__hmul_rn(a, b), c)); \
  RECORD(__hcmadd(p, q, r));             \
  RECORD(__hneg(a));                     \
  RECORD(__hneg2(p));                    \
  RECORD(__habs(a));                     \
  RECORD(__habs2(p));                    \
  ONE_AND_TWO(__hmin, );                 \
  ONE_AND_TWO(__hmax, );                 \
  ONE_AND_TWO(__hmin, _nan);             \
  ONE_AND_TWO(__hmax, _nan);             \
  COMPARISONS(eq, ==);                   \
  COMPARISONS(ne, !=);                   \
  COMPARISONS(lt, <);                    \
  COMPARISONS(le, <=);                   \
  COMPARISONS(gt, >);                    \
  COMPARISONS(ge, >=);                   \
  RECORD(__hisnan(a));                   \
  RECORD(__hisnan2(p));                  \
  RECORD(__hisinf(a));                   \
  OPERATOR(+);                           \
  OPERATOR(-);                           \
  OPERATOR(*);                           \
  STEP(++);                              \
  STEP(--);                              \
  RECORD(-a);                            \
  RECORD(-p);                            \
  RECORD(+a);                            \
  WHOLE(ceil);                           \
  WHOLE(floor);                          \
  WHOLE(rint);                           \
  WHOLE(trunc);                          \
  CLOSE(__hdiv(three, a), 3 / x);        \
  CLOSE(three / a, 3 / x);               \
  CLOSE(__h2div(threes, p).x, 3 / x);    \
  CLOSE((threes / q).y, 3 / x);          \
  FUNCTION(sqrt, sqrt(x));               \
  FUNCTION(rsqrt, 1 / sqrt(x));          \
  FUNCTION(rcp, 1 / x);                  \
  FUNCTION(sin, sin(x));                 \
  FUNCTION(cos, cos(x));                 \
  FUNCTION(exp, exp(x));                 \
  FUNCTION(exp2, exp2(x));               \
  FUNCTION(exp10, exp10(x));             \
  FUNCTION(log, log(x));                 \
  FUNCTION(log2, log2(x));               \
  FUNCTION(log10, log10(x));             \
  FUNCTION(tanh, tanh(x));               \
  FUNCTION(tanh_approx, tanh(x))

#define FLOAT16(type, One, Two, operands, ulp)                                              \
  __device__ inline void type##_intrinsics(Recorder out, Operands &in) {                    \
    const One a = __ushort_as_##type(in.operands.a), b = __ushort_as_##type(in.operands.b), \
              c = __ushort_as_##type(in.operands.c), three = 3.0F;                          \
    const Two p = make_##type##2(a, b), q = {b, a}, r = {b, c}, threes = {three, three};    \
    const double x = float(a), step = 2 * (ulp);                                            \
    One changed = a;                                                                        \
    Two both;                                                                               \
    FLOAT16_CONVERSIONS(type, One);                                                         \
    RECORD(changed);                                                                        \
    FLOAT16_ARITHMETIC();                                                                   \
  }
FLOAT16(half, half, half2, halves, 1.0 / 1024)
FLOAT16(bfloat16, nv_bfloat16, nv_bfloat162, brains, 1.0 / 128)

#endif
