// Times a function of the headers beside CUB's or CUDA's own.
#ifndef CC_BENCH_HEADERS_TIMING_CUH
#define CC_BENCH_HEADERS_TIMING_CUH

#include <cudacompat/numeric.cuh>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

namespace cc = cudacompat;

inline void must(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "benchmark: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

inline const cudaDeviceProp &gpu() {
  static cudaDeviceProp properties{};
  if (!properties.warpSize) must(cudaGetDeviceProperties(&properties, 0));
  return properties;
}

using work = std::function<void(cudaStream_t)>;

// A graph that repeats the work for about a millisecond.
class timer {
 public:
  explicit timer(const work &enqueue) {
    must(cudaStreamCreate(&stream_));
    must(cudaEventCreate(&start_));
    must(cudaEventCreate(&stop_));
    capture(enqueue);
    microseconds();
    calls_ = std::clamp(static_cast<int>(1000 / microseconds()), 1, 128);
    must(cudaGraphExecDestroy(graph_));
    capture(enqueue);
  }
  timer(const timer &) = delete;
  ~timer() {
    must(cudaGraphExecDestroy(graph_));
    must(cudaEventDestroy(stop_));
    must(cudaEventDestroy(start_));
    must(cudaStreamDestroy(stream_));
  }

  double microseconds() {
    float milliseconds = 0;
    must(cudaEventRecord(start_, stream_));
    must(cudaGraphLaunch(graph_, stream_));
    must(cudaEventRecord(stop_, stream_));
    must(cudaEventSynchronize(stop_));
    must(cudaEventElapsedTime(&milliseconds, start_, stop_));
    return 1000.0 * milliseconds / calls_;
  }

 private:
  void capture(const work &enqueue) {
    cudaGraph_t graph = nullptr;
    must(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < calls_; i++) enqueue(stream_);
    must(cudaStreamEndCapture(stream_, &graph));
    must(cudaGraphInstantiateWithFlags(&graph_, graph, 0));
    must(cudaGraphDestroy(graph));
  }

  cudaStream_t stream_{};
  cudaEvent_t start_{}, stop_{};
  cudaGraphExec_t graph_{};
  int calls_ = 1;
};

constexpr int samples = 5;

inline double median_microseconds(const work &enqueue) {
  timer clock(enqueue);
  std::array<double, samples> times{};
  for (double &time : times) time = clock.microseconds();
  std::sort(times.begin(), times.end());
  return times[samples / 2];
}

// The peer's time, then each of ours with its speed-up.
inline void print_times(double peer, const std::vector<double> &ours) {
  std::printf(" | %9.1f", peer);
  for (const double time : ours) std::printf(" %8.1f %5.2fx", time, peer / time);
}

// A chain is a kernel of many calls, each of whose arguments depends on the last one's result.

constexpr int links = 2000;

template <class T>
using bits_of =
    std::conditional_t<sizeof(T) == 8, uint64_t,
                       std::conditional_t<sizeof(T) == 4, uint32_t,
                                          std::conditional_t<sizeof(T) == 2, uint16_t, uint8_t>>>;

template <class T, class Function, int Threads>
__global__ void __launch_bounds__(Threads) chain(uint64_t *words, int count) {
  const auto own = static_cast<bits_of<T>>(words[threadIdx.x]);
  auto bits = own;
#pragma unroll 1
  for (int i = 0; i < count; i++) {
    const auto result = Function{}(cc::bit_cast<T>(bits));
    const auto all = cc::bit_cast<bits_of<decltype(result)>>(result);
    bits = static_cast<bits_of<T>>(own ^ all);
    if constexpr (sizeof all > sizeof own) bits ^= all >> 8 * (sizeof all - sizeof own);
  }
  words[1024 + threadIdx.x] = bits;
}

// Nanoseconds for a link, in one block or in as many as the GPU has threads for.
template <class T, class Function, int Threads>
double link_nanoseconds(bool full_gpu) {
  static uint64_t *const words = [] {
    void *memory = nullptr;
    must(cudaMalloc(&memory, 2048 * sizeof(uint64_t)));
    must(cudaMemset(memory, 0x3c, 2048 * sizeof(uint64_t)));
    return static_cast<uint64_t *>(memory);
  }();
  const int resident = std::min(gpu().maxBlocksPerMultiProcessor,
                                gpu().maxThreadsPerMultiProcessor / ((Threads + 31) / 32 * 32));
  const int blocks = full_gpu ? resident * gpu().multiProcessorCount : 1;
  return 1000.0 / links * median_microseconds([=](cudaStream_t stream) {
           chain<T, Function, Threads><<<blocks, Threads, 0, stream>>>(words, links);
         });
}

inline void print_chain_heading(const char *columns) {
  std::printf("%s: nanoseconds for one of %d dependent calls, median of %d\n", gpu().name, links,
              samples);
  std::printf("function, threads | one block: %s | full GPU: the same\n", columns);
}

template <class T, int Threads, class Peer, class... Ours>
void compare_chains(const char *name) {
  std::printf("%-32s %4d", name, Threads);
  for (const bool full_gpu : {false, true}) {
    print_times(link_nanoseconds<T, Peer, Threads>(full_gpu),
                {link_nanoseconds<T, Ours, Threads>(full_gpu)...});
  }
  std::printf("\n");
}

// Adds to `comparisons` one of two expressions of `x`, a T, in blocks of 128 threads.
#define COMPARISON(name, T, peer, ours)                            \
  struct name##_of_peer {                                          \
    __device__ auto operator()(const T &x) const { return peer; }  \
  };                                                               \
  struct name##_of_ours {                                          \
    __device__ auto operator()(const T &x) const { return ours; }  \
  };                                                               \
  const bool name##_is_listed = (comparisons.push_back([] {        \
    compare_chains<T, 128, name##_of_peer, name##_of_ours>(#name); \
  }),                                                              \
                                 true)

inline std::vector<void (*)()> comparisons;

#endif
