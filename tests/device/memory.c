/* Allocation, copies and fills, a registered allocator, and start-up. */
#include <stdint.h>

#include "borrowing.h"
#include "gpu.h"

enum { BYTES = 1000 };

static size_t in_use(cudacompat_memory_kind kind) {
  size_t bytes = 1;
  ASSERT_OK(cudacompat_bytes_in_use(kind, &bytes));
  return bytes;
}

START_TEST(each_kind_is_filled_copied_and_counted) {
  const cudacompat_memory_kind kind = _i;
  cudacompat_stream stream = NULL;
  void *first = NULL, *second = NULL;
  ASSERT_OK(cudacompat_stream_create(&stream));
  ASSERT_OK(cudacompat_malloc(kind, BYTES, &first));
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, BYTES, &second));
  ck_assert_uint_eq((uintptr_t)first % 256, 0);
  ck_assert_uint_eq(in_use(kind), kind == CUDACOMPAT_MEMORY_DEVICE ? 2 * BYTES : BYTES);

  unsigned char expected[BYTES], found[BYTES] = {0};
  for (int i = 0; i < BYTES; i++) expected[i] = (unsigned char)(i * 7);
  ASSERT_OK(cudacompat_copy(first, expected, BYTES, stream));
  ASSERT_OK(cudacompat_fill((char *)first + 3, 0xab, 5, stream));
  memset(expected + 3, 0xab, 5);
  ASSERT_OK(cudacompat_copy_async(second, first, BYTES, stream));
  ASSERT_OK(cudacompat_copy(found, second, BYTES, stream));
  ck_assert_mem_eq(found, expected, BYTES);
  if (kind != CUDACOMPAT_MEMORY_DEVICE) ck_assert_mem_eq(first, expected, BYTES);

  ASSERT_OK(cudacompat_free(first));
  ASSERT_FAILS(cudacompat_free(first), INVALID_ARGUMENT, "already freed");
  ASSERT_OK(cudacompat_free(second));
  ck_assert_uint_eq(in_use(kind), 0);
  ASSERT_OK(cudacompat_stream_destroy(stream));
}
END_TEST

START_TEST(failure_leaves_no_error_behind) {
  void *memory = NULL;
  ASSERT_FAILS(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, (size_t)1 << 50, &memory), OUT_OF_MEMORY,
               "1125899906842624 bytes");
  ASSERT_FAILS(cudacompat_malloc(CUDACOMPAT_MEMORY_PINNED, SIZE_MAX, &memory), OUT_OF_MEMORY,
               "out of memory");
  ck_assert_ptr_null(memory);
  ck_assert_uint_eq(in_use(CUDACOMPAT_MEMORY_DEVICE), 0);
  ASSERT_SUCCESS(GPU(PeekAtLastError)());
}
END_TEST

static void borrow_scratch(cudacompat_stream stream) { borrow_briefly(BYTES, stream); }

START_TEST(the_users_error_stays_theirs) {
  const cc_gpu_error theirs = GPU(SetDevice)(-5);
  ck_assert_int_ne(theirs, GPU(Success));
  void *memory = NULL;
  ASSERT_OK(cudacompat_init());
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, BYTES, &memory));
  borrow_scratch(NULL);
  ASSERT_OK(cudacompat_free(memory));
  ASSERT_OK(cudacompat_shutdown());
  const cc_gpu_error last = GPU(GetLastError)();
  ck_assert_int_eq(last, keeps_last_error() ? theirs : GPU(Success));
}
END_TEST

/* An allocator that always hands out the one address. */
typedef struct arena {
  char *memory;
  int allocations;
  size_t outstanding;
  cudacompat_stream last_stream;
} arena;

static void *arena_allocate(void *context, int device, size_t bytes, cudacompat_stream stream) {
  arena *a = context;
  ck_assert_int_eq(device, 0);
  a->allocations++;
  a->outstanding += a->memory ? bytes : 0;
  a->last_stream = stream;
  return a->memory;
}

