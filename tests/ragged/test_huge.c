/* Ragged rows past 2^32 elements. It takes 18 GB of the GPU's memory. */
#include <stdlib.h>

#include "../launchers/cases.h"
#include "elements.h"
#include "gpu.h"
#include "harness.h"
#include "offsets.h"
#include "sample.h"

#define ELEMENTS ((1LL << 32) + (1 << 24))

static uint16_t *in, *out;

static void allocate_tensors(void) {
  in = device_memory(ELEMENTS * sizeof *in);
  out = device_memory(ELEMENTS * sizeof *out);
  fill_periodically(CUDACOMPAT_F16, in, ELEMENTS);
}

static void free_tensors(void) {
  MUST(cudacompat_free(in));
  MUST(cudacompat_free(out));
}

/* Makes the call with these offsets, and gives it back with the host's copy of them. */
static cc_call run(const problem *p, const int64_t *offsets) {
  const size_t bytes = problem_bytes(p, OFFSETS);
  void *on_device = device_memory(bytes);
  MUST(cudacompat_copy(on_device, offsets, bytes, NULL));
  MUST(cudacompat_fill(out, 0x7b, ELEMENTS * sizeof *out, NULL));
  cc_call call = problem_call(
      p, (void *[ROLE_COUNT]){[IN] = in, [DY] = in, [OFFSETS] = on_device, [OUT] = out});
  MUST(call_launcher(&call));
  MUST(cudacompat_stream_synchronize(NULL));
  MUST(cudacompat_free(on_device));
  call.options.offsets = offsets;
  return call;
}

START_TEST(many_rows) {
  static const char *const problems[] = {
      "argmax f16 1x4311000000x1 segments=3000000 spread=power_law",
      "log_softmax f16 1x4311000000x1 segments=9000",
      "mean f16 1x1437000000x3 segments=100000",
      "softmax f16 1x33600000x128 segments=20000",
      "max f16 1x33x130000001 segments=30", /* as many results */
      "log_softmax f16 1x1000000000x1 segments=5000"};
  for (int i = 0; i < COUNT_OF(problems); i++) {
    problem p;
    ck_assert(problem_parse(problems[i], &p));
    int64_t *offsets = host_memory(problem_bytes(&p, OFFSETS));
    write_offsets(&p, offsets);
    const cc_call call = run(&p, offsets);
    verdict v;
    ck_assert_msg(check_sampled_rows(&call, 12, &v), "'%s': %s", problems[i], v.why);
    free(offsets);
  }
}
END_TEST

START_TEST(one_long_row) {
  const int64_t offsets[] = {3, 10, ELEMENTS - 5, ELEMENTS}, peak = ELEMENTS - 9;
  uint16_t bits = 0;
  store_real(CUDACOMPAT_F16, &bits, 100);
  MUST(cudacompat_copy(in + peak, &bits, sizeof bits, NULL));
  problem p = {
      .operation = CC_ARGMAX, .dtype = CUDACOMPAT_F16, .shape = {1, ELEMENTS, 1}, .segments = 3};
  run(&p, offsets);
  int64_t indices[3];
  MUST(cudacompat_copy(indices, out, sizeof indices, NULL));
  ck_assert_int_eq(indices[1], peak - offsets[1]);

  p.operation = CC_SOFTMAX;
  run(&p, offsets);
  uint16_t last[2];
  MUST(cudacompat_copy(last, out + peak, sizeof last, NULL));
  ck_assert_double_eq(load_real(CUDACOMPAT_F16, &last[0]), 1);
  ck_assert_double_eq(load_real(CUDACOMPAT_F16, &last[1]), 0);
}
END_TEST

/* Equal terms, and one that is far larger, all round the same way. */
START_TEST(most_pieces) {
  const int64_t steps = 1 << 24, offsets[] = {0, steps};
  const float peak = 15;
  problem p = {.operation = CC_SUM, .shape = {1, steps, 8}, .segments = 1};
  MUST(cudacompat_fill(in, 0x3d, problem_bytes(&p, IN), NULL));
  MUST(cudacompat_copy((float *)in + 7, &peak, sizeof peak, NULL));
  for (int i = 0; i < 2; i++, p.operation = CC_SOFTMAX) {
    const cc_call call = run(&p, offsets);
    verdict v;
    ck_assert_msg(check_sampled_rows(&call, 1, &v), "%s", v.why);
  }
}
END_TEST

int main(void) {
  Suite *suite = suite_create("huge ragged rows");
  TCase *huge = tcase_create("huge");
  tcase_add_unchecked_fixture(huge, allocate_tensors, free_tensors);
  tcase_add_test(huge, many_rows);
  tcase_add_test(huge, one_long_row);
  tcase_add_test(huge, most_pieces);
  suite_add_tcase(suite, huge);
  return run_gpu_suite(suite);
}
