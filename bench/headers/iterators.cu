// Times the iterators beside Thrust's, which CUB now uses, in CUB's device-wide algorithms.
#define CCCL_IGNORE_DEPRECATED_API  // the successor of constant_iterator is not in older releases
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cudacompat/iterators.cuh>

#include "timing.cuh"

namespace {

constexpr int items = 1 << 26;
constexpr size_t scratch_bytes = 1 << 24;

unsigned *values, *scratch;

struct square {
  __host__ __device__ unsigned operator()(unsigned x) const { return x * x; }
};

template <class Input>
double sum(Input input) {
  return median_microseconds([=](cudaStream_t stream) {
    size_t bytes = scratch_bytes;
    must(cub::DeviceReduce::Sum(scratch, bytes, input, values + items, items, stream));
  });
}

template <class Output>
double scan_into(Output output) {
  return median_microseconds([=](cudaStream_t stream) {
    size_t bytes = scratch_bytes;
    must(cub::DeviceScan::InclusiveSum(scratch, bytes, values, output, items, stream));
  });
}

void print(const char *name, double peer, double ours) {
  std::printf("%-32s", name);
  print_times(peer, {ours});
  std::printf("\n");
}

}  // namespace

int main() {
  must(cudaMalloc(&values, (items + 1) * sizeof *values));
  must(cudaMemset(values, 1, items * sizeof *values));
  must(cudaMalloc(&scratch, scratch_bytes));
  std::printf("%s: microseconds for %d items, median of %d\n", gpu().name, items, samples);
  std::printf("iterator, algorithm | Thrust, ours\n");
  print("counting, sum", sum(thrust::counting_iterator<unsigned>(5)),
        sum(cc::CountingInputIterator<unsigned>(5)));
  print("constant, sum", sum(thrust::constant_iterator<unsigned>(5)),
        sum(cc::ConstantInputIterator<unsigned>(5)));
  print("transform, sum", sum(thrust::make_transform_iterator(values, square{})),
        sum(cc::make_transform_input_iterator(values, square{})));
#if !defined(__clang__)  // CUB 3.0's scan takes the size of void, the value type of this output
  print("discard, scan", scan_into(thrust::make_discard_iterator()),
        scan_into(cc::DiscardOutputIterator<>()));
#endif
}
