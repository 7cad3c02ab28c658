// CUDA's arithmetic in a named direction, such as __fadd_rd. clang has only the _rn forms, lets
// them fuse, and approximates the square root. It defines them before any header, hence the macros.
#ifndef CUDACOMPAT_OVERLAY_DEVICE_ROUNDED_ARITHMETIC_H
#define CUDACOMPAT_OVERLAY_DEVICE_ROUNDED_ARITHMETIC_H

#include "../host/exact.h"
#include "conversions.h"

namespace cudacompat {
namespace overlay {

// `error` has the sign of what the exact result has over `nearest`, if all operands are finite.
CUDACOMPAT_DEVICE double correct(double nearest, double error, bool finite, direction way) {
  if (way == _rn || !finite) return settled(nearest);
  if (__builtin_isinf(nearest)) error = -nearest;
  return binary64::widen(redirect(binary64::nearest(nearest), error > 0, error < 0, way));
}

CUDACOMPAT_DEVICE bool are_finite(double a, double b) {
  return __builtin_isfinite(a) && __builtin_isfinite(b);
}

CUDACOMPAT_DEVICE double add(double a, double b, direction way) {
  a = settled(a);
  b = settled(b);
  const double sum = way == _rd ? -(-a - b) : a + b;  // rounding down, x - x is -0
  return correct(sum, sum_error(a, b, sum), are_finite(a, b), way);
}

// These scale their operands to about 1, so that the error cannot underflow.
CUDACOMPAT_DEVICE double multiply(double a, double b, direction way) {
  int a_power = 0;
  int b_power = 0;
  const double product = a * b;
  if (way == _rn) return settled(product);
  const double x = frexp(a, &a_power);
  const double y = frexp(b, &b_power);
  return correct(product, fma(x, y, -ldexp(product, -a_power - b_power)), are_finite(a, b), way);
}

CUDACOMPAT_DEVICE double divide(double a, double b, direction way) {
  int a_power = 0;
  int b_power = 0;
  const double quotient = a / b;
  if (way == _rn) return quotient;
  const double x = frexp(a, &a_power);
  const double y = frexp(b, &b_power);
  const double rest = fma(-ldexp(quotient, b_power - a_power), y, x);
  return correct(quotient, y < 0 ? -rest : rest, are_finite(a, b) && b != 0, way);
}

CUDACOMPAT_DEVICE double root(double a, direction way) {
  const int half_power = a < 1 ? 256 : 0;
  const double nearest = sqrt(a);
  const double scaled = ldexp(nearest, half_power);
  return correct(nearest, fma(-scaled, scaled, ldexp(a, 2 * half_power)), are_finite(a, a), way);
}

// Rounding a double in the same direction again gives the right float. To nearest it does so for
// these operations too, since a double has over twice the digits.
CUDACOMPAT_DEVICE float add(float a, float b, direction way) {
  return way == _rn ? settled(settled(a) + settled(b))
                    : to_float(add(double{a}, double{b}, way), way);
}
CUDACOMPAT_DEVICE float multiply(float a, float b, direction way) {
  return way == _rn ? settled(a * b) : to_float(double{a} * b, way);
}
CUDACOMPAT_DEVICE float divide(float a, float b, direction way) {
  return to_float(settled(settled(double{a}) / b), way);
}
CUDACOMPAT_DEVICE float root(float a, direction way) {
  return to_float(settled(sqrt(settled(double{a}))), way);
}
CUDACOMPAT_DEVICE float fuse(float a, float b, float c, direction way) {
  return to_float(add(double{a} * b, double{c}, way), way);
}

}  // namespace overlay
}  // namespace cudacompat

#define __fadd_rn __cudacompat_fadd_rn
#define __fsub_rn __cudacompat_fsub_rn
#define __fmul_rn __cudacompat_fmul_rn
#define __fdiv_rn __cudacompat_fdiv_rn
#define __frcp_rn __cudacompat_frcp_rn
#define __fsqrt_rn __cudacompat_fsqrt_rn
#define __dadd_rn __cudacompat_dadd_rn
#define __dsub_rn __cudacompat_dsub_rn
#define __dmul_rn __cudacompat_dmul_rn
#define __ddiv_rn __cudacompat_ddiv_rn
#define __drcp_rn __cudacompat_drcp_rn
#define __dsqrt_rn __cudacompat_dsqrt_rn
#define __saturatef __cudacompat_saturatef

#define CUDACOMPAT_ROUNDED(way, name, T, parameters, function, ...)              \
  CUDACOMPAT_YIELDING CUDACOMPAT_DEVICE T name##way parameters {                 \
    return cudacompat::overlay::function(__VA_ARGS__, cudacompat::overlay::way); \
  }
#define CUDACOMPAT_OPERATION(...) CUDACOMPAT_DIRECTIONS(CUDACOMPAT_ROUNDED, __VA_ARGS__)
#define CUDACOMPAT_OPERATIONS(prefix, T)                           \
  CUDACOMPAT_OPERATION(prefix##add, T, (T a, T b), add, a, b)      \
  CUDACOMPAT_OPERATION(prefix##sub, T, (T a, T b), add, a, -b)     \
  CUDACOMPAT_OPERATION(prefix##mul, T, (T a, T b), multiply, a, b) \
  CUDACOMPAT_OPERATION(prefix##div, T, (T a, T b), divide, a, b)   \
  CUDACOMPAT_OPERATION(prefix##rcp, T, (T a), divide, T{1}, a)     \
  CUDACOMPAT_OPERATION(prefix##sqrt, T, (T a), root, a)
CUDACOMPAT_OPERATIONS(__f, float)
CUDACOMPAT_OPERATIONS(__d, double)
CUDACOMPAT_ROUNDED(_rz, __fmaf, float, (float a, float b, float c), fuse, a, b, c)
CUDACOMPAT_ROUNDED(_ru, __fmaf, float, (float a, float b, float c), fuse, a, b, c)
CUDACOMPAT_ROUNDED(_rd, __fmaf, float, (float a, float b, float c), fuse, a, b, c)
#undef CUDACOMPAT_OPERATIONS
#undef CUDACOMPAT_OPERATION
#undef CUDACOMPAT_ROUNDED

CUDACOMPAT_DEVICE float __saturatef(float x) { return cudacompat::overlay::within_unit(x); }

#endif
