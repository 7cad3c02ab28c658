/* Device selection and description, against the runtime and the tag table. */
#include <stdio.h>

#include "../../kernels/abi/arguments.h"
#include "../../kernels/abi/probe.h"
#include "assertions.h"
#include "gpu.h"
#include "runtime/runtime.h"

static cudacompat_device_info describe_current(void) {
  int device = -1;
  cudacompat_device_info info;
  ASSERT_OK(cudacompat_get_device(&device));
  ASSERT_OK(cudacompat_get_device_info(device, &info));
  return info;
}

START_TEST(selects_each_device_and_no_other) {
  int count = 0, current = -1;
  cudacompat_device_info info = {.name = "untouched"};
  ASSERT_OK(cudacompat_device_count(&count));
  ASSERT_FAILS(cudacompat_set_device(count), INVALID_DEVICE, "there is no device");
  ASSERT_FAILS(cudacompat_get_device_info(-1, &info), INVALID_DEVICE, "no device -1");
  ck_assert_str_eq(info.name, "untouched");
  ASSERT_SUCCESS(GPU(PeekAtLastError)());
  for (int device = count - 1; device >= 0; device--) {
    ASSERT_OK(cudacompat_set_device(device));
    ASSERT_OK(cudacompat_get_device_info(0, &info));
    ASSERT_SUCCESS(GPU(GetDevice)(&current));
    ck_assert_int_eq(current, device);
  }
}
END_TEST

static int attribute(int which) {
  int value = -1;
  ASSERT_SUCCESS(GPU(DeviceGetAttribute)(&value, which, 0));
  return value;
}

START_TEST(describes_the_device) {
  const cudacompat_device_info info = describe_current();
  ck_assert_int_eq(info.warp_size, attribute(GPU_ATTRIBUTE(WarpSize)));
  ck_assert_int_eq(info.l2_cache, attribute(GPU_ATTRIBUTE(L2CacheSize)));
  ck_assert_int_eq(info.max_threads_per_multiprocessor,
                   attribute(GPU_ATTRIBUTE(MaxThreadsPerMultiProcessor)));
  ck_assert_int_eq(info.managed_memory, attribute(GPU_ATTRIBUTE(ManagedMemory)));
  ck_assert_int_gt(info.multiprocessors, 0);
  ck_assert_int_gt(info.clock_khz, 100000);
  ck_assert_int_gt(info.free_memory, 0);
  ck_assert_int_le(info.free_memory, info.total_memory);
  ck_assert_int_gt(info.peak_bandwidth, 1000000000);
  ck_assert_int_lt(info.peak_bandwidth, 100000000000000);

  char bus[8];
  snprintf(bus, sizeof bus, ":%02x:", attribute(GPU_ATTRIBUTE(PciBusId)));
  ck_assert_ptr_nonnull(strstr(info.pci_id, bus));
  ck_assert_mem_eq(info.uuid, "GPU-", 4);
  ck_assert_uint_eq(strspn(info.uuid + 4, "0123456789abcdef-"), strlen(info.uuid + 4));

  const cudacompat_build_info *build = cudacompat_get_build_info();
  ck_assert_int_eq(build->version, CUDACOMPAT_VERSION);
  ck_assert_int_eq(info.cub_version, build->cub_version);
  const int major = CUDACOMPAT_VERSION_DECODE_MAJOR(build->toolkit_version);
  ck_assert_int_eq(CUDACOMPAT_VERSION_DECODE_MAJOR(info.runtime_version), major);
  ck_assert_int_ge(CUDACOMPAT_VERSION_DECODE_MAJOR(info.driver_version), major);
}
END_TEST

START_TEST(the_tag_agrees_with_the_device) {
  const cudacompat_device_info info = describe_current();
  cudacompat_tag tag;
  ASSERT_OK(cudacompat_tag_find(info.arch, &tag));
  const cudacompat_arch *arch = tag.arch;
  ck_assert_int_eq(arch->warp_size, info.warp_size);
  ck_assert_int_eq(arch->max_threads_per_block, info.max_threads_per_block);
  ck_assert_int_eq(arch->shared_per_block, info.shared_per_block);
  ck_assert_int_eq(arch->shared_per_block_optin, info.shared_per_block_optin);
  ck_assert_int_eq(arch->max_cluster > 1, info.clusters);
  if (arch->vendor == CUDACOMPAT_NVIDIA) {
    ck_assert_int_eq(arch->registers_per_block, info.registers_per_block);
    ck_assert_int_eq(arch->shared_per_multiprocessor, info.shared_per_multiprocessor);
    ASSERT_OK(cudacompat_tag_find(info.name, &tag));
    ck_assert_ptr_eq(tag.arch, arch);
  } else { /* some HIP releases report less than the hardware has, or no product's name */
    ck_assert_int_ge(arch->registers_per_block, info.registers_per_block);
  }

  const cc_limits limits = current_limits();
  ck_assert_int_eq(limits.multiprocessors, info.multiprocessors);
  ck_assert_int_eq(limits.shared_per_block, arch->shared_per_block_optin);
  ck_assert_int_le(limits.max_cluster, arch->max_cluster);
  if (limits.dependent_launch) ck_assert_int_gt(limits.max_cluster, 1);
}
END_TEST

START_TEST(a_missing_kernel_names_the_architecture) {
  char fix[64];
  snprintf(fix, sizeof fix, "--with-gpu=%s ", describe_current().arch);
  ASSERT_FAILS(cc_check(GPU(ErrorInvalidDeviceFunction), "launching"), NO_KERNEL, fix);
}
END_TEST

#if !CC_BACKEND_HIP
START_TEST(a_kernel_can_use_all_that_the_limits_promise) {
  const cc_limits limits = current_limits();
  ASSERT_SUCCESS(cudaDeviceReset()); /* forgets the opt-in that finding the limits made */
  const unsigned blocks = (unsigned)limits.max_cluster;
  const cc_gpu_launch launch = {
      .grid = {1, blocks},
      .block = {(unsigned)limits.max_threads, 1},
      .cluster = blocks,
      .shared_bytes = (unsigned)(limits.shared_per_block - CC_STATIC_SHARED)};
  const cc_gpu_error theirs = cudaSetDevice(-5);
  void *function = NULL;
  ASSERT_SUCCESS(cc_gpu_load_kernel(cc_probe_kernel(), &limits, &function));
  ASSERT_SUCCESS(cc_gpu_start(function, &launch, &function));
  ASSERT_SUCCESS(cudaDeviceSynchronize());
  ck_assert_int_eq(cudaGetLastError(), theirs);
}
END_TEST
#endif

int main(void) {
  TCase *tests = tcase_create("devices");
  tcase_add_test(tests, selects_each_device_and_no_other);
  tcase_add_test(tests, describes_the_device);
  tcase_add_test(tests, the_tag_agrees_with_the_device);
  tcase_add_test(tests, a_missing_kernel_names_the_architecture);
#if !CC_BACKEND_HIP
  tcase_add_test(tests, a_kernel_can_use_all_that_the_limits_promise);
#endif
  return run_gpu_suite(suite_of("devices", tests));
}
