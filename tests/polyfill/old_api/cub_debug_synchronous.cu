// Every cub::Device* call that took debug_synchronous, and each way to write the stream before it.
#include <cub/cub.cuh>

#include "report.h"

struct Odd {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};
struct Less {
  __device__ bool operator()(int a, int b) const { return a < b; }
};

// A number that depends on the output, which is then reset for the calls that work in place.
static long long digest(int *output) {
  long long sum = cudaDeviceSynchronize();
  for (int i = 0; i < 128; i++) {
    sum += (i + 1LL) * output[i];
    output[i] = i * 5 % 7;
  }
  return sum;
}

#define UNWRAP(...) __VA_ARGS__
#define RUN_PLAIN(function, ...)                                                        \
  do {                                                                                  \
    size_t bytes = 0;                                                                   \
    expect("size", UNWRAP function(NULL, bytes, __VA_ARGS__), 0);                       \
    expect("call", bytes > 1 << 20 || UNWRAP function(storage, bytes, __VA_ARGS__), 0); \
    show(#function, digest(to));                                                        \
  } while (0)
// The flag is false because CUB 2 prints that it ignores true.
#define RUN(...) RUN_PLAIN(__VA_ARGS__, false)
// CUB 1 had the flag on the Multi calls; CUB 2 declares it, but does not compile with it.
#if CUB_VERSION >= 300000
#define MULTI_FLAG , false
#else
#define MULTI_FLAG
#endif

int main() {
  void *storage = nullptr;
  int *from = nullptr;
  cudaStream_t stream = nullptr;
  if (cudaMalloc(&storage, 1 << 20) || cudaMallocManaged(&from, 256 * sizeof(int)) ||
      cudaStreamCreate(&stream))
    return 1;
  int *to = from + 64, *more = to + 64, *count = more + 64, *segments = count + 1;
  auto *pairs = reinterpret_cast<cub::KeyValuePair<int, int> *>(to);
  int *histograms[] = {to}, levels[] = {3}, lowest[] = {0}, highest[] = {16};
  const int *bounds[] = {segments};
  for (int i = 0; i < 64; i++) from[i] = i / 2 * 7 % 16;
  segments[0] = 0;
  segments[1] = 10;
  segments[2] = 64;
  digest(to);

  RUN((cub::DeviceReduce::Sum), from, to, 64, 0);
  RUN((cub::DeviceReduce::Min), from, to, 64, nullptr);
  RUN((cub::DeviceReduce::Max), from, to, 64, NULL);
  RUN((cub::DeviceReduce::Reduce), from, to, 64, cub::Max(), 0, stream);
  RUN((cub::DeviceReduce::ArgMin), from, pairs, 64, stream);
  RUN((cub::DeviceReduce::ArgMax), from, pairs, 64, stream);
  RUN((cub::DeviceReduce::ReduceByKey), from, to, from, more, count, cub::Sum(), 64, stream);
  RUN((cub::DeviceScan::InclusiveSum), from, to, 64, stream);
  RUN((cub::DeviceScan::ExclusiveSum), from, to, 64, stream);
  RUN((cub::DeviceScan::InclusiveScan), from, to, cub::Sum(), 64, stream);
  RUN((cub::DeviceScan::ExclusiveScan), from, to, cub::Sum(), 5, 64, stream);
  RUN((cub::DeviceScan::InclusiveSumByKey), from, from, to, 64, cub::Equality(), stream);
  RUN((cub::DeviceScan::ExclusiveSumByKey), from, from, to, 64, cub::Equality(), stream);
  RUN((cub::DeviceScan::InclusiveScanByKey), from, from, to, cub::Sum(), 64, cub::Equality(),
      stream);
  RUN((cub::DeviceScan::ExclusiveScanByKey), from, from, to, cub::Sum(), 5, 64, cub::Equality(),
      stream);
  RUN((cub::DeviceSelect::Unique), from, to, count, 64, stream);
  RUN((cub::DeviceSelect::Flagged), from, from, to, count, 64, stream);
  RUN((cub::DeviceSelect::If), from, to, count, 64, Odd(), stream);
  RUN((cub::DeviceSelect::UniqueByKey), from, from, to, more, count, 64, stream);
  RUN((cub::DevicePartition::Flagged), from, from, to, count, 64, stream);
  RUN((cub::DevicePartition::If), from, to, count, 64, Odd(), stream);
  RUN((cub::DeviceRunLengthEncode::Encode), from, to, more, count, 64, stream);
  RUN((cub::DeviceRunLengthEncode::NonTrivialRuns), from, to, more, count, 64, stream);
  RUN((cub::DeviceAdjacentDifference::SubtractLeftCopy), from, to, 64, cub::Difference(), stream);
  RUN((cub::DeviceAdjacentDifference::SubtractLeft), to, 64, cub::Difference(), stream);
  RUN((cub::DeviceAdjacentDifference::SubtractRightCopy), from, to, 64, cub::Difference(), stream);
  RUN((cub::DeviceAdjacentDifference::SubtractRight), to, 64, cub::Difference(), stream);
  RUN((cub::DeviceHistogram::HistogramEven), from, to, 5, 0, 16, 64, stream);
  RUN((cub::DeviceHistogram::HistogramRange), from, to, 3, segments, 64, stream);
  RUN_PLAIN((cub::DeviceHistogram::MultiHistogramEven<1, 1>), from, histograms, levels, lowest,
            highest, 64, stream MULTI_FLAG);
  RUN_PLAIN((cub::DeviceHistogram::MultiHistogramRange<1, 1>), from, histograms, levels, bounds, 64,
            stream MULTI_FLAG);
  RUN((cub::DeviceSegmentedReduce::Sum), from, to, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedReduce::Min), from, to, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedReduce::Max), from, to, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedReduce::Reduce), from, to, 2, segments, segments + 1, cub::Sum(), 5,
      stream);
  RUN((cub::DeviceSegmentedReduce::ArgMin), from, pairs, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedReduce::ArgMax), from, pairs, 2, segments, segments + 1, stream);
  RUN((cub::DeviceMergeSort::SortKeys), to, 64, Less(), stream);
  RUN((cub::DeviceMergeSort::SortPairs), to, more, 64, Less(), stream);
  RUN((cub::DeviceMergeSort::StableSortKeys), to, 64, Less(), stream);
  RUN((cub::DeviceMergeSort::StableSortPairs), to, more, 64, Less(), stream);
  RUN((cub::DeviceMergeSort::SortKeysCopy), from, to, 64, Less(), stream);
  RUN((cub::DeviceMergeSort::SortPairsCopy), from, from, to, more, 64, Less(), stream);
  RUN((cub::DeviceRadixSort::SortKeys), from, to, 64, 0, 32, stream);
  RUN((cub::DeviceRadixSort::SortPairs), from, to, from, more, 64, 0, 32, stream);
  RUN((cub::DeviceRadixSort::SortKeysDescending), from, to, 64, 0, 32, stream);
  RUN((cub::DeviceRadixSort::SortPairsDescending), from, to, from, more, 64, 0, 32, stream);
  RUN((cub::DeviceSegmentedRadixSort::SortKeys), from, to, 64, 2, segments, segments + 1, 0, 32,
      stream);
  RUN((cub::DeviceSegmentedRadixSort::SortPairs), from, to, from, more, 64, 2, segments,
      segments + 1, 0, 32, stream);
  RUN((cub::DeviceSegmentedRadixSort::SortKeysDescending), from, to, 64, 2, segments, segments + 1,
      0, 32, stream);
  RUN((cub::DeviceSegmentedRadixSort::SortPairsDescending), from, to, from, more, 64, 2, segments,
      segments + 1, 0, 32, stream);
  RUN((cub::DeviceSegmentedSort::SortKeys), from, to, 64, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedSort::SortPairs), from, to, from, more, 64, 2, segments, segments + 1,
      stream);
  RUN((cub::DeviceSegmentedSort::SortKeysDescending), from, to, 64, 2, segments, segments + 1,
      stream);
  RUN((cub::DeviceSegmentedSort::SortPairsDescending), from, to, from, more, 64, 2, segments,
      segments + 1, stream);
  RUN((cub::DeviceSegmentedSort::StableSortKeys), from, to, 64, 2, segments, segments + 1, stream);
  RUN((cub::DeviceSegmentedSort::StableSortPairs), from, to, from, more, 64, 2, segments,
      segments + 1, stream);
  RUN((cub::DeviceSegmentedSort::StableSortKeysDescending), from, to, 64, 2, segments, segments + 1,
      stream);
  RUN((cub::DeviceSegmentedSort::StableSortPairsDescending), from, to, from, more, 64, 2, segments,
      segments + 1, stream);
  return failures != 0;
}
