// Comparisons. See functions.h.

// Of one; of each of a pair, as 1 or 0 and as a mask; and of both.
#define CUDACOMPAT_TEST(name, result)                                                      \
  CUDACOMPAT_HOST_DEVICE bool __h##name(CUDACOMPAT_ONE first, CUDACOMPAT_ONE second) {     \
    const auto a = float(first);                                                           \
    const auto b = float(second);                                                          \
    return result;                                                                         \
  }                                                                                        \
  CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __h##name##2(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b) { \
    return {CUDACOMPAT_ONE(__h##name(a.x, b.x) ? 1.0F : 0.0F),                             \
            CUDACOMPAT_ONE(__h##name(a.y, b.y) ? 1.0F : 0.0F)};                            \
  }                                                                                        \
  CUDACOMPAT_HOST_DEVICE unsigned __h##name##2_mask(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b) {  \
    return (__h##name(a.x, b.x) ? 0xffff : 0) | (__h##name(a.y, b.y) ? 0xffff0000 : 0);    \
  }                                                                                        \
  CUDACOMPAT_HOST_DEVICE bool __hb##name##2(CUDACOMPAT_TWO a, CUDACOMPAT_TWO b) {          \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                     \
  }
// The forms that end in u are true of a NaN.
#define CUDACOMPAT_TESTS(name, op)                              \
  CUDACOMPAT_TEST(name, !__builtin_isunordered(a, b) && a op b) \
  CUDACOMPAT_TEST(name##u, __builtin_isunordered(a, b) || a op b)
// clang-format off
CUDACOMPAT_TESTS(eq, ==)
CUDACOMPAT_TESTS(ne, !=)
CUDACOMPAT_TESTS(lt, <)
CUDACOMPAT_TESTS(le, <=)
CUDACOMPAT_TESTS(gt, >)
CUDACOMPAT_TESTS(ge, >=)
// clang-format on

CUDACOMPAT_HOST_DEVICE bool __hisnan(CUDACOMPAT_ONE a) { return __builtin_isnan(float(a)); }
CUDACOMPAT_HOST_DEVICE CUDACOMPAT_TWO __hisnan2(CUDACOMPAT_TWO a) { return __hneu2(a, a); }
CUDACOMPAT_HOST_DEVICE int __hisinf(CUDACOMPAT_ONE a) {
  return !__builtin_isinf(float(a)) ? 0 : float(a) < 0 ? -1 : 1;
}

#define CUDACOMPAT_OPERATOR(T, op, function)                                            \
  CUDACOMPAT_YIELDING CUDACOMPAT_HOST_DEVICE bool operator op(const T &a, const T &b) { \
    return function(a, b);                                                              \
  }
#define CUDACOMPAT_OPERATORS(T, both, two)        \
  CUDACOMPAT_OPERATOR(T, ==, __h##both##eq##two)  \
  CUDACOMPAT_OPERATOR(T, !=, __h##both##neu##two) \
  CUDACOMPAT_OPERATOR(T, <, __h##both##lt##two)   \
  CUDACOMPAT_OPERATOR(T, <=, __h##both##le##two)  \
  CUDACOMPAT_OPERATOR(T, >, __h##both##gt##two)   \
  CUDACOMPAT_OPERATOR(T, >=, __h##both##ge##two)
#ifndef CUDACOMPAT_NO_OPERATORS_OF_ONE
CUDACOMPAT_OPERATORS(CUDACOMPAT_ONE, , )
#endif
#ifndef CUDACOMPAT_NO_OPERATORS_OF_TWO
CUDACOMPAT_OPERATORS(CUDACOMPAT_TWO, b, 2)
#endif

#undef CUDACOMPAT_OPERATORS
#undef CUDACOMPAT_OPERATOR
#undef CUDACOMPAT_TESTS
#undef CUDACOMPAT_TEST
