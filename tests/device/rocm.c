/* The library on each ROCm release that behaves in a way of its own, as the simulator plays it. */
#include "borrowing.h"
#include "config.h"
#include "controls.h"

static const int releases[] = {50300000, 60100000, 60200000, 70000000, 70100000, 70300000};

START_TEST(an_instance_keeps_its_scratch) {
  sim_play_release(releases[_i]);
  hipStream_t stream = NULL;
  hipGraph_t graph = NULL;
  hipGraphExec_t instance = NULL;
  ASSERT_SUCCESS(hipStreamCreate(&stream));
  ASSERT_SUCCESS(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  void *owned = borrow_briefly(LARGE_SCRATCH, stream);
  ASSERT_SUCCESS(hipStreamEndCapture(stream, &graph));
  ASSERT_SUCCESS(hipGraphInstantiateWithFlags(&instance, graph, 0));
  ASSERT_SUCCESS(hipGraphDestroy(graph));
  ck_assert_ptr_ne(borrow_briefly(LARGE_SCRATCH, stream), owned);
  ASSERT_OK(cudacompat_shutdown());
  ASSERT_SUCCESS(hipGraphLaunch(instance, stream));

  ASSERT_SUCCESS(hipGraphExecDestroy(instance));
  ck_assert_int_eq(borrow_briefly(LARGE_SCRATCH, stream) == owned, releases[_i] >= 60200000);
  ASSERT_SUCCESS(hipStreamDestroy(stream));
}
END_TEST

static cudacompat_status run_a_kernel(void) {
  void *row = NULL;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, sizeof(float), &row));
  return cudacompat_softmax(CUDACOMPAT_F32, (cudacompat_shape){1, 1, 1}, row, row, NULL, NULL);
}

START_TEST(another_gpu_is_refused_before_the_runtime_can_crash) {
  sim_play_release(releases[_i]);
  sim_play_arch("gfx1103:xnack-");
  ASSERT_OK(cudacompat_init());
  ASSERT_FAILS(run_a_kernel(), NO_KERNEL, "--with-gpu=gfx1103 ");
  sim_play_arch(CC_GPU_TARGETS "0");
  ASSERT_FAILS(run_a_kernel(), NO_KERNEL, "--with-gpu=" CC_GPU_TARGETS "0 ");
  sim_play_arch(CC_GPU_TARGETS ":xnack+");
  ASSERT_OK(run_a_kernel());
}
END_TEST

START_TEST(the_newer_errors_for_missing_code_are_known) {
  ASSERT_FAILS(cc_check(hipErrorInvalidImage, "launching"), NO_KERNEL, "--with-gpu=");
  ASSERT_FAILS(cc_check(hipErrorInvalidKernelFile, "launching"), NO_KERNEL, "--with-gpu=");
}
END_TEST

START_TEST(the_users_error_stays_from_hip_7) {
  sim_play_release(releases[_i]);
  const hipError_t theirs = hipSetDevice(-1);
  ASSERT_OK(run_a_kernel());
  borrow_briefly(1, NULL);
  ck_assert_int_eq(hipGetLastError(), releases[_i] >= 70000000 ? theirs : hipSuccess);
}
END_TEST

START_TEST(blocks_cooperate_only_where_a_graph_captures_that) {
  sim_play_release(releases[_i]);
  cc_target target;
  ASSERT_OK(cc_enter_context(NULL, &target));
  ck_assert_int_eq(target.context->limits.cooperative_launch, releases[_i] >= 70100000);
}
END_TEST

START_TEST(advice_takes_a_location) {
  void *memory = NULL;
  cudacompat_advice_info info;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_MANAGED, 64, &memory));
  ASSERT_OK(cudacompat_mem_advise(memory, 64, CUDACOMPAT_ADVISE_SET_PREFERRED_HOST, 0));
  ASSERT_OK(cudacompat_mem_prefetch(memory, 64, 0, NULL));
  ASSERT_OK(cudacompat_mem_get_advice(memory, 64, &info));
  ck_assert_int_eq(info.preferred_location, CUDACOMPAT_HOST);
  ck_assert_int_eq(info.last_prefetch_location, 0);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("rocm");
  tcase_add_loop_test(tests, an_instance_keeps_its_scratch, 0, COUNT_OF(releases));
  tcase_add_loop_test(tests, another_gpu_is_refused_before_the_runtime_can_crash, 0,
                      COUNT_OF(releases));
  tcase_add_test(tests, the_newer_errors_for_missing_code_are_known);
  tcase_add_loop_test(tests, the_users_error_stays_from_hip_7, 0, COUNT_OF(releases));
  tcase_add_loop_test(tests, blocks_cooperate_only_where_a_graph_captures_that, 0,
                      COUNT_OF(releases));
  tcase_add_test(tests, advice_takes_a_location);
  return run_suite(suite_of("rocm", tests));
}
