/* Bad arguments are refused, by name, before a GPU is needed. The arrays are in host memory, where
 * they show that nothing was written. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cases.h"
#include "draw.h"
#include "harness.h"

static _Alignas(256) char memory[ROLE_COUNT][4096];
static cc_call c;
static cudacompat_options *const o = &c.options;

static void begin(const char *text) {
  problem p;
  ck_assert(problem_parse(text, &p));
  void *arrays[ROLE_COUNT];
  for (role r = IN; r < ROLE_COUNT; r++) arrays[r] = memory[r];
  c = problem_call(&p, arrays);
}

static int wrong_answers;

static void expect_refusal(const char *named, const char *what) {
  static const char untouched[sizeof memory];
  const cudacompat_status status = call_launcher(&c);
  if (status == CUDACOMPAT_ERROR_INVALID_ARGUMENT && strstr(cudacompat_last_error(), named) &&
      memcmp(memory, untouched, sizeof memory) == 0) {
    return;
  }
  fprintf(stderr, "FAILED %s: wanted a refusal that names \"%s\", got %s: %s\n", what, named,
          cudacompat_status_name(status), status ? cudacompat_last_error() : "");
  memset(memory, 0, sizeof memory);
  wrong_answers++;
}

/* The problem, after the changes to the call `c` and its options `o`, gets a message with `named`.
 */
