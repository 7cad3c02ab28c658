/* Scratch under stream capture, and on streams that are busy. For CUDA. */
#include <pthread.h>
#include <semaphore.h>
#include <time.h>
#include <unistd.h>

#include "borrowing.h"

static cudaStream_t streams[2];
static unsigned char *results; /* pinned */

static void set_up(void) {
  for (int i = 0; i < 2; i++) {
    ASSERT_SUCCESS(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking));
  }
  ASSERT_SUCCESS(cudaMallocHost((void **)&results, 2));
  results[0] = results[1] = 0;
}

static void tear_down(void) {
  ASSERT_SUCCESS(cudaPeekAtLastError());
  for (int i = 0; i < 2; i++) ASSERT_SUCCESS(cudaStreamDestroy(streams[i]));
  ASSERT_SUCCESS(cudaFreeHost(results));
}

static void begin_capture(void) {
  ASSERT_SUCCESS(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
}

static cudaGraph_t end_capture(void) {
  cudaGraph_t graph = NULL;
  ASSERT_SUCCESS(cudaStreamEndCapture(streams[0], &graph));
  return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t instance = NULL;
  ASSERT_SUCCESS(cudaGraphInstantiateWithFlags(&instance, graph, 0));
  return instance;
}

static void run_and_destroy(cudaGraphExec_t instance, unsigned char expected) {
  for (int replay = 0; replay < 2; replay++) {
    results[0] = 0;
    ASSERT_SUCCESS(cudaGraphLaunch(instance, streams[0]));
    ASSERT_SUCCESS(cudaStreamSynchronize(streams[0]));
    ck_assert_int_eq(results[0], expected);
  }
  ASSERT_SUCCESS(cudaGraphExecDestroy(instance));
}

/* Its first row is this process's first use of the library's limits and scratch. */
START_TEST(the_first_call_is_captured_in_an_ordinary_graph) {
  const size_t bytes = begin_scratch_case(_i);
  begin_capture();
  ASSERT_OK(pass_through_scratch(bytes, 7, results, streams[0]));
  cudaGraph_t graph = end_capture(), parent = NULL;
  cudaGraphNode_t child = NULL;
  ASSERT_SUCCESS(cudaGraphCreate(&parent, 0));
  ASSERT_SUCCESS(cudaGraphAddChildGraphNode(&child, parent, NULL, 0, graph));
  cudaGraphExec_t instances[3] = {instantiate(graph), instantiate(graph), instantiate(parent)};
  ASSERT_SUCCESS(cudaGraphDestroy(graph));
  ASSERT_SUCCESS(cudaGraphDestroy(parent));
  ASSERT_OK(cudacompat_shutdown());
  for (int i = 0; i < 3; i++) run_and_destroy(instances[i], 7);
}
END_TEST

static void *borrow_on_second_stream(void *bytes) {
  const bool passed =
      pass_through_scratch(*(size_t *)bytes, 9, results + 1, streams[1]) == CUDACOMPAT_OK;
  return passed ? bytes : NULL;
}

START_TEST(another_threads_capture_is_not_spoiled) {
  size_t bytes = begin_scratch_case(_i);
  begin_capture();
  pthread_t thread;
  void *passed = NULL;
  ASSERT_SUCCESS(pthread_create(&thread, NULL, borrow_on_second_stream, &bytes));
  ASSERT_SUCCESS(pthread_join(thread, &passed));
  ck_assert_ptr_nonnull(passed);
  ASSERT_OK(pass_through_scratch(bytes, 8, results, streams[0]));
  cudaGraph_t graph = end_capture();
  run_and_destroy(instantiate(graph), 8);
  ASSERT_SUCCESS(cudaGraphDestroy(graph));
  ASSERT_SUCCESS(cudaStreamSynchronize(streams[1]));
  ck_assert_int_eq(results[1], 9);
}
END_TEST

START_TEST(a_graph_owns_its_scratch_for_as_long_as_it_lives) {
  const size_t bytes = begin_scratch_case(0);
  begin_capture();
  void *owned = borrow_briefly(bytes, streams[0]);
  cudaGraph_t graph = end_capture();
  cudaGraphExec_t instance = instantiate(graph);
  ASSERT_SUCCESS(cudaGraphDestroy(graph));
  usleep(20000); /* the driver tells of a graph's end from a thread of its own */
  ASSERT_OK(cudacompat_shutdown());
  ck_assert_uint_ne(cc_gpu_allocation_id(owned), 0);

  ASSERT_SUCCESS(cudaGraphExecDestroy(instance));
  for (int tries = 0; tries < 5000 && cc_gpu_allocation_id(owned); tries++) {
    usleep(1000);
    ASSERT_OK(cudacompat_shutdown());
  }
  ck_assert_uint_eq(cc_gpu_allocation_id(owned), 0);
}
END_TEST

static sem_t go;
static int gave_up;

static void hold_stream(void *unused) {
  (void)unused;
  const struct timespec deadline = {.tv_sec = time(NULL) + 3};
  gave_up = sem_timedwait(&go, &deadline);
}

START_TEST(a_busy_stream_holds_up_neither_the_host_nor_another_stream) {
  const size_t bytes = begin_scratch_case(_i);
  ASSERT_SUCCESS(sem_init(&go, 0, 0));
  ASSERT_SUCCESS(cudaLaunchHostFunc(streams[0], hold_stream, NULL));
  void *pending = borrow_briefly(bytes, streams[0]);
  void *other = borrow_briefly(bytes, streams[1]);
  ASSERT_SUCCESS(cudaStreamSynchronize(streams[1]));
  sem_post(&go);
  ASSERT_SUCCESS(cudaStreamSynchronize(streams[0]));
  ck_assert_int_eq(gave_up, 0);
  ck_assert_ptr_ne(pending, other);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("scratch_streams");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, the_first_call_is_captured_in_an_ordinary_graph, 0, SCRATCH_CASES);
  tcase_add_loop_test(tests, another_threads_capture_is_not_spoiled, 0, SCRATCH_CASES);
  tcase_add_test(tests, a_graph_owns_its_scratch_for_as_long_as_it_lives);
  tcase_add_loop_test(tests, a_busy_stream_holds_up_neither_the_host_nor_another_stream, 0,
                      SCRATCH_CASES);
  return run_gpu_suite(suite_of("scratch_streams", tests));
}
