// Types that work only through cudacompat::stands_for.
#ifndef CC_TESTS_STAND_INS_CUH
#define CC_TESTS_STAND_INS_CUH

#include <cudacompat/numeric.cuh>

// A T's bits, with no operators, conversions or default constructor.
template <class T>
class alignas(T) StandIn {
 public:
  StandIn() = delete;
  unsigned char bytes[sizeof(T)];
};

template <class T>
struct cudacompat::stands_for<StandIn<T>> {
  using type = T;
};

#if CUDACOMPAT_HIP_AT_LEAST(6, 2)
#include <hip/hip_bf16.h>
#elif CUDACOMPAT_HIP
// NOLINTBEGIN(bugprone-reserved-identifier): HIP's names, which this release lacks
struct __hip_bfloat16 {
  unsigned short bits;
};
struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x, y;
};
// NOLINTEND(bugprone-reserved-identifier)
#endif

#endif
