// CUB as 2.x has it. The operators, iterators and intrinsics are in tests/headers/polyfill.cu.
#include <cub/block/block_shuffle.cuh>
#include <cub/cub.cuh>
#include <cub/grid/grid_barrier.cuh>
#include <cub/host/mutex.cuh>
#include <cub/util_compiler.cuh>

#include "report.h"

__managed__ int in[64], out[64], other[64], starts[3];

// Every class that had an architecture for its last parameter takes it, and is no other for it.
template <class Old, class Plain>
constexpr bool alike = sizeof(typename Old::TempStorage) == sizeof(typename Plain::TempStorage);
#define TAKES_ARCH(Class, ...) \
  static_assert(alike<cub::Class<__VA_ARGS__, 800>, cub::Class<__VA_ARGS__>>, #Class)
TAKES_ARCH(BlockAdjacentDifference, int, 32, 1, 1);
TAKES_ARCH(BlockDiscontinuity, int, 32, 1, 1);
TAKES_ARCH(BlockExchange, int, 32, 2, false, 1, 1);
TAKES_ARCH(BlockHistogram, int, 32, 2, 8, cub::BLOCK_HISTO_SORT, 1, 1);
TAKES_ARCH(BlockLoad, int, 32, 2, cub::BLOCK_LOAD_TRANSPOSE, 1, 1);
TAKES_ARCH(BlockStore, int, 32, 2, cub::BLOCK_STORE_TRANSPOSE, 1, 1);
TAKES_ARCH(BlockRadixRank, 32, 4, false, true, cub::BLOCK_SCAN_RAKING,
           cudaSharedMemBankSizeFourByte, 1, 1);
TAKES_ARCH(BlockRadixRankMatch, 32, 4, false, cub::BLOCK_SCAN_RAKING, 1, 1);
TAKES_ARCH(BlockRadixSort, int, 32, 2, int, 4, true, cub::BLOCK_SCAN_RAKING,
           cudaSharedMemBankSizeFourByte, 1, 1);
TAKES_ARCH(BlockRakingLayout, int, 64);
TAKES_ARCH(BlockReduce, int, 64, cub::BLOCK_REDUCE_RAKING, 1, 1);
TAKES_ARCH(BlockScan, int, 64, cub::BLOCK_SCAN_RAKING, 1, 1);
TAKES_ARCH(BlockShuffle, int, 32, 1, 1);
TAKES_ARCH(WarpExchange, int, 2, 32);
TAKES_ARCH(WarpLoad, int, 2, cub::WARP_LOAD_TRANSPOSE, 32);
TAKES_ARCH(WarpStore, int, 2, cub::WARP_STORE_TRANSPOSE, 32);
TAKES_ARCH(WarpMergeSort, int, 2, 32, int);
TAKES_ARCH(WarpScan, int, 32);
static_assert(sizeof(cub::WarpExchange<int, 32, 32, 800, cub::WARP_EXCHANGE_SHUFFLE>::TempStorage) <
                  64,
              "");

__global__ void collectives(cub::GridBarrier barrier) {
  using Reduce = cub::WarpReduce<int, 32, 800>;
  __shared__ Reduce::TempStorage storage;
  int sum = Reduce(storage).Reduce(threadIdx.x + blockIdx.x, cub::Sum()), zero = 0;
  for (int round = 1; round <= 3; round++) {
    if (threadIdx.x == 0) other[blockIdx.x] = sum * round;
    barrier.Sync();
    if (threadIdx.x == 0)
      out[blockIdx.x] = static_cast<volatile int *>(other)[(blockIdx.x + 1) % 4];
    barrier.Sync();
  }
  cub::BAR(32);
  if (sum < 0) cub::ThreadTrap();
  if (threadIdx.x + blockIdx.x) return;
  cub::Swap(sum, zero);
  out[4] = cub::MakeBinaryFlip(cub::Difference())(sum, zero);
  out[5] = __float_as_int(cub::FMUL_RZ(in[0] + 0.1F, 0.3F));
  out[6] = __float_as_int(cub::FFMA_RZ(in[0] + 0.1F, 0.3F, 0.7F));
}

static int three() { return 3; }

static void utilities() {
  EXPECT(cub::Traits<float>::CATEGORY == cub::FLOATING_POINT && cub::Traits<const int>::PRIMITIVE,
         1);
  EXPECT(cub::Traits<cub::NullType>::NULL_TYPE && !cub::Traits<int2>::PRIMITIVE, 1);
  const int two = 2, five = 5;
  EXPECT(cub::min(two, five) * 10 + cub::max(two, five), 25);
  EXPECT(sizeof(cub::ArrayWrapper<int, 3>().array), 12);
  EXPECT((cub::ValueCache<int, three>().value), 3);
  SHOW((cub::RegBoundScaling<256, 16, double>::ITEMS_PER_THREAD));
  SHOW((cub::RegBoundScaling<1024, 16, char[512]>::BLOCK_THREADS));
  SHOW((cub::MemBoundScaling<256, 16, char[12]>::ITEMS_PER_THREAD));
  SHOW(CUB_HOST_COMPILER * 10 + CUB_DEVICE_COMPILER);
  SHOW(CUB_IS_INT128_ENABLED);
  cub::Mutex mutex;
  mutex.Lock();
  mutex.Unlock();

  alignas(256) static char storage[2048];
  void *buffers[2] = {};
  const size_t sizes[] = {300, 1};
  size_t bytes = 0;
  OK(cub::AliasTemporaries(nullptr, bytes, buffers, sizes));
  EXPECT(bytes, 1023);
  OK(cub::AliasTemporaries(storage + 1, bytes, buffers, sizes));
  EXPECT(static_cast<char *>(buffers[1]) - storage, 768);
  EXPECT(cub::AliasTemporaries(storage, --bytes, buffers, sizes), cudaErrorInvalidValue);
}

static long long digest() {
  OK(cudaDeviceSynchronize());
  long long sum = 0;
  for (int i = 0; i < 64; i++) sum += (i + 1LL) * out[i];
  memset(out, 0, sizeof out);
  return sum;
}

int main() {
  utilities();
  void *storage = nullptr;
  if (cudaMalloc(&storage, 1 << 20)) return 1;
  for (int i = 0; i < 64; i++) in[i] = i / 2 * 7 % 16;
  starts[1] = 10;
  starts[2] = 64;

  cub::GridBarrierLifetime barrier;
  OK(barrier.Setup(4));
  collectives<<<4, 32>>>(barrier);
  OK(cudaDeviceSynchronize());
  EXPECT(out[0], 3 * 528);
  EXPECT(out[4], 496);
  SHOW(digest());

  size_t bytes = 0;
  OK(cub::DeviceSpmv::CsrMV(nullptr, bytes, in, starts, in, in, out, 2, 64, 64));
  OK(cub::DeviceSpmv::CsrMV(storage, bytes, in, starts, in, in, out, 2, 64, 64));
  SHOW(digest());
  return failures != 0;
}
