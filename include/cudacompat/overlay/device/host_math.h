// Functions that nvcc adds to the host's <math.h>. clang has them for the device alone.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_HOST_MATH_H
#define CUDACOMPAT_OVERLAY_DEVICE_HOST_MATH_H

// They yield to the C library's, since C23 has some of them.
#define CUDACOMPAT_HOST_MATH(name, result)                              \
  CUDACOMPAT_YIELDING __host__ double name(double x) { return result; } \
  CUDACOMPAT_YIELDING __host__ float name##f(float x) {                 \
    return static_cast<float>(name(double{x}));                         \
  }
CUDACOMPAT_HOST_MATH(rsqrt, 1 / sqrt(x))
CUDACOMPAT_HOST_MATH(rcbrt, 1 / cbrt(x))
CUDACOMPAT_HOST_MATH(normcdf, static_cast<double>(erfcl(-x *sqrtl(0.5L)) / 2))
#undef CUDACOMPAT_HOST_MATH

#endif
