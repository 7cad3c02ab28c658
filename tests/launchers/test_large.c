/* Tests that need a whole GPU: tensors past 2^32 elements (18 GB), and no memory left at all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "configs.h"
#include "elements.h"
#include "gpu.h"
#include "harness.h"
#include "inputs.h"
#include "launchers/launch.h"
#include "sample.h"
#include "trial.h"

#define ELEMENTS ((1LL << 32) + (1 << 24))
#define BYTES (ELEMENTS * sizeof(uint16_t))

static uint16_t *in, *out;

static void allocate_tensors(void) {
  in = device_memory(BYTES);
  out = device_memory(BYTES);
}

static void free_tensors(void) {
  MUST(cudacompat_free(in));
  MUST(cudacompat_free(out));
}

static cc_call call_on_tensors(const char *text) {
  problem p;
  ck_assert(problem_parse(text, &p));
  ck_assert(problem_bytes(&p, IN) <= BYTES && problem_bytes(&p, OUT) <= BYTES);
  return problem_call(&p, (void *[ROLE_COUNT]){[IN] = in, [DY] = in, [OUT] = out});
}

static void run(const cc_call *call, const cc_config *forced) {
  MUST(cudacompat_fill(out, 0x7b, BYTES, NULL));
  MUST(cc_run(call, forced));
}

/* Returns a bit for each traversal that it ran. */
static unsigned check_each_traversal(const char *text) {
  const cc_call call = call_on_tensors(text);
  const cc_limits limits = current_limits();
  cc_config configs[MAX_CONFIGS + 1] = {cc_choose_config(&call, &limits)};
  const int count = 1 + configs_of_each_kind(&call, &limits, configs + 1);
  unsigned ran = 0;
  for (int i = 0; i < count; i++) {
    if (ran & 1U << configs[i].traversal) continue;
    ran |= 1U << configs[i].traversal;
    run(&call, &configs[i]);
    verdict v;
    char config[128];
    config_describe(&configs[i], config, sizeof config);
    const bool right = check_sampled_rows(&call, call.shape.axis > 2000 ? 4 : 32, &v);
    ck_assert_msg(right, "'%s' under %s: %s", text, config, v.why);
  }
  return ran;
}

START_TEST(many_rows) {
  /* Clamped loads stop short of 2^31 elements, which the first four just do. */
  static const char *const problems[] = {"softmax f16 2097151x1024",
                                         "softmax f16 33554430x64 causal queries=63",
                                         "argmax f16 3x7x102261126",
                                         "log_softmax f16 306783378x7",
                                         "softmax f16 2097153x1024",
                                         "softmax f16 4194400x1024",
                                         "log_softmax f16 613566800x7",
                                         "argmax f16 87652400x49",
                                         "sum f16 4294967400x1",
                                         "softmax_backward f16 21801900x197",
                                         "log_softmax f16 33500x128257",
                                         "argmin f16 33500x128257",
                                         "log_softmax f16 1x65537x65544",
                                         "max f16 1x65537x65539",
                                         "softmax f16 3x21x68174100",
                                         "softmax f16 286331200x5x3",
                                         "logsumexp f16 43000x1000 in_pitch=100003",
                                         "softmax f16 43000x64 in_pitch=100008 out_pitch=100008"};
  fill_periodically(CUDACOMPAT_F16, in, ELEMENTS);
  unsigned ran = 0;
  for (int i = 0; i < COUNT_OF(problems); i++) ran |= check_each_traversal(problems[i]);
  for (cc_traversal t = 0; t < CC_TRAVERSAL_COUNT; t++) {
    ck_assert_msg(ran & 1U << t || cc_is_cooperative(t), "traversal %d never ran", t);
  }
}
END_TEST

static double f16_at(const uint16_t *element) {
  uint16_t bits = 0;
  MUST(cudacompat_copy(&bits, element, sizeof bits, NULL));
  return load_real(CUDACOMPAT_F16, &bits);
}

/* Zeros, but for a 40 in the last place of each row, which is past element 2^32 of the tensor. */
static void check_one_spike(const char *shape) {
  char text[64];
  snprintf(text, sizeof text, "argmax f16 %s", shape);
  cc_call call = call_on_tensors(text);
  const int64_t inner = call.shape.inner;
  const int64_t end = call.shape.axis * inner;
  uint16_t spike = 0;
  store_real(CUDACOMPAT_F16, &spike, 40);
  MUST(cudacompat_fill(in, 0, BYTES, NULL));
  for (int64_t i = 1; i <= inner; i++) MUST(cudacompat_copy(in + end - i, &spike, 2, NULL));

  int64_t index = 0;
  run(&call, NULL);
  MUST(cudacompat_copy(&index, (int64_t *)out + inner - 1, sizeof index, NULL));
  ck_assert_int_eq(index, call.shape.axis - 1);

  call.operation = CC_SUM;
  run(&call, NULL);
  ck_assert_double_eq(f16_at(out + inner - 1), 40);

  call.operation = CC_LOG_SOFTMAX;
  run(&call, NULL);
  ck_assert_double_eq_tol(f16_at(out + end - 1), 0, 2e-6);
  for (int64_t i = 0; i <= 16; i++) {
    ck_assert_double_eq(f16_at(out + (end - inner - 1) * i / 16), -40);
  }
  ck_assert_double_eq(f16_at(out + end), 61280);
}

START_TEST(long_rows) {
  check_one_spike("1x4294967401");
  check_one_spike("1x1431655800x3");
}
END_TEST

START_TEST(out_of_memory) {
  enum { MAX_BLOCKS = 4096 };
  trial t = trial_create();
  trial_load(&t, &(problem){.operation = CC_SUM, .shape = {1, 1 << 24, 1}, .pattern = RANDOM});
  trial_reset_output(&t);
  const cc_call with_workspace = trial_call_with_workspace(&t);
  MUST(call_launcher(&with_workspace));
  ck_assert_msg(trial_is_right(&t), "%s", t.verdict.why);
  trial_reset_output(&t);

  static void *blocks[MAX_BLOCKS];
  int count = 0;
  for (size_t bytes = 1ULL << 36; bytes >= 1 << 20 && count < MAX_BLOCKS;) {
    if (cc_succeeded(GPU(Malloc)(&blocks[count], bytes))) {
      count++;
    } else {
      bytes /= 2;
    }
  }
  const cudacompat_status status = call_launcher(&t.call);
  if (status == CUDACOMPAT_OK) {
    ck_assert_msg(trial_repeats(&t), "%s", t.verdict.why);
  } else {
    ck_assert_int_eq(status, CUDACOMPAT_ERROR_OUT_OF_MEMORY);
    ck_assert_ptr_nonnull(strstr(cudacompat_last_error(), "memory"));
  }
  trial_reset_output(&t);
  MUST(call_launcher(&with_workspace));
  ck_assert_msg(trial_repeats(&t), "%s", t.verdict.why);

  while (count) MUST_GPU(GPU(Free)(blocks[--count]));
  ck_assert(trial_passes(&t, NULL, true));
  trial_destroy(&t);
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launchers on a whole GPU");
  /* Before any call has left scratch in the pool. */
  add_case(suite, "memory", out_of_memory);
  TCase *huge = tcase_create("huge");
  tcase_add_unchecked_fixture(huge, allocate_tensors, free_tensors);
  tcase_add_test(huge, many_rows);
  tcase_add_test(huge, long_rows);
  suite_add_tcase(suite, huge);
  return run_gpu_suite(suite);
}
