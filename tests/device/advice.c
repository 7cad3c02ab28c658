/* Each advice is set, and read back from the driver. */
#include <stdint.h>

#include "assertions.h"
#include "runtime/runtime.h"

enum { BYTES = 1 << 17 };

static char *managed;

static void allocate(void) {
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_MANAGED, BYTES, (void **)&managed));
}

static void release(void) {
  ASSERT_SUCCESS(GPU(PeekAtLastError)());
  ASSERT_OK(cudacompat_free(managed));
}

#define NOWHERE CUDACOMPAT_NOWHERE

static const cudacompat_advice_info none = {.preferred_location = NOWHERE};

static cudacompat_advice_info assert_advice(cudacompat_advice_info expected) {
  cudacompat_advice_info found;
  ASSERT_OK(cudacompat_mem_get_advice(managed, BYTES, &found));
  ck_assert_int_eq(found.read_mostly, expected.read_mostly);
  ck_assert_int_eq(found.preferred_location, expected.preferred_location);
  ck_assert_uint_eq(found.accessed_by_devices, expected.accessed_by_devices);
  ck_assert_int_eq(found.accessed_by_host, expected.accessed_by_host);
  ck_assert_int_eq(found.coarse_grain, expected.coarse_grain);
  return found;
}

#define PAIR(name) CUDACOMPAT_ADVISE_SET_##name, CUDACOMPAT_ADVISE_UNSET_##name

static const struct {
  cudacompat_advice set, unset;
  cudacompat_advice_info effect;
} pairs[] = {
    {PAIR(READ_MOSTLY), {.preferred_location = NOWHERE, .read_mostly = 1}},
    {PAIR(PREFERRED_DEVICE), {.preferred_location = 0}},
    {PAIR(PREFERRED_HOST), {.preferred_location = CUDACOMPAT_HOST}},
    {PAIR(ACCESSED_BY_DEVICE), {.preferred_location = NOWHERE, .accessed_by_devices = 1}},
    {PAIR(ACCESSED_BY_HOST), {.preferred_location = NOWHERE, .accessed_by_host = !CC_BACKEND_HIP}},
#if CC_BACKEND_HIP
    {PAIR(COARSE_GRAIN), {.preferred_location = NOWHERE, .coarse_grain = 1}},
#endif
};

START_TEST(each_value_is_read_back) {
  assert_advice(none);
  ASSERT_OK(cudacompat_mem_advise(managed, BYTES, pairs[_i].set, 0));
  assert_advice(pairs[_i].effect);
  ASSERT_OK(cudacompat_mem_advise(managed, BYTES, pairs[_i].unset, 0));
  assert_advice(none);
}
END_TEST

START_TEST(a_reset_clears_everything) {
  for (int i = 0; i < COUNT_OF(pairs); i++) {
    ASSERT_OK(cudacompat_mem_advise(managed, BYTES, pairs[i].set, 0));
  }
  assert_advice((cudacompat_advice_info){.read_mostly = 1,
                                         .preferred_location = CUDACOMPAT_HOST,
                                         .accessed_by_devices = 1,
                                         .accessed_by_host = !CC_BACKEND_HIP,
                                         .coarse_grain = CC_BACKEND_HIP});
  ASSERT_OK(cudacompat_mem_advise(managed, BYTES, CUDACOMPAT_ADVISE_RESET, 99));
  assert_advice(none);
}
END_TEST

START_TEST(the_hosts_advice_is_not_a_devices) {
  ASSERT_OK(cudacompat_mem_advise(managed, BYTES, CUDACOMPAT_ADVISE_SET_ACCESSED_BY_DEVICE, 0));
  ASSERT_OK(cudacompat_mem_advise(managed, BYTES, CUDACOMPAT_ADVISE_UNSET_ACCESSED_BY_HOST, 0));
  assert_advice((cudacompat_advice_info){.preferred_location = NOWHERE, .accessed_by_devices = 1});
}
END_TEST

START_TEST(a_prefetch_is_read_back_and_keeps_the_data) {
  memset(managed, 5, BYTES);
  ck_assert_int_eq(assert_advice(none).last_prefetch_location, NOWHERE);
  for (int location = 0; location >= CUDACOMPAT_HOST; location--) {
    ASSERT_OK(cudacompat_mem_prefetch(managed, BYTES, location, NULL));
    ASSERT_OK(cudacompat_stream_synchronize(NULL));
    ck_assert_int_eq(assert_advice(none).last_prefetch_location, location);
  }
  ck_assert_int_eq(managed[BYTES - 1], 5);
}
END_TEST

