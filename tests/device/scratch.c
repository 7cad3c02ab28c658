/* Scratch: never shared, reused, bounded, and right across threads, shutdown and reset. */
#include <pthread.h>
#include <stdint.h>

#include "borrowing.h"

enum { THREADS = 4, ROUNDS = 200 };

START_TEST(two_borrowers_never_share) {
  const size_t bytes = begin_scratch_case(_i);
  const loan first = borrow(bytes, NULL), second = borrow(bytes, NULL);
  const uintptr_t a = (uintptr_t)first.scratch.memory, b = (uintptr_t)second.scratch.memory;
  ck_assert(a + bytes <= b || b + bytes <= a);
  ck_assert_uint_eq((a | b) % 256, 0);
  repay(&second);
  repay(&first);
}
END_TEST

START_TEST(blocks_are_reused_until_shutdown_frees_them) {
  const size_t bytes = begin_scratch_case(_i);
  void *first = borrow_briefly(bytes, NULL);
  const unsigned long long id = cc_gpu_allocation_id(first);
  ck_assert_uint_ne(id, 0);
  ck_assert_uint_eq(cc_gpu_allocation_id(borrow_briefly(bytes, NULL)), id);
  ASSERT_OK(cudacompat_shutdown());
  ck_assert_uint_eq(cc_gpu_allocation_id(first), 0);
}
END_TEST

START_TEST(idle_blocks_are_bounded) {
  enum { BYTES = 4 << 20, LOANS = 3 * CC_SPARE_BYTES / BYTES };
  begin_scratch_case(0);
  loan loans[LOANS];
  unsigned long long ids[LOANS];
  for (int i = 0; i < LOANS; i++) {
    loans[i] = borrow(BYTES, NULL);
    ids[i] = cc_gpu_allocation_id(loans[i].scratch.memory);
  }
  for (int i = 0; i < LOANS; i++) repay(&loans[i]);
  ASSERT_OK(cudacompat_stream_synchronize(NULL));
  borrow_briefly(1, NULL);
  ASSERT_OK(cudacompat_stream_synchronize(NULL));
  int kept = 0;
  for (int i = 0; i < LOANS; i++) kept += cc_gpu_allocation_id(loans[i].scratch.memory) == ids[i];
  ck_assert_int_eq(kept, CC_SPARE_BYTES / BYTES);
}
END_TEST

START_TEST(too_much_is_refused_cleanly) {
  ASSERT_FAILS(pass_through_scratch((size_t)1 << 44, 0, NULL, NULL), OUT_OF_MEMORY, "scratch");
  ASSERT_SUCCESS(GPU(PeekAtLastError)());
  ASSERT_OK(cudacompat_shutdown());
}
END_TEST

typedef struct worker {
  pthread_t thread;
  size_t bytes;
  cudacompat_stream stream;
  unsigned char *results;
  unsigned char value;
  cudacompat_status status;
} worker;

static void *work(void *argument) {
  worker *w = argument;
  for (int round = 0; round < ROUNDS && w->status == CUDACOMPAT_OK; round++) {
    w->status = pass_through_scratch(w->bytes, w->value, w->results + round, w->stream);
    if (w->status == CUDACOMPAT_OK && round % 64 == w->value) w->status = cudacompat_init();
    if (w->status == CUDACOMPAT_OK && round % 64 == w->value) w->status = cudacompat_shutdown();
  }
  return NULL;
}

