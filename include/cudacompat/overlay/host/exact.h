// Arithmetic that is rounded exactly once.
#ifndef CUDACOMPAT_OVERLAY_HOST_EXACT_H
#define CUDACOMPAT_OVERLAY_HOST_EXACT_H

#include "rounding.h"

namespace cudacompat {
namespace overlay {

// Keeps the compiler from fusing the operation that gave `value` with the next.
template <class T>
CUDACOMPAT_HOST_DEVICE T settled(T value) {
#ifdef __AMDGCN__
  __asm__("" : "+v"(value));
#else
  __asm__("" : "+m"(value));
#endif
  return value;
}

// What a + b has over `sum`, its nearest double.
CUDACOMPAT_HOST_DEVICE double sum_error(double a, double b, double sum) {
  return __builtin_fabs(a) > __builtin_fabs(b) ? b - (sum - a) : a - (sum - b);
}

// a + b, rounded to odd, so that it can be rounded again to any shorter format. It must not
// overflow.
CUDACOMPAT_HOST_DEVICE double odd_sum(double a, double b) {
  const double sum = a + b;
  const double error = sum_error(a, b, sum);
  const bool above = error > 0;
  const bool below = error < 0;
  return binary64::widen(redirect(binary64::nearest(sum), above, below, _rz) | (above || below));
}

// As __saturatef: NaN gives 0.
CUDACOMPAT_HOST_DEVICE float within_unit(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

}  // namespace overlay
}  // namespace cudacompat

#endif
