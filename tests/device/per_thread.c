/* In a file that is compiled for per-thread default streams, NULL is the thread's stream. */
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1

#include "assertions.h"
#include "runtime/runtime.h"

#ifdef SIM_HIP_VERSION_H
#include "controls.h"

static void begin_watching(void) { ASSERT_SUCCESS(hipStreamSynchronize(NULL)); }
static void assert_own_stream(void) { ck_assert_ptr_eq(sim_last_stream(), hipStreamPerThread); }
#else
static void begin_watching(void) {
  ASSERT_SUCCESS(GPU(StreamBeginCapture)(GPU(StreamPerThread), GPU(StreamCaptureModeGlobal)));
}

static void assert_own_stream(void) {
  GPU(Graph_t) graph = NULL;
  size_t nodes = 0;
  ASSERT_SUCCESS(GPU(StreamEndCapture)(GPU(StreamPerThread), &graph));
  ASSERT_SUCCESS(GPU(GraphGetNodes)(graph, NULL, &nodes));
  ASSERT_SUCCESS(GPU(GraphDestroy)(graph));
  ck_assert_uint_gt(nodes, 0);
}
#endif

#define ASSERT_ON_OWN_STREAM(call) \
  do {                             \
    begin_watching();              \
    ASSERT_OK(call);               \
    assert_own_stream();           \
  } while (0)

START_TEST(work_goes_to_the_threads_stream) {
  const cudacompat_dtype f32 = CUDACOMPAT_F32;
  const cudacompat_shape row = {1, 4, 1};
  float *x = NULL;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 12 * sizeof *x, (void **)&x));
  float *y = x + 4, *stats = x + 8;
  ASSERT_ON_OWN_STREAM(cudacompat_fill(x, 0, 12 * sizeof *x, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_copy_async(y, x, sizeof *x, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_reduce(CUDACOMPAT_SUM, f32, row, x, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_softmax(f32, (cudacompat_shape){1, 4, 1}, x, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_log_softmax(f32, row, x, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_softmax_backward(f32, row, x, y, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_log_softmax_backward(f32, row, x, y, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_softmax_stats(f32, row, x, stats, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_softmax_from_stats(f32, row, x, stats, 1, y, NULL, NULL));
  ASSERT_ON_OWN_STREAM(cudacompat_log_softmax_from_stats(f32, row, x, stats, 1, y, NULL, NULL));
  ASSERT_OK(cudacompat_free(x));
}
END_TEST

/* The runtime's own wait in the first round, and the library's in the second. */
START_TEST(a_wait_for_the_default_stream_sees_the_result) {
  const cudacompat_shape row = {1, CC_BACKEND_HIP ? 1 << 12 : 1 << 28, 1};
  int32_t *in = NULL;
  int64_t *sum = NULL;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, row.axis * sizeof *in, (void **)&in));
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_PINNED, sizeof *sum, (void **)&sum));
  for (unsigned char byte = 1; byte <= 20; byte++) {
    ASSERT_OK(cudacompat_fill(in, byte, row.axis * sizeof *in, NULL));
    ASSERT_OK(cudacompat_reduce(CUDACOMPAT_SUM, CUDACOMPAT_I32, row, in, sum, NULL, NULL));
    ASSERT_SUCCESS(_i ? (int)cudacompat_stream_synchronize(NULL) : (int)GPU(StreamSynchronize)(0));
    ck_assert_int_eq(*sum, row.axis * byte * 0x01010101);
  }
  ASSERT_OK(cudacompat_free(in));
  ASSERT_OK(cudacompat_free(sum));
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("per_thread");
  tcase_add_test(tests, work_goes_to_the_threads_stream);
  tcase_add_loop_test(tests, a_wait_for_the_default_stream_sees_the_result, 0, 2);
  return run_gpu_suite(suite_of("per_thread", tests));
}
