// Times block_reduce and block_scan beside CUB's, with the block's size given and without.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cudacompat/warp.cuh>

#include "timing.cuh"

namespace {

// CUB leaves the result in one thread.
template <class Op, int Threads>
struct cub_reduce {
  template <class T>
  __device__ T operator()(T value) const {
    using Reduce = cub::BlockReduce<T, Threads>;
    __shared__ typename Reduce::TempStorage storage;
    __shared__ cub::Uninitialized<T> result;
    value = Reduce(storage).Reduce(value, Op{});
    if (threadIdx.x == 0) result.Alias() = value;
    __syncthreads();
    return result.Alias();
  }
};

// CUB wants a barrier before its storage is used again.
template <class Op, int Threads>
struct cub_scan {
  template <class T>
  __device__ T operator()(T value) const {
    using Scan = cub::BlockScan<T, Threads>;
    __shared__ typename Scan::TempStorage storage;
    Scan(storage).InclusiveScan(value, value, Op{});
    __syncthreads();
    return value;
  }
};

template <class Op, int Threads>
struct our_reduce {
  template <class T>
  __device__ T operator()(T value) const {
    return cc::block_reduce<Threads>(value, Op{});
  }
};

template <class Op, int Threads>
struct our_scan {
  template <class T>
  __device__ T operator()(T value) const {
    return cc::block_scan<Threads>(value, Op{});
  }
};

template <int... Threads>
struct sizes {
  template <class T, class Op = cc::Sum<T>>
  static void reduce(const char *name) {
    (compare_chains<T, Threads, cub_reduce<Op, Threads>, our_reduce<Op, Threads>,
                    our_reduce<Op, 0>>(name),
     ...);
  }
  template <class T, class Op = cc::Sum<T>>
  static void scan(const char *name) {
    (compare_chains<T, Threads, cub_scan<Op, Threads>, our_scan<Op, Threads>, our_scan<Op, 0>>(
         name),
     ...);
  }
};

using every_size = sizes<32, 64, 96, 128, 160, 200, 256, 384, 512, 1024>;

}  // namespace

int main() {
  print_chain_heading("CUB, ours with <Threads>, ours without");
  every_size::reduce<float>("block_reduce sum f32");
  every_size::reduce<int>("block_reduce sum i32");
  every_size::reduce<double>("block_reduce sum f64");
  every_size::reduce<int64_t>("block_reduce sum i64");
  every_size::reduce<cc::half>("block_reduce sum f16");
  every_size::reduce<int, cc::Max<int>>("block_reduce max i32");
  every_size::reduce<float, cc::Max<float>>("block_reduce max f32");
  every_size::reduce<cc::KeyValuePair<int, float>, cc::ArgMax>("block_reduce argmax f32");
  every_size::scan<float>("block_scan sum f32");
  every_size::scan<int>("block_scan sum i32");
  every_size::scan<double>("block_scan sum f64");
}