START_TEST(other_memory_is_refused) {
  const cudacompat_advice advice = CUDACOMPAT_ADVISE_SET_READ_MOSTLY;
  static char ordinary[64];
  void *others[] = {NULL, NULL, ordinary};
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_DEVICE, 64, &others[0]));
  ASSERT_OK(cudacompat_malloc(CUDACOMPAT_MEMORY_PINNED, 64, &others[1]));
  for (int i = 0; i < COUNT_OF(others); i++) {
    cudacompat_advice_info info;
    ASSERT_FAILS(cudacompat_mem_advise(others[i], 64, advice, 0), NOT_MANAGED, "not managed");
    ASSERT_FAILS(cudacompat_mem_prefetch(others[i], 64, 0, NULL), NOT_MANAGED, "not managed");
    ASSERT_FAILS(cudacompat_mem_get_advice(others[i], 64, &info), NOT_MANAGED, "not managed");
  }
  ASSERT_OK(cudacompat_free(others[0]));
  ASSERT_OK(cudacompat_free(others[1]));
}
END_TEST

START_TEST(a_bad_range_or_device_changes_nothing) {
  const cudacompat_advice advice = CUDACOMPAT_ADVISE_SET_PREFERRED_DEVICE;
  ASSERT_FAILS(cudacompat_mem_advise(managed, BYTES + 1, advice, 0), BAD_RANGE, "after 131072");
  ASSERT_FAILS(cudacompat_mem_advise(managed + 1, BYTES, advice, 0), BAD_RANGE, "after 131071");
  ASSERT_FAILS(cudacompat_mem_prefetch(managed, SIZE_MAX, 0, NULL), BAD_RANGE, "ends");
  ASSERT_FAILS(cudacompat_mem_advise(managed, BYTES, advice, 99), INVALID_DEVICE, "99");
  ASSERT_FAILS(cudacompat_mem_advise(managed, BYTES, advice, -1), INVALID_DEVICE, "-1");
  ASSERT_FAILS(cudacompat_mem_prefetch(managed, BYTES, NOWHERE, NULL), INVALID_DEVICE, "-2");
#if !CC_BACKEND_HIP
  ASSERT_FAILS(cudacompat_mem_advise(managed, BYTES, CUDACOMPAT_ADVISE_SET_COARSE_GRAIN, 0),
               UNSUPPORTED, "HIP");
#endif
  assert_advice(none);
  ASSERT_OK(cudacompat_mem_advise(managed + BYTES - 1, 1, advice, 0));
}
END_TEST

/* The linker sends attribute queries here, so that any GPU can stand for one that lacks this. */
static bool hide_concurrent_access;

#define JOIN(prefix, name) prefix##name
#define LINKER_NAME(prefix, name) JOIN(prefix, name)
#define REAL_QUERY LINKER_NAME(__real_, GPU(DeviceGetAttribute))
#define WRAPPED_QUERY LINKER_NAME(__wrap_, GPU(DeviceGetAttribute))
cc_gpu_error REAL_QUERY(int *value, int attribute, int device);
cc_gpu_error WRAPPED_QUERY(int *value, int attribute, int device);

cc_gpu_error WRAPPED_QUERY(int *value, int attribute, int device) {
  const cc_gpu_error error = REAL_QUERY(value, attribute, device);
  if (hide_concurrent_access && attribute == GPU_ATTRIBUTE(ConcurrentManagedAccess)) *value = 0;
  return error;
}

START_TEST(a_device_without_concurrent_access_is_refused) {
  hide_concurrent_access = true;
  ASSERT_FAILS(cudacompat_mem_advise(managed, BYTES, CUDACOMPAT_ADVISE_SET_PREFERRED_DEVICE, 0),
               UNSUPPORTED, "concurrent managed access");
  ASSERT_FAILS(cudacompat_mem_prefetch(managed, BYTES, CUDACOMPAT_HOST, NULL), UNSUPPORTED,
               "concurrent managed access");
  hide_concurrent_access = false;
}
END_TEST

int main(void) {
  cudacompat_device_info info = {0};
  (void)cudacompat_get_device_info(0, &info);
  TCase *tests = tcase_create("advice");
  tcase_add_checked_fixture(tests, allocate, release);
  tcase_add_test(tests, other_memory_is_refused);
  if (info.concurrent_managed_access) {
    tcase_add_loop_test(tests, each_value_is_read_back, 0, COUNT_OF(pairs));
    tcase_add_test(tests, a_reset_clears_everything);
    tcase_add_test(tests, the_hosts_advice_is_not_a_devices);
    tcase_add_test(tests, a_prefetch_is_read_back_and_keeps_the_data);
    tcase_add_test(tests, a_bad_range_or_device_changes_nothing);
  }
  tcase_add_test(tests, a_device_without_concurrent_access_is_refused);
  return run_gpu_suite(suite_of("advice", tests));
}
