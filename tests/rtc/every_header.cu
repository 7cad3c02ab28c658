// Something from each part of the headers, with no standard header, for NVRTC and hipRTC.
#include <cudacompat.h>

#include <cudacompat/iterators.cuh>

namespace cc = cudacompat;

struct my_half {
  unsigned short bits;
};
template <>
struct cudacompat::stands_for<my_half> {
  using type = cc::half;
};

struct temperature {
  float kelvin;
  __device__ operator float() const { return kelvin; }
};

struct alignas(8) my_complex {
  float re, im;
  __device__ float real() const { return re; }
  __device__ float imag() const { return im; }
};

struct twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

static_assert(CUDACOMPAT_CUDA_AT_LEAST(12, 0) || CUDACOMPAT_HIP_AT_LEAST(5, 2), "");
static_assert(cc::limits<signed char>::lowest() == -128 && cc::limits<bool>::highest(), "");
static_assert(cc::limits<long long>::lowest() + cc::limits<long long>::highest() == -1, "");
static_assert(cc::limits<unsigned long long>::highest() == ~0ULL, "");
static_assert(cc::limits<double>::lowest() < cc::limits<float>::lowest(), "");
static_assert(cc::limits<float>::epsilon() == 1.0F / (1 << 23) && cc::Max<>{}(2, 3L) == 3, "");

extern "C" __global__ void reductions(float *x, my_half *h, temperature *t, int *n) {
  const unsigned i = threadIdx.x;
  x[i] = cc::block_scan(cc::block_reduce(x[i], cc::Sum<float>{}), cc::MinSkipNan<>{});
  h[i] = cc::block_reduce<256>(h[i], cc::Max<my_half>{});
  t[i] = cc::warp_scan<8>(t[i], cc::Max<>{});
  const auto best = cc::warp_reduce(cc::KeyValuePair<int, float>(n[i], x[i]), cc::ArgMax{});
  n[i] = cc::warp_reduce(best.key, cc::Max<int>{}, 7) + cc::any<4>(cc::is_nan(h[i]));
  n[i] += cc::make_transform_input_iterator(cc::CountingInputIterator<int>(n[0]), twice{})[5];
}

extern "C" __global__ void atomics(double *x, my_half *h, cc::bfloat162 *b, my_complex *z) {
  cc::atomic_min(x, cc::convert<double>(cc::convert<cc::float8_e4m3>(x[1])));
  cc::atomic_add_at(h, 9, cc::convert<unsigned>(x[2]), cc::identity<cc::Product<>, my_half>());
  cc::atomic_add_aggregated(b, cc::convert<cc::bfloat162>(make_float2(1, 2)));
  cc::atomic_sub(z, z[1], cc::flush_subnormals | cc::block_scope);
}
