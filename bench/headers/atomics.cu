// Times the atomics beside CUDA's own.
#include <cudacompat/atomics.cuh>

#include <random>

#include "timing.cuh"

namespace {

constexpr int updates = 262144;
constexpr int many_slots = 1 << 20;
constexpr int threads = 256;

struct workload {
  void *cells;
  int slots;
  int *slot;
  float *value;
};

template <class T>
__device__ T operand(float value) {
  if constexpr (cc::detail::is_pair<T>::value) {
    return cc::convert<T>(make_float2(value, -value));
  } else if constexpr (std::is_same_v<T, float2>) {
    return make_float2(value, -value);
  } else if constexpr (std::is_same_v<T, float4>) {
    return make_float4(value, -value, 2 * value, 1);
  } else {
    return cc::convert<T>(std::is_integral_v<T> ? fabsf(value) * 1e6F : value);
  }
}

template <class T, class Method>
__global__ void scatter(T *cells, int slots, const int *slot, const float *value) {
  const unsigned i = blockIdx.x * threads + threadIdx.x;
  Method{}(cells, slots, slot[i], operand<T>(value[i]));
}

#define METHOD(name, ...)                                                       \
  struct name {                                                                 \
    template <class T>                                                          \
    __device__ void operator()(T cells[], [[maybe_unused]] int slots, int slot, \
                               const T &value) const {                          \
      [[maybe_unused]] auto *cell = cells + slot;                               \
      __VA_ARGS__;                                                              \
    }                                                                           \
  }
#define BOTH(name, vendor, ...)             \
  METHOD(cuda_##name, vendor(__VA_ARGS__)); \
  METHOD(our_##name, cc::atomic_##name(__VA_ARGS__))
BOTH(add, atomicAdd, cell, value);
BOTH(sub, atomicSub, cell, value);
BOTH(min, atomicMin, cell, value);
BOTH(max, atomicMax, cell, value);
BOTH(and, atomicAnd, cell, value);
BOTH(or, atomicOr, cell, value);
BOTH(xor, atomicXor, cell, value);
BOTH(exchange, atomicExch, cell, value);
BOTH(compare_exchange, atomicCAS, cell, T{}, value);
METHOD(our_flushing_add, cc::atomic_add(cell, value, cc::flush_subnormals));
METHOD(our_array_add, cc::atomic_add_at(cells, slots, slot, value));
METHOD(our_aggregated_add, cc::atomic_add_aggregated(cell, value));

// The loop that projects write for themselves.
struct cas_max {
  __device__ void operator()(float *cells, int /*slots*/, int slot, float value) const {
    int *word = reinterpret_cast<int *>(cells + slot);
    int seen = *word;
    for (int assumed = ~seen; assumed != seen;) {
      assumed = seen;
      seen = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    }
  }
};

class bench {
 public:
  bench() {
    must(cudaMalloc(&work_.cells, many_slots * sizeof(float4)));
    must(cudaMalloc(&work_.slot, updates * sizeof(int)));
    must(cudaMalloc(&work_.value, updates * sizeof(float)));
  }

  void draw(int slots, double share_of_zeros = 0) {
    std::mt19937 dice(slots);
    std::uniform_real_distribution<float> uniform(0, 1);
    std::vector<int> slot(updates);
    std::vector<float> value(updates);
    for (int &s : slot) s = static_cast<int>(dice() % slots);
    for (float &v : value) v = uniform(dice) < share_of_zeros ? 0 : 2 * uniform(dice) - 1;
    work_.slots = slots;
    must(cudaMemcpy(work_.slot, slot.data(), updates * sizeof(int), cudaMemcpyDefault));
    must(cudaMemcpy(work_.value, value.data(), updates * sizeof(float), cudaMemcpyDefault));
  }

  template <class T, class Peer, class Ours>
  void compare(const char *name) {
    std::printf("%-38s %7d", name, work_.slots);
    print_times(microseconds<T, Peer>(), {microseconds<T, Ours>()});
    std::printf("\n");
  }

 private:
  template <class T, class Method>
  double microseconds() {
    auto *cells = static_cast<T *>(work_.cells);
    return median_microseconds([&](cudaStream_t stream) {
      must(cudaMemsetAsync(cells, 0, work_.slots * sizeof(T), stream));
      scatter<T, Method>
          <<<updates / threads, threads, 0, stream>>>(cells, work_.slots, work_.slot, work_.value);
    });
  }

  workload work_{};
};

// CUDA has these only on some of the GPUs that a build may cover.
struct cuda_add_where_there_is_one {
  template <class T>
  __device__ void operator()(T *cells, int /*slots*/, int slot, const T &value) const {
    if constexpr (cc::detail::float_adder<T>::value) {
      atomicAdd(cells + slot, value);
    } else {
      cc::atomic_add(cells + slot, value);
    }
  }
};

void compare_with_cuda(bench &b) {
  using ull = unsigned long long;
  using newer_add = cuda_add_where_there_is_one;
  b.compare<int, cuda_add, our_add>("add i32");
  b.compare<ull, cuda_add, our_add>("add u64");
  b.compare<float, cuda_add, our_add>("add f32");
  b.compare<double, newer_add, our_add>("add f64");
  b.compare<cc::half, newer_add, our_add>("add f16");
  b.compare<cc::bfloat16, newer_add, our_add>("add bf16");
  b.compare<cc::half2, newer_add, our_add>("add f16x2");
  b.compare<cc::bfloat162, newer_add, our_add>("add bf16x2");
  b.compare<float2, newer_add, our_add>("add f32x2");
  b.compare<float4, newer_add, our_add>("add f32x4");
  b.compare<int, cuda_sub, our_sub>("sub i32");
  b.compare<int, cuda_min, our_min>("min i32");
  b.compare<long long, cuda_max, our_max>("max i64");
  b.compare<int, cuda_and, our_and>("and i32");
  b.compare<ull, cuda_or, our_or>("or u64");
  b.compare<int, cuda_xor, our_xor>("xor i32");
  b.compare<float, cuda_exchange, our_exchange>("exchange f32");
  b.compare<int, cuda_compare_exchange, our_compare_exchange>("compare_exchange i32");
}

}  // namespace

int main() {
  std::printf("%s: microseconds for %d updates of random slots and their clearing, median of %d\n",
              gpu().name, updates, samples);
  std::printf("operation, slots | CUDA, ours\n");
  bench b;
  for (const int slots : {1, 256, many_slots}) {
    b.draw(slots);
    b.compare<float, cuda_add, our_aggregated_add>("aggregated add f32");
    if (slots == 1) continue;  // where a compare-and-swap loop takes seconds
    b.compare<float, cas_max, our_max>("max f32, against a CAS loop");
    b.compare<cc::half, cuda_add_where_there_is_one, our_array_add>("array add f16");
    compare_with_cuda(b);
    b.draw(slots, 0.5);
    b.compare<float, cuda_add, our_add>("add f32, half of them zeros");
    b.compare<float, cuda_add, our_flushing_add>("the same with flush_subnormals");
  }
}
