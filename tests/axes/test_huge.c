/* Views past 2^32 elements, with rows, or a number of them, past 2^31. It needs 14 GB on a GPU. */
#include "../launchers/cases.h"
#include "gpu.h"
#include "harness.h"
#include "views.h"

#define IN_BYTES ((2LL << 32) + (1 << 25))
#define OUT_BYTES (IN_BYTES / 2)

static uint16_t *in;
static char *out;

static void put(const view_problem *v, int64_t row_number, int64_t position, double value) {
  uint16_t bits = 0;
  store_real(CUDACOMPAT_F16, &bits, value);
  char *const element = (char *)(in + view_lead(v)) + view_offset(v, row_number, position);
  MUST(cudacompat_copy(element, &bits, sizeof bits, NULL));
}

static void run(const view_problem *v, cc_operation operation) {
  cc_call call =
      problem_call(&v->packed, (void *[ROLE_COUNT]){[IN] = in + view_lead(v), [OUT] = out});
  call.operation = operation;
  MUST(cudacompat_fill(out, 0x7b, OUT_BYTES, NULL));
  MUST(view_call(v, &call, NULL));
}

static double sum_of(int64_t row_number) {
  uint16_t bits = 0;
  MUST(cudacompat_copy(&bits, (uint16_t *)out + row_number, sizeof bits, NULL));
  return load_real(CUDACOMPAT_F16, &bits);
}

/* Zeros, but for a few marks in some of the rows, the last element of the last among them. */
static void check_marks(const char *text) {
  enum { MARKED_ROWS = 16 };
  view_problem v;
  ck_assert(view_parse(text, &v));
  ck_assert_int_le(view_storage(&v), IN_BYTES / 2);
  const int64_t rows = v.packed.shape.outer, last = v.packed.shape.axis - 1;
  const int64_t gaps = smaller(rows, MARKED_ROWS) - 1;
  MUST(cudacompat_fill(in, 0, IN_BYTES, NULL));
  for (int64_t i = 0; i <= gaps; i++) {
    put(&v, (rows - 1) * i / gaps, last / 3, -1);
    put(&v, (rows - 1) * i / gaps, last, (double)(40 + i));
  }

  run(&v, CC_SUM);
  for (int64_t i = 0; i <= gaps; i++)
    ck_assert_double_eq(sum_of((rows - 1) * i / gaps), (double)(39 + i));
  if (rows > 2 * (int64_t)MARKED_ROWS) ck_assert_double_eq(sum_of(rows - 2), 0);
  ck_assert_double_eq(sum_of(rows), 61280);
  if (rows > OUT_BYTES / 8) return;
  for (cc_operation operation = CC_ARGMAX; operation <= CC_ARGMIN; operation++) {
    int64_t index = 0;
    run(&v, operation);
    MUST(cudacompat_copy(&index, (int64_t *)out + rows - 1, sizeof index, NULL));
    ck_assert_int_eq(index, operation == CC_ARGMAX ? last : last / 3);
  }
}

START_TEST(huge_views) {
  in = device_memory(IN_BYTES);
  out = device_memory(OUT_BYTES);
  check_marks("sum f16 65537x2x32772/0,2");
  check_marks("sum f16 3x2x715900001/0,2");
  check_marks("sum f16 2x46341x46343/1,2/2147580963,-1,46341");
  check_marks("sum f16 1025x1021x4104/1/1,1025,1046525");
  check_marks("sum f16 2x46341x46343/0/2147580963,1,46341");
  MUST(cudacompat_free(in));
  MUST(cudacompat_free(out));
}
END_TEST

int main(void) {
  Suite *suite = suite_create("several axes on a whole GPU");
  add_case(suite, "huge", huge_views);
  return run_gpu_suite(suite);
}