/* Two threads to a stream, and each of them shuts the library down now and then. */
START_TEST(threads_keep_their_own_results) {
  const size_t bytes = begin_scratch_case(_i);
  cudacompat_stream streams[2] = {NULL, NULL};
  ASSERT_OK(cudacompat_stream_create(&streams[0]));
  ASSERT_OK(cudacompat_stream_create(&streams[1]));
  worker workers[THREADS];
  for (int i = 0; i < THREADS; i++) {
    workers[i] =
        (worker){.bytes = bytes, .stream = streams[i % 2], .value = (unsigned char)(i + 1)};
    ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, ROUNDS, (void **)&workers[i].results));
  }
  for (worker *w = workers; w < workers + THREADS; w++) {
    ASSERT_SUCCESS(pthread_create(&w->thread, NULL, work, w));
  }
  for (worker *w = workers; w < workers + THREADS; w++) pthread_join(w->thread, NULL);
  for (worker *w = workers; w < workers + THREADS; w++) {
    unsigned char found[ROUNDS], expected[ROUNDS];
    memset(expected, w->value, ROUNDS);
    ck_assert_int_eq(w->status, CUDACOMPAT_OK);
    ASSERT_OK(cudacompat_copy(found, w->results, ROUNDS, w->stream));
    ck_assert_mem_eq(found, expected, ROUNDS);
    ASSERT_OK(cudacompat_free(w->results));
  }
  ASSERT_OK(cudacompat_stream_destroy(streams[0]));
  ASSERT_OK(cudacompat_stream_destroy(streams[1]));
}
END_TEST

START_TEST(any_number_of_streams_is_served) {
  const size_t bytes = begin_scratch_case(_i);
  for (int i = 1; i <= 2 * CC_BOUND_BLOCKS; i++) {
    cudacompat_stream stream = NULL;
    unsigned char result = 0;
    ASSERT_OK(cudacompat_stream_create(&stream));
    ASSERT_OK(pass_through_scratch(bytes, (unsigned char)i, &result, stream));
    ASSERT_OK(cudacompat_stream_synchronize(stream));
    ASSERT_OK(cudacompat_stream_destroy(stream));
    ck_assert_int_eq(result, i);
  }
}
END_TEST

/* After the reset the user's next allocations are likely to get the addresses that scratch had. */
START_TEST(a_device_reset_is_survived) {
  begin_scratch_case(0);
  const size_t sizes[] = {1000, LARGE_SCRATCH};
  unsigned char result = 0;
  for (int i = 0; i < 2; i++) ASSERT_OK(pass_through_scratch(sizes[i], 1, &result, NULL));
  ASSERT_OK(cudacompat_stream_synchronize(NULL));
  ASSERT_SUCCESS(GPU(DeviceReset)());

  static unsigned char zeros[1 << 20], found[sizeof zeros];
  void *users = NULL;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, sizeof zeros, &users));
  ASSERT_OK(cudacompat_fill(users, 0, sizeof zeros, NULL));
  for (int i = 0; i < 2; i++) {
    ASSERT_OK(pass_through_scratch(sizes[i], (unsigned char)(2 + i), &result, NULL));
    ASSERT_OK(cudacompat_stream_synchronize(NULL));
    ck_assert_int_eq(result, 2 + i);
  }
  ASSERT_OK(cudacompat_shutdown());
  ASSERT_OK(cudacompat_copy(found, users, sizeof found, NULL));
  ck_assert_int_eq(memcmp(found, zeros, sizeof found), 0);
  ASSERT_OK(cudacompat_free(users));
  ASSERT_SUCCESS(GPU(PeekAtLastError)());
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("scratch");
  tcase_add_loop_test(tests, two_borrowers_never_share, 0, SCRATCH_CASES);
  tcase_add_loop_test(tests, blocks_are_reused_until_shutdown_frees_them, 0, SCRATCH_CASES);
  tcase_add_test(tests, idle_blocks_are_bounded);
  tcase_add_test(tests, too_much_is_refused_cleanly);
  tcase_add_loop_test(tests, threads_keep_their_own_results, 0, SCRATCH_CASES);
  tcase_add_loop_test(tests, any_number_of_streams_is_served, 0, SCRATCH_CASES);
  tcase_add_test(tests, a_device_reset_is_survived);
  return run_gpu_suite(suite_of("scratch", tests));
}