#define REFUSED(named, text, ...) \
  (begin(text), (void)(__VA_ARGS__), expect_refusal(named, text " with " #__VA_ARGS__))
#define AS_IT_IS 0

START_TEST(enums) {
  REFUSED("dtype", "softmax f32 4x8", c.dtype = (cudacompat_dtype)6);
  REFUSED("dtype", "sum f32 4x8", c.dtype = (cudacompat_dtype)-1);
  REFUSED("op", "sum f32 4x8", c.operation = (cc_operation)99);
  REFUSED("op", "sum f32 4x8", c.operation = (cc_operation)-1);
  REFUSED("mask_type", "softmax f32 4x8 mask=add", o->mask_type = (cudacompat_mask_type)5);
  REFUSED("mask_broadcast", "softmax f32 4x8 mask=add heads=2 queries=2 mask_broadcast=8",
          AS_IT_IS);
  for (cc_operation op = CC_SUM; op < CC_OPERATION_COUNT; op++) {
    if (op == CC_SUM || (op >= CC_MAX && op <= CC_ARGMIN)) continue;
    REFUSED("not i", "softmax_from_stats f32 4x8", c.dy = memory[DY], c.operation = op,
            c.dtype = op % 2 ? CUDACOMPAT_I32 : CUDACOMPAT_I64);
  }
  REFUSED("f32, f16 or bf16", "cross_entropy f32 4x8", c.dtype = CUDACOMPAT_F64);
  /* The values after the last reduction mean something inside the library. */
  begin("sum f32 4x8");
  ck_assert_int_eq(
      cudacompat_reduce((cudacompat_op)CC_SOFTMAX, c.dtype, c.shape, c.in, c.out, NULL, NULL),
      CUDACOMPAT_ERROR_INVALID_ARGUMENT);
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

START_TEST(sizes) {
  REFUSED("outer", "softmax f32 4x8", c.shape.outer = -1);
  REFUSED("axis", "sum f32 4x8", c.shape.axis = INT64_MIN);
  REFUSED("inner", "sum f32 0x8", c.shape.inner = -2);
  REFUSED("shape", "sum f32 4x8", c.shape = (cudacompat_shape){1LL << 32, 1LL << 32, 1});
  REFUSED("shape", "softmax f32 4x8", c.shape = (cudacompat_shape){1, 1LL << 61, 1});
  REFUSED("shape", "sum f16 4x8", c.shape = (cudacompat_shape){1LL << 40, 0, 1LL << 40});
  REFUSED("shape", "argmax f16 4x8", c.shape = (cudacompat_shape){1LL << 60, 1, 1});
  for (cc_operation op = CC_MAX; op <= CC_ARGMIN; op++) {
    REFUSED("axis", "max f32 4x0", c.operation = op);
  }
  REFUSED("i32_indices", "argmax f16 1x2147483649 i32_indices", AS_IT_IS);
  REFUSED("2^31", "cross_entropy f16 1x2147483648", AS_IT_IS);
  REFUSED("shards", "softmax_from_stats f32 4x8", c.shards = 0);
  REFUSED("shards", "log_softmax_from_stats f32 4x8", c.shards = -1);
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

START_TEST(pointers) {
  REFUSED("in", "softmax f32 4x8", c.in = NULL);
  REFUSED("out", "sum f32 4x8", c.out = NULL);
  REFUSED("out", "sum f32 4x0", c.out = NULL);
  REFUSED("y", "softmax_backward f32 4x8", c.in = NULL);
  REFUSED("dy", "softmax_backward f32 4x8", c.dy = NULL);
  REFUSED("dx", "log_softmax_backward f32 4x8", c.out = NULL);
  REFUSED("stats", "softmax_stats f32 4x8", c.out = NULL);
  REFUSED("stats", "softmax_from_stats f32 4x8", c.stats = NULL);
  REFUSED("logits", "cross_entropy f32 4x8", c.in = NULL);
  REFUSED("targets", "cross_entropy f32 4x8", c.targets = NULL);
  REFUSED("losses", "cross_entropy f32 4x8", c.losses = NULL);
  REFUSED("losses", "cross_entropy_loss f32 4x8", c.losses = NULL);
  REFUSED("align", "softmax f16 4x8", c.in = memory[IN] + 1);
  REFUSED("align", "softmax f64 4x8", c.out = memory[OUT] + 4);
  REFUSED("out", "argmax f32 4x8", c.out = memory[OUT] + 4);
  REFUSED("out", "sum i32 4x8", c.out = memory[OUT] + 4);
  REFUSED("out", "softmax f16 4x8 f32_output", c.out = memory[OUT] + 2);
  REFUSED("dy", "softmax_backward f32 4x8", c.dy = memory[DY] + 2);
  REFUSED("stats", "softmax_stats f16 4x8", c.out = memory[OUT] + 4);
  REFUSED("stats", "softmax_from_stats f64 4x8", c.stats = memory[STATS] + 8);
  REFUSED("mask", "softmax f16 4x8 mask=add_f32", o->mask = memory[MASK] + 2);
  REFUSED("row_scale", "softmax f32 4x8", o->row_scale = (void *)(memory[ROW_SCALE] + 1));
  REFUSED("lengths", "softmax f32 4x8", o->lengths = (void *)(memory[LENGTHS] + 2));
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

START_TEST(overlaps) {
  REFUSED("overlap", "softmax f32 4x8", c.out = memory[IN] + 4);
  REFUSED("overlap", "softmax f32 4x8", c.out = memory[IN] + 124);
  REFUSED("overlap", "softmax f32 4x8", c.in = memory[OUT] + 124);
  REFUSED("overlap", "sum f32 4x8", c.out = memory[IN]);
  REFUSED("overlap", "softmax f16 4x8 f32_output", c.out = memory[IN]);
  REFUSED("overlap", "softmax f32 4x8 in_pitch=9", c.out = memory[IN]);
  REFUSED("overlap", "softmax_backward f32 4x8", c.out = memory[DY] + 4);
  REFUSED("overlap", "softmax_from_stats f32 4x8", c.out = memory[STATS]);
  REFUSED("mask", "softmax f32 4x8 mask=add", o->mask = c.out);
  REFUSED("losses overlaps gradient", "cross_entropy f32 4x8", c.losses = c.out);
  REFUSED("losses overlaps logits", "cross_entropy f32 4x8", c.losses = (void *)c.in);
  REFUSED("targets", "cross_entropy f32 4x8", c.targets = c.out);
  REFUSED("gradient_scale", "cross_entropy f32 4x8", o->gradient_scale = c.losses);
  REFUSED("sinks", "softmax f32 4x8 heads=2", o->sinks = c.out);
  REFUSED("slopes", "softmax f32 4x8 heads=2 mask=add", o->slopes = c.out);
  REFUSED("lengths", "softmax f32 4x8", o->lengths = c.out);
  REFUSED("row_scale", "softmax f32 4x8", o->row_scale = c.out);
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

START_TEST(options_that_make_no_sense) {
  REFUSED("size", "softmax f32 4x8", o->size = 0);
  REFUSED("CUDACOMPAT_OPTIONS_INIT", "softmax f32 4x8",
          *o = (cudacompat_options){.size = sizeof *o});
  REFUSED("CUDACOMPAT_OPTIONS_INIT", "sum f32 4x8", o->scale = -0.0);
  REFUSED("scale", "softmax f32 4x8", o->scale = NAN);
  REFUSED("scale", "softmax f32 4x8 scale=1e39", AS_IT_IS);
  REFUSED("scale", "softmax f64 4x8", o->scale = INFINITY);
  REFUSED("in_pitch", "softmax f32 4x8 in_pitch=7", AS_IT_IS);
  REFUSED("in_pitch", "sum f32 4x8", o->in_pitch = -8);
  REFUSED("pitch", "sum f32 4x8", o->in_pitch = INT64_MAX / 2);
  REFUSED("out_pitch", "softmax f32 4x8 out_pitch=7", AS_IT_IS);
  REFUSED("mask_pitch", "softmax f32 4x8 mask=bool mask_pitch=7", AS_IT_IS);
  REFUSED("mask_pitch", "softmax f32 4x8 mask_pitch=8", AS_IT_IS);
  REFUSED("mask", "softmax f32 4x8 mask=bool", o->mask = NULL);
  REFUSED("mask_type", "softmax f32 4x8", o->mask = memory[MASK]);
  REFUSED("mask_broadcast", "softmax f32 4x8 heads=2 queries=2 mask_broadcast=1", AS_IT_IS);
  REFUSED("queries", "softmax f32 4x8 mask=bool mask_broadcast=4", AS_IT_IS);
  REFUSED("heads", "softmax f32 4x8 mask=bool queries=2 mask_broadcast=2", AS_IT_IS);
  REFUSED("queries", "softmax f32 4x8 causal", AS_IT_IS);
  REFUSED("queries", "softmax f32 4x8 causal queries=3", AS_IT_IS);
  REFUSED("queries", "softmax f32 4x8 causal", o->queries = -2);
  REFUSED("heads", "softmax f32 4x8 mask=bool heads=3 queries=2 mask_broadcast=1", AS_IT_IS);
  REFUSED("causal_offset", "softmax f32 4x8 causal_offset=2", AS_IT_IS);
  REFUSED("heads", "softmax f32 4x8 sinks", AS_IT_IS);
  REFUSED("heads", "softmax f32 4x8 slopes mask=add", AS_IT_IS);
  REFUSED("additive mask", "softmax f32 4x8 slopes heads=2", AS_IT_IS);
  REFUSED("additive mask", "softmax f32 4x8 slopes heads=2 mask=bool", AS_IT_IS);
  REFUSED("softcap", "softmax f32 4x8 softcap=-30", AS_IT_IS);
  REFUSED("softcap", "softmax f32 4x8 softcap=1e30", AS_IT_IS);
  REFUSED("softcap", "cross_entropy f32 4x8", o->softcap = NAN);
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

START_TEST(options_that_the_operation_lacks) {
  for (cc_operation op = CC_SUM; op <= CC_ARGMIN; op++) {
    REFUSED("scale", "sum f32 4x8 scale=2", c.operation = op);
    REFUSED("row_scale", "sum f32 4x8 row_scale", c.operation = op);
    REFUSED("mask", "sum f32 4x8 mask=bool", c.operation = op);
    REFUSED("lengths", "sum f32 4x8 lengths", c.operation = op);
    REFUSED("causal", "sum f32 4x8 causal queries=2", c.operation = op);
    REFUSED("out_pitch", "sum f32 4x8 out_pitch=8", c.operation = op);
  }
  REFUSED("i32_indices", "max f32 4x8 i32_indices", AS_IT_IS);
  REFUSED("softcap", "softmax_backward f32 4x8 softcap=30", AS_IT_IS);
  REFUSED("sinks", "cross_entropy f32 4x8 sinks", AS_IT_IS);
  REFUSED("mask", "cross_entropy f32 4x8 mask=add", AS_IT_IS);
  REFUSED("row_scale", "cross_entropy f32 4x8 row_scale", AS_IT_IS);
  REFUSED("f32_output", "cross_entropy f16 4x8 f32_output", AS_IT_IS);
  REFUSED("gradient_scale", "softmax f32 4x8 gradient_scale", AS_IT_IS);
  REFUSED("out_pitch", "logsumexp f32 4x8 out_pitch=8", AS_IT_IS);
  REFUSED("mask", "softmax_backward f32 4x8 mask=add", AS_IT_IS);
  REFUSED("lengths", "log_softmax_backward f32 4x8 lengths", AS_IT_IS);
  REFUSED("causal", "softmax_backward f32 4x8 causal queries=2", AS_IT_IS);
  REFUSED("f32_output", "softmax_backward f16 4x8 f32_output", AS_IT_IS);
  REFUSED("f32_output", "softmax_stats f16 4x8 f32_output", AS_IT_IS);
  REFUSED("f32_output", "argmax f16 4x8 f32_output", AS_IT_IS);
  REFUSED("f32_output", "softmax f64 4x8 f32_output", AS_IT_IS);
  REFUSED("f32_output", "sum i32 4x8 f32_output", AS_IT_IS);
  REFUSED("inner", "softmax f32 4x8x2 row_scale", AS_IT_IS);
  REFUSED("inner", "softmax f32 4x8x2 mask=bool", AS_IT_IS);
  REFUSED("inner", "softmax f32 4x8x2 causal queries=2", AS_IT_IS);
  REFUSED("inner", "softmax f32 4x8x2 lengths", AS_IT_IS);
  REFUSED("inner", "sum f32 4x8x2 in_pitch=16", AS_IT_IS);
  REFUSED("inner", "softmax f32 4x8x2 out_pitch=16", AS_IT_IS);
  ck_assert_int_eq(wrong_answers, 0);
}
END_TEST

/* What follows the options of release 0.1.0 in memory is not the library's to read. */
START_TEST(options_of_an_earlier_release) {
  begin("softmax f32 0x8");
  o->size = offsetof(cudacompat_options, offsets);
  memset((char *)o + o->size, 0xff, sizeof *o - o->size);
  ck_assert_uint_eq(o->size, 120);
  ck_assert_int_eq(call_launcher(&c), CUDACOMPAT_OK);
  o->size--;
  ck_assert_int_eq(call_launcher(&c), CUDACOMPAT_ERROR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(workspaces) {
  enum { LENGTH = 1 << 24 };
  static float long_input[LENGTH];
  static char workspace[16 << 20];
  const cudacompat_shape long_row = {1, LENGTH, 1};
  size_t needed = 0;
  ck_assert_int_eq(cudacompat_workspace_size(CUDACOMPAT_F32, long_row, &needed), CUDACOMPAT_OK);
  ck_assert_uint_gt(needed, 0);
  REFUSED("workspace", "sum f32 4x8", c.shape = long_row, c.in = long_input,
          o->workspace = workspace, o->workspace_bytes = needed - 1);
  REFUSED("workspace", "sum f32 4x8", c.shape = long_row, c.in = long_input,
          o->workspace = long_input, o->workspace_bytes = needed);
  REFUSED("workspace", "sum f32 4x8", o->workspace_bytes = 256);
  ck_assert_int_eq(wrong_answers, 0);

  const cudacompat_status invalid = CUDACOMPAT_ERROR_INVALID_ARGUMENT;
  ck_assert_int_eq(cudacompat_workspace_size(CUDACOMPAT_F32, long_row, NULL), invalid);
  ck_assert_int_eq(cudacompat_workspace_size((cudacompat_dtype)9, long_row, &needed), invalid);
  ck_assert_int_eq(cudacompat_workspace_size(CUDACOMPAT_F32, (cudacompat_shape){1, -1, 1}, &needed),
                   invalid);
  random_state random = 1;
  for (int i = 0; i < 2000; i++) {
    const cudacompat_shape shape = {random_log_uniform(&random, 1, 1 << 16),
                                    random_log_uniform(&random, 1, 1 << 26),
                                    random_log_uniform(&random, 1, 1 << 16)};
    ck_assert_int_eq(cudacompat_workspace_size(i % CC_DTYPE_COUNT, shape, &needed), CUDACOMPAT_OK);
    ck_assert_uint_le(needed, (4 << 20) + 16);
  }
}
END_TEST

/* A runtime sizes it once, for its largest batch. */
START_TEST(the_workspace_of_a_batch_serves_a_smaller_one) {
  for (int64_t axis = 1; axis < 1 << 30; axis = 3 * axis / 2 + 1) {
    size_t smaller_batch = 0, bytes = 0;
    for (int64_t outer = 1; outer <= 128; outer++, smaller_batch = bytes) {
      const cudacompat_shape shape = {outer, axis, 1};
      ck_assert_int_eq(cudacompat_workspace_size(CUDACOMPAT_F32, shape, &bytes), CUDACOMPAT_OK);
      ck_assert_uint_ge(bytes, smaller_batch);
    }
  }
}
END_TEST

START_TEST(nothing_to_do_needs_no_gpu_and_no_arrays) {
  for (int i = 0; i < 3 * pair_count(); i++) {
    static const cudacompat_shape shapes[] = {{0, 8, 1}, {4, 8, 0}, {4, 0, 1}};
    const problem p = problem_with_pair(i, shapes[i / pair_count()]);
    if (p.shape.axis == 0 && (!cc_is_elementwise(p.operation) || cc_is_loss(p.operation))) continue;
    const cc_call call = problem_call(&p, (void *[ROLE_COUNT]){NULL});
    ck_assert_msg(call_launcher(&call) == CUDACOMPAT_OK, "'%s': %s", problem_describe(&p).text,
                  cudacompat_last_error());
  }
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launcher refusals");
  add_case(suite, "enums", enums);
  add_case(suite, "sizes", sizes);
  add_case(suite, "pointers", pointers);
  add_case(suite, "overlaps", overlaps);
  add_case(suite, "senseless", options_that_make_no_sense);
  add_case(suite, "lacking", options_that_the_operation_lacks);
  add_case(suite, "earlier", options_of_an_earlier_release);
  add_case(suite, "workspaces", workspaces);
  add_case(suite, "batches", the_workspace_of_a_batch_serves_a_smaller_one);
  add_case(suite, "empty", nothing_to_do_needs_no_gpu_and_no_arrays);
  return run_suite(suite);
}
