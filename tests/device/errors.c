/* Statuses and messages, and the arguments that are refused before any GPU is needed. */
#include <pthread.h>

#include "assertions.h"
#include "runtime/runtime.h"

START_TEST(every_status_has_a_name) {
  ck_assert_str_eq(cudacompat_status_name(CUDACOMPAT_OK), "CUDACOMPAT_OK");
  for (int status = 1; status <= CUDACOMPAT_ERROR_AMBIGUOUS_TAG; status++) {
    ck_assert_ptr_nonnull(strstr(cudacompat_status_name(status), "CUDACOMPAT_ERROR_"));
  }
  ck_assert_str_eq(cudacompat_status_name(1000), "unknown status");
}
END_TEST

static void *fail_elsewhere(void *began_empty) {
  *(bool *)began_empty = !*cudacompat_last_error();
  cc_fail(CUDACOMPAT_ERROR_RUNTIME, "theirs");
  return NULL;
}

START_TEST(each_thread_has_its_own_message) {
  cc_fail(CUDACOMPAT_ERROR_RUNTIME, "ours");
  pthread_t thread;
  bool began_empty = false;
  ASSERT_SUCCESS(pthread_create(&thread, NULL, fail_elsewhere, &began_empty));
  ASSERT_SUCCESS(pthread_join(thread, NULL));
  ck_assert(began_empty);
  ASSERT_FAILS(cc_fail(CUDACOMPAT_ERROR_RUNTIME, "still %s", cudacompat_last_error()), RUNTIME,
               "still ours");
}
END_TEST

START_TEST(runtime_errors_name_their_cause) {
  ASSERT_FAILS(cc_check(GPU(ErrorMemoryAllocation), "step"), OUT_OF_MEMORY, "step: out of memory");
  ASSERT_FAILS(cc_check(GPU(ErrorInvalidDeviceFunction), "step"), NO_KERNEL, "--with-gpu=");
  ASSERT_FAILS(cc_check(GPU(ErrorNotSupported), "step"), UNSUPPORTED, "does not support");
  ASSERT_FAILS(cc_check(GPU(ErrorLaunchFailure), "step"), RUNTIME,
               GPU(GetErrorString)(GPU(ErrorLaunchFailure)));
}
END_TEST

START_TEST(start_up_agrees_with_the_runtime) {
  int count = -1;
  const cudacompat_status status = cudacompat_device_count(&count);
  ck_assert_int_eq(cudacompat_init(), status);
  ck_assert_int_eq(status == CUDACOMPAT_OK, why_no_gpu() == NULL);
  if (status != CUDACOMPAT_OK) {
    ck_assert_int_eq(count, 0);
    void *memory = NULL;
    ck_assert_int_eq(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 1, &memory), status);
    ck_assert_int_eq(cudacompat_mem_advise(&count, 1, CUDACOMPAT_ADVISE_RESET, 0), status);
    ck_assert_int_ne(status, CUDACOMPAT_ERROR_RUNTIME);
  }
  ASSERT_OK(cudacompat_shutdown());
}
END_TEST

START_TEST(refuses_bad_arguments) {
  char bytes[8] = "";
  void *memory = bytes;
  size_t size = 0;
  const cudacompat_allocator empty = {0};
  ASSERT_FAILS(cudacompat_device_count(NULL), INVALID_ARGUMENT, "count is NULL");
  ASSERT_FAILS(cudacompat_get_device(NULL), INVALID_ARGUMENT, "device is NULL");
  ASSERT_FAILS(cudacompat_get_device_info(0, NULL), INVALID_ARGUMENT, "info is NULL");
  ASSERT_FAILS(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 1, NULL), INVALID_ARGUMENT, "memory");
  ASSERT_FAILS(cudacompat_malloc(3, 1, &memory), INVALID_ARGUMENT, "kind is 3");
  ck_assert_ptr_eq(memory, bytes);
  ASSERT_FAILS(cudacompat_bytes_in_use(-1, &size), INVALID_ARGUMENT, "kind is -1");
  ASSERT_FAILS(cudacompat_free(bytes), INVALID_ARGUMENT, "not from cudacompat_malloc");
  ASSERT_FAILS(cudacompat_copy(NULL, bytes, 1, NULL), INVALID_ARGUMENT, "to is NULL");
  ASSERT_FAILS(cudacompat_copy(bytes, NULL, 1, NULL), INVALID_ARGUMENT, "from is NULL");
  ASSERT_FAILS(cudacompat_copy(bytes, bytes + 3, 4, NULL), INVALID_ARGUMENT, "overlap");
  ASSERT_FAILS(cudacompat_copy(bytes + 3, bytes, 4, NULL), INVALID_ARGUMENT, "overlap");
  ASSERT_FAILS(cudacompat_fill(NULL, 0, 1, NULL), INVALID_ARGUMENT, "memory is NULL");
  ASSERT_FAILS(cudacompat_stream_create(NULL), INVALID_ARGUMENT, "stream is NULL");
  ASSERT_FAILS(cudacompat_set_allocator(&empty), INVALID_ARGUMENT, "allocate is NULL");
  ASSERT_FAILS(cudacompat_mem_advise(NULL, 1, 0, 0), INVALID_ARGUMENT, "memory is NULL");
  ASSERT_FAILS(cudacompat_mem_advise(bytes, 1, 13, 0), INVALID_ARGUMENT, "advice is 13");
  ASSERT_FAILS(cudacompat_mem_prefetch(bytes, 0, 0, NULL), BAD_RANGE, "empty");
  ASSERT_FAILS(cudacompat_mem_get_advice(bytes, 1, NULL), INVALID_ARGUMENT, "info is NULL");
}
END_TEST

START_TEST(nothing_to_do_succeeds) {
  void *memory = &memory;
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_MANAGED, 0, &memory));
  ck_assert_ptr_null(memory);
  ASSERT_OK(cudacompat_copy(NULL, NULL, 0, NULL));
  ASSERT_OK(cudacompat_fill(NULL, 0, 0, NULL));
  ASSERT_OK(cudacompat_free(NULL));
  ASSERT_OK(cudacompat_stream_destroy(NULL));
  ASSERT_OK(cudacompat_shutdown());
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("errors");
  tcase_add_test(tests, every_status_has_a_name);
  tcase_add_test(tests, each_thread_has_its_own_message);
  tcase_add_test(tests, runtime_errors_name_their_cause);
  tcase_add_test(tests, start_up_agrees_with_the_runtime);
  tcase_add_test(tests, refuses_bad_arguments);
  tcase_add_test(tests, nothing_to_do_succeeds);
  return run_suite(suite_of("errors", tests));
}
