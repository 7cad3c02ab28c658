/* CUDA's complex numbers, for C and C++, on the host and the device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <math.h>

#include "cuda_runtime_api.h"

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define CUDACOMPAT_COMPLEX(Complex, Real, f)                                                \
  CUDACOMPAT_INLINE Complex make_##Complex(Real real, Real imaginary) {                     \
    return make_##Real##2(real, imaginary);                                                 \
  }                                                                                         \
  CUDACOMPAT_INLINE Real cuCreal##f(Complex a) { return a.x; }                              \
  CUDACOMPAT_INLINE Real cuCimag##f(Complex a) { return a.y; }                              \
  CUDACOMPAT_INLINE Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                \
  CUDACOMPAT_INLINE Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }      \
  CUDACOMPAT_INLINE Complex cuCadd##f(Complex a, Complex b) {                               \
    return make_##Complex(a.x + b.x, a.y + b.y);                                            \
  }                                                                                         \
  CUDACOMPAT_INLINE Complex cuCsub##f(Complex a, Complex b) {                               \
    return make_##Complex(a.x - b.x, a.y - b.y);                                            \
  }                                                                                         \
  CUDACOMPAT_INLINE Complex cuCmul##f(Complex a, Complex b) {                               \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                    \
  }                                                                                         \
  CUDACOMPAT_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c) {                    \
    return cuCadd##f(cuCmul##f(a, b), c);                                                   \
  }                                                                                         \
  /* Scaled first, so that the squares neither overflow nor underflow. */                   \
  CUDACOMPAT_INLINE Complex cuCdiv##f(Complex a, Complex b) {                               \
    const Real size = fmax##f(fabs##f(b.x), fabs##f(b.y));                                  \
    const Complex unit = make_##Complex(b.x / size, b.y / size);                            \
    const Complex top = cuCmul##f(make_##Complex(a.x / size, a.y / size), cuConj##f(unit)); \
    const Real bottom = unit.x * unit.x + unit.y * unit.y;                                  \
    return make_##Complex(top.x / bottom, top.y / bottom);                                  \
  }
CUDACOMPAT_COMPLEX(cuFloatComplex, float, f)
CUDACOMPAT_COMPLEX(cuDoubleComplex, double, )
#undef CUDACOMPAT_COMPLEX

CUDACOMPAT_INLINE cuComplex make_cuComplex(float real, float imaginary) {
  return make_cuFloatComplex(real, imaginary);
}
CUDACOMPAT_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
  return make_cuDoubleComplex((double)a.x, (double)a.y);
}
CUDACOMPAT_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return make_cuFloatComplex((float)a.x, (float)a.y);
}

#endif
