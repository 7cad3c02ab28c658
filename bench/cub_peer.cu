#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <climits>
#include <cmath>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/iterator/arg_index_input_iterator.cuh>

#include "cub_peer.h"
#include "cudacompat/operators.cuh"
#include "gpu.h"

// Outside the unnamed namespace, since not every release calls it.
struct row_start {
  int length;
  __host__ __device__ int operator()(int row) const { return row * length; }
};

namespace {

struct job {
  void *scratch;
  size_t bytes;
  int rows, length;
  cudaStream_t stream;
  const int64_t *offsets;
};

// Newer releases have a faster algorithm for segments of one size. This overload wins where it is.
template <class In, class Out, class Op, class Init>
auto reduce_rows(job &j, In in, Out out, Op op, Init init, int /*preferred*/)
    -> decltype(cub::DeviceSegmentedReduce::Reduce(j.scratch, j.bytes, in, out, j.rows, j.length,
                                                   op, init)) {
  return cub::DeviceSegmentedReduce::Reduce(j.scratch, j.bytes, in, out, j.rows, j.length, op, init,
                                            j.stream);
}

template <class In, class Out, class Op, class Init>
cudaError_t reduce_rows(job &j, In in, Out out, Op op, Init init, long /*otherwise*/) {
  const auto starts =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), row_start{j.length});
  return cub::DeviceSegmentedReduce::Reduce(j.scratch, j.bytes, in, out, j.rows, starts, starts + 1,
                                            op, init, j.stream);
}

template <class In, class Out, class Op, class Init>
cudaError_t reduce(job &j, In in, Out out, Op op, Init init) {
  if (j.offsets) {
    return cub::DeviceSegmentedReduce::Reduce(j.scratch, j.bytes, in, out, j.rows, j.offsets,
                                              j.offsets + 1, op, init, j.stream);
  }
  if (j.rows > 1) return reduce_rows(j, in, out, op, init, 0);
  return cub::DeviceReduce::Reduce(j.scratch, j.bytes, in, out, j.length, op, init, j.stream);
}

template <class T>
cudaError_t run(const cc_call &call) {
  job j = {call.options.workspace,
           call.options.workspace_bytes,
           static_cast<int>(cc_row_count(&call)),
           static_cast<int>(call.shape.axis),
           static_cast<cudaStream_t>(call.stream),
           static_cast<const int64_t *>(call.options.offsets)};
  const T *in = static_cast<const T *>(call.in);
  T *out = static_cast<T *>(call.out);
  const auto bottom = static_cast<T>(-INFINITY);
  if (call.operation == CC_SUM) return reduce(j, in, out, cuda::std::plus<float>{}, 0.0F);
  if (call.operation == CC_MAX) return reduce(j, in, out, cudacompat::CubMaxOp{}, bottom);
  using pair = cub::KeyValuePair<int, T>;
  static_assert(sizeof(pair) == sizeof(int64_t), "a pair takes the place of an index");
  return reduce(j, cub::ArgIndexInputIterator<const T *, int, T>(in), static_cast<pair *>(call.out),
                cub::ArgMax{}, pair(INT_MAX, bottom));
}

// A pair begins with its key, which counts from the start of its row or of the tensor, by release.
__global__ void pairs_to_indices(int64_t *results, int64_t rows, int64_t length) {
  for (int64_t row = threadIdx.x; row < rows; row += blockDim.x) {
    results[row] = static_cast<int32_t>(results[row]) % length;
  }
}

}  // namespace

bool cub_takes(const cc_call *call) {
  const cc_operation op = call->operation;
  if (cc_is_ragged(call) && (op == CC_ARGMAX || call->options.i32_offsets)) return false;
  return (op == CC_SUM || op == CC_MAX || op == CC_ARGMAX) && call->dtype <= CUDACOMPAT_BF16 &&
         !call->options.i32_indices && call->shape.inner == 1 &&
         call->shape.outer * call->shape.axis < INT_MAX;
}

void launch_cub(const cc_call *call) {
  constexpr decltype(&run<float>) by_dtype[] = {run<float>, run<cudacompat::half>,
                                                run<cudacompat::bfloat16>};
  MUST_GPU(by_dtype[call->dtype](*call));
}

void convert_cub_output(const cc_call *call) {
  if (call->operation != CC_ARGMAX) return;
  pairs_to_indices<<<1, 1024, 0, static_cast<cudaStream_t>(call->stream)>>>(
      static_cast<int64_t *>(call->out), call->shape.outer, call->shape.axis);
  MUST_GPU(cudaGetLastError());
}