static void arena_release(void *context, int device, void *memory, size_t bytes,
                          cudacompat_stream stream) {
  arena *a = context;
  ck_assert_int_eq(device, 0);
  ck_assert_ptr_eq(memory, a->memory);
  ck_assert_ptr_eq(stream, a->last_stream);
  a->outstanding -= bytes;
}

static arena registered;

static void register_arena(void) {
  registered = (arena){0};
  ASSERT_SUCCESS(GPU(Malloc)((void **)&registered.memory, BYTES));
  const cudacompat_allocator allocator = {arena_allocate, arena_release, &registered};
  ASSERT_OK(cudacompat_set_allocator(&allocator));
}

static void unregister_arena(void) {
  ASSERT_OK(cudacompat_set_allocator(NULL));
  ck_assert_uint_eq(registered.outstanding, 0);
  ASSERT_SUCCESS(GPU(Free)(registered.memory));
}

START_TEST(an_allocator_serves_device_memory_and_scratch) {
  cudacompat_stream stream = NULL;
  void *memory = NULL, *pinned = NULL;
  ASSERT_OK(cudacompat_stream_create(&stream));
  borrow_scratch(stream);
  ck_assert_ptr_eq(registered.last_stream, stream);
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_PINNED, BYTES, &pinned));
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, BYTES, &memory));
  ck_assert_ptr_eq(memory, registered.memory);
  ck_assert_int_eq(registered.allocations, 2);

  /* The memory goes back to where it came from. */
  ASSERT_OK(cudacompat_set_allocator(NULL));
  ASSERT_OK(cudacompat_free(memory));
  ASSERT_OK(cudacompat_free(pinned));
  ASSERT_OK(cudacompat_stream_destroy(stream));
}
END_TEST

START_TEST(a_bad_allocator_is_reported) {
  char *good = registered.memory;
  void *memory = NULL;
  registered.memory = NULL;
  ASSERT_FAILS(pass_through_scratch(8, 0, NULL, NULL), OUT_OF_MEMORY, "registered allocator");
  registered.memory = good + 16;
  ASSERT_FAILS(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 8, &memory), INVALID_ARGUMENT,
               "aligned");
  registered.memory = good;
}
END_TEST

START_TEST(only_the_last_shutdown_lets_go) {
  ASSERT_OK(cudacompat_init());
  ASSERT_OK(cudacompat_init());
  ASSERT_OK(cudacompat_shutdown());
  borrow_scratch(NULL);
  ck_assert_int_eq(registered.allocations, 1);
  ASSERT_OK(cudacompat_shutdown());
  borrow_scratch(NULL);
  ck_assert_int_eq(registered.allocations, 1);

  /* The user's context is intact. */
  char byte = 0;
  ASSERT_OK(cudacompat_fill(registered.memory, 9, 1, NULL));
  ASSERT_OK(cudacompat_shutdown());
  ASSERT_OK(cudacompat_copy(&byte, registered.memory, 1, NULL));
  ck_assert_int_eq(byte, 9);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("memory");
  tcase_add_loop_test(tests, each_kind_is_filled_copied_and_counted, 0,
                      CUDACOMPAT_MEMORY_PINNED + 1);
  tcase_add_test(tests, failure_leaves_no_error_behind);
  tcase_add_test(tests, the_users_error_stays_theirs);
  Suite *suite = suite_of("memory", tests);

  tests = tcase_create("allocator");
  tcase_add_checked_fixture(tests, register_arena, unregister_arena);
  tcase_add_test(tests, an_allocator_serves_device_memory_and_scratch);
  tcase_add_test(tests, a_bad_allocator_is_reported);
  tcase_add_test(tests, only_the_last_shutdown_lets_go);
  suite_add_tcase(suite, tests);
  return run_gpu_suite(suite);
}
