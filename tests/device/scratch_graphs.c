/* Which calls of one graph share their scratch: those that follow one another, and no others. */
#include "borrowing.h"

enum { BYTES = 1 << 20 };

static cc_gpu_stream stream;
static void *other_memory;

static void begin_capture(void) {
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 1, &other_memory));
  ASSERT_SUCCESS(GPU(StreamCreate)(&stream));
  ASSERT_SUCCESS(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
}

static void end_capture(void) {
  GPU(Graph_t) graph = NULL;
  ASSERT_SUCCESS(GPU(StreamEndCapture)(stream, &graph));
  ASSERT_SUCCESS(GPU(GraphDestroy)(graph));
  ASSERT_SUCCESS(GPU(StreamDestroy)(stream));
  ASSERT_OK(cudacompat_free(other_memory));
}

static cc_gpu_node last_node(void) {
  cc_gpu_node nodes[CC_MAX_DEPENDENCIES];
  ck_assert_uint_eq(cc_gpu_nodes_before_next(stream, nodes), 1);
  return nodes[0];
}

static cc_gpu_node capture_other_work(void) {
  ASSERT_OK(cudacompat_fill(other_memory, 0, 1, stream));
  return last_node();
}

static void continue_after(cc_gpu_node *nodes, size_t count) {
  const unsigned set = GPU(StreamSetCaptureDependencies);
#if !CC_BACKEND_HIP && CUDART_VERSION >= 13000
  ASSERT_SUCCESS(cudaStreamUpdateCaptureDependencies(stream, nodes, NULL, count, set));
#else
  ASSERT_SUCCESS(GPU(StreamUpdateCaptureDependencies)(stream, nodes, count, set));
#endif
}

START_TEST(a_chain_of_calls_shares_one_block) {
  void *first = borrow_briefly(BYTES, stream);
  for (int i = 0; i < 2000; i++) {
    for (int between = i == 7 ? 3000 : i % 3; between > 0; between--) capture_other_work();
    ck_assert_ptr_eq(borrow_briefly(BYTES >> i % 12, stream), first);
  }
}
END_TEST

START_TEST(a_larger_call_gets_a_larger_block) {
  void *small = borrow_briefly(100, stream), *large = borrow_briefly(BYTES, stream);
  ck_assert_ptr_ne(small, large);
  ck_assert_ptr_eq(borrow_briefly(100, stream), large);
}
END_TEST

/* One stream captures both branches, so the stream does not show that they may run together. */
START_TEST(branches_share_only_across_their_joins) {
  void *before[2] = {NULL, NULL};
  for (int layer = 0; layer < 50; layer++) {
    cc_gpu_node fork = capture_other_work(), ends[2];
    void *used[2];
    for (int branch = 0; branch < 2; branch++) {
      continue_after(&fork, 1);
      used[branch] = borrow_briefly(BYTES, stream);
      ends[branch] = capture_other_work();
      ck_assert(layer == 0 || used[branch] == before[0] || used[branch] == before[1]);
    }
    ck_assert_ptr_ne(used[0], used[1]);
    memcpy(before, used, sizeof used);
    continue_after(ends, 2);
  }
}
END_TEST

START_TEST(two_graphs_never_share) {
  void *ours = borrow_briefly(BYTES, stream);
  GPU(Graph_t) graph = NULL;
  ASSERT_SUCCESS(GPU(StreamEndCapture)(stream, &graph));
  ASSERT_SUCCESS(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeGlobal)));
  ck_assert_ptr_ne(borrow_briefly(BYTES, stream), ours);
  ASSERT_SUCCESS(GPU(GraphDestroy)(graph));
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("scratch_graphs");
  tcase_add_checked_fixture(tests, begin_capture, end_capture);
  tcase_add_test(tests, a_chain_of_calls_shares_one_block);
  tcase_add_test(tests, a_larger_call_gets_a_larger_block);
  tcase_add_test(tests, branches_share_only_across_their_joins);
  tcase_add_test(tests, two_graphs_never_share);
  return run_gpu_suite(suite_of("scratch_graphs", tests));
}
