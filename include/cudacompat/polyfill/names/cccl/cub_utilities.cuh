// The old CUB names that need nothing of NVIDIA's, with the results that they gave in 2.7.
#ifndef CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_UTILITIES_CUH
#define CUDACOMPAT_POLYFILL_NAMES_CCCL_CUB_UTILITIES_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../../platform.h"

#ifndef CUB_MAX
#define CUB_MAX(a, b) (((b) > (a)) ? (b) : (a))
#endif
#ifndef CUB_MIN
#define CUB_MIN(a, b) (((b) < (a)) ? (b) : (a))
#endif
#ifndef CUB_QUOTIENT_FLOOR
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#endif
#ifndef CUB_QUOTIENT_CEILING
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y)-1) / (y))
#endif
#ifndef CUB_ROUND_DOWN_NEAREST
#define CUB_ROUND_DOWN_NEAREST(x, y) (CUB_QUOTIENT_FLOOR(x, y) * (y))
#endif
#ifndef CUB_ROUND_UP_NEAREST
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))
#endif
#ifndef CUB_ALIGN
#define CUB_ALIGN(bytes) __attribute__((aligned(bytes)))
#endif
#ifndef CUB_STATIC_ASSERT
#define CUB_STATIC_ASSERT(condition, message) static_assert(condition, message)
#endif
#ifndef CUB_CAT
#define CUB_CAT_(a, b) a##b
#define CUB_CAT(a, b) CUB_CAT_(a, b)
#endif
#ifndef CUB_DEPRECATED
#define CUB_DEPRECATED [[deprecated]]
#define CUB_DEPRECATED_BECAUSE(reason) [[deprecated(reason)]]
#endif

namespace cudacompat {
namespace old_cub {

// No aliases of cuda::maximum and cuda::minimum: these two keep the first operand beside a NaN.
struct Max {
  template <class A, class B>
  CUDACOMPAT_HOST_DEVICE auto operator()(A &&a, B &&b) const {
    return b > a ? b : a;
  }
};
struct Min {
  template <class A, class B>
  CUDACOMPAT_HOST_DEVICE auto operator()(A &&a, B &&b) const {
    return b < a ? b : a;
  }
};

template <class A, class B>
CUDACOMPAT_HOST_DEVICE constexpr auto cudacompat_lesser(const A &a, const B &b) {
  return a < b ? a : b;
}
template <class A, class B>
CUDACOMPAT_HOST_DEVICE constexpr auto cudacompat_greater(const A &a, const B &b) {
  return a < b ? b : a;
}
// The pack makes any other min or max that `using namespace` brings in the better match.
template <class... Two>
CUDACOMPAT_HOST_DEVICE constexpr auto(min)(const Two &...values) {
  return cudacompat_lesser(values...);
}
template <class... Two>
CUDACOMPAT_HOST_DEVICE constexpr auto(max)(const Two &...values) {
  return cudacompat_greater(values...);
}

template <class Operator>
struct BinaryFlip {
  Operator binary_op;
  CUDACOMPAT_HOST_DEVICE explicit BinaryFlip(Operator op) : binary_op(op) {}
  template <class A, class B>
  CUDACOMPAT_DEVICE auto operator()(A &&a, B &&b) -> decltype(binary_op(b, a)) {
    return binary_op(b, a);
  }
};
template <class Operator>
CUDACOMPAT_HOST_DEVICE BinaryFlip<Operator> MakeBinaryFlip(Operator op) {
  return BinaryFlip<Operator>(op);
}

template <class T>
CUDACOMPAT_HOST_DEVICE void Swap(T &a, T &b) {
  const T first = a;
  a = b;
  b = first;
}

template <class Numerator, class Denominator>
CUDACOMPAT_HOST_DEVICE constexpr Numerator DivideAndRoundUp(Numerator n, Denominator d) {
  return static_cast<Numerator>(n % d == 0 ? n / d : n / d + 1);
}

template <int Value>
struct Int2Type {
  enum { VALUE = Value };
};

template <class T, int Count>
struct ArrayWrapper {
  T array[Count];
};

template <class T, T (*Function)()>
struct ValueCache {
  const T value = Function();
};

// A block's shape for items of type T, from that for 4-byte items. It fits 48 KiB.
template <int Threads, int Items, class T>
struct cudacompat_scaling {
  enum {
    ITEMS_PER_THREAD = CUB_MAX(1, Items),
    BLOCK_THREADS = CUB_MIN(Threads, (49152 / (int{sizeof(T)} * ITEMS_PER_THREAD) + 31) / 32 * 32)
  };
};
template <int Threads, int Items, class T>
using RegBoundScaling = cudacompat_scaling<Threads, Items * 4 / CUB_MAX(4, int{sizeof(T)}), T>;
template <int Threads, int Items, class T>
using MemBoundScaling = cudacompat_scaling<Threads, Items * 4 / CUB_MAX(2, int{sizeof(T)}), T>;

}  // namespace old_cub
}  // namespace cudacompat

#endif
