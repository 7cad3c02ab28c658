// What only device code has: the functions of <math.h>, shuffles and atomics. See functions.h.

#define CUDACOMPAT_MATH(name, result)                                                  \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE CUDACOMPAT_ONE h##name(CUDACOMPAT_ONE value) { \
    const auto x = float(value);                                                       \
    return CUDACOMPAT_ONE(result);                                                     \
  }                                                                                    \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE CUDACOMPAT_TWO h2##name(CUDACOMPAT_TWO pair) { \
    return {h##name(pair.x), h##name(pair.y)};                                         \
  }
CUDACOMPAT_MATH(ceil, ceilf(x))
CUDACOMPAT_MATH(floor, floorf(x))
CUDACOMPAT_MATH(rint, rintf(x))
CUDACOMPAT_MATH(trunc, truncf(x))
CUDACOMPAT_MATH(sqrt, sqrtf(x))
CUDACOMPAT_MATH(rsqrt, 1 / sqrtf(x))
CUDACOMPAT_MATH(rcp, 1 / x)
CUDACOMPAT_MATH(sin, sinf(x))
CUDACOMPAT_MATH(cos, cosf(x))
CUDACOMPAT_MATH(tanh, tanhf(x))
CUDACOMPAT_MATH(tanh_approx, tanhf(x))
CUDACOMPAT_MATH(exp, expf(x))
CUDACOMPAT_MATH(exp2, exp2f(x))
CUDACOMPAT_MATH(exp10, exp10f(x))
CUDACOMPAT_MATH(log, logf(x))
CUDACOMPAT_MATH(log2, log2f(x))
CUDACOMPAT_MATH(log10, log10f(x))
#undef CUDACOMPAT_MATH

CUDACOMPAT_SHUFFLES(CUDACOMPAT_ONE)
CUDACOMPAT_SHUFFLES(CUDACOMPAT_TWO)

#define CUDACOMPAT_ADD(T)                             \
  template <class Cell = T>                           \
  CUDACOMPAT_DEVICE T atomicAdd(T *cell, T value) {   \
    return cudacompat::atomic_add<Cell>(cell, value); \
  }
CUDACOMPAT_ADD(CUDACOMPAT_ONE)
CUDACOMPAT_ADD(CUDACOMPAT_TWO)
#undef CUDACOMPAT_ADD
