/* What cudacompat_reduce_axes() refuses, and how it plans the rest. None of this needs a GPU. */
#include <string.h>

#include "../launchers/cases.h"
#include "../launchers/draw.h"
#include "harness.h"
#include "launchers/describe.h"
#include "views.h"

static _Alignas(256) char memory[16384];
static char *const middle = memory + sizeof memory / 2;
static view_problem v;
static cc_call c;
static cudacompat_options *const o = &c.options;

static void begin(const char *text) {
  ck_assert(view_parse(text, &v));
  c = problem_call(&v.packed, (void *[ROLE_COUNT]){[IN] = middle, [OUT] = memory});
}

static void expect_refusal(cudacompat_status status, const char *named, const char *what) {
  static const char untouched[sizeof memory];
  ck_assert_msg(
      status == CUDACOMPAT_ERROR_INVALID_ARGUMENT && strstr(cudacompat_last_error(), named),
      "%s: wanted a refusal that names \"%s\", got %s: %s", what, named,
      cudacompat_status_name(status), cudacompat_last_error());
  ck_assert_mem_eq(memory, untouched, sizeof memory);
}

/* The view, after the changes to it, the call `c` and its options `o`, gets a message with `named`.
 */
#define REFUSED(named, text, ...)    \
  (begin(text), (void)(__VA_ARGS__), \
   expect_refusal(view_call(&v, &c, NULL), named, text " with " #__VA_ARGS__))

START_TEST(bad_layouts) {
  REFUSED("rank is 9", "sum f32 4x8/1", v.rank = 9);
  REFUSED("rank is -1", "sum f32 4x8/1", v.rank = -1);
  REFUSED("dimension 2", "sum f32 4x8/1", v.axes = 5);
  REFUSED("dimension 31", "sum f32 /", v.axes = ~0U);
  REFUSED("sizes[1] is negative", "sum f32 0x8/1", v.sizes[1] = -8);
  REFUSED("sizes overflows", "sum f32 4x8/1/0,0", v.sizes[0] = v.sizes[1] = 1LL << 31);
  REFUSED("sizes overflows", "sum f32 4x8/0,1", v.sizes[0] = v.sizes[1] = 1LL << 32);
  REFUSED("out overflows", "sum f32 4x0/1", v.sizes[0] = 1LL << 62);
  REFUSED("strides[0]", "sum f32 4x8/1", v.strides[0] = 1LL << 60);
  REFUSED("strides[1]", "sum f32 4x2/1", v.strides[1] = INT64_MIN);
  REFUSED("strides[0]", "sum f32 2x2/1", v.strides[0] = 1LL << 60, v.strides[1] = -(1LL << 60));
  REFUSED("address 0", "sum f32 2x8/1", v.strides[0] = -(1LL << 60));
  REFUSED("size 0", "max f32 4x0/1", 0);
  REFUSED("size 0", "argmin f32 3x0x2/0,1", 0);
  expect_refusal(cudacompat_reduce_axes(CUDACOMPAT_SUM, CUDACOMPAT_F32, 1, NULL, NULL, 0, middle,
                                        memory, NULL, NULL),
                 "sizes is NULL", "no sizes");
}
END_TEST

START_TEST(bad_requests) {
  REFUSED("op", "sum f32 4x8/1", c.operation = CC_SOFTMAX);
  REFUSED("dtype", "sum f32 4x8/1", c.dtype = (cudacompat_dtype)6);
  REFUSED("floating-point", "mean f32 4x8/1", c.dtype = CUDACOMPAT_I32);
  REFUSED("options.size", "sum f32 4x8/1", o->size = 0);
  REFUSED("scale", "sum f32 4x8/1", o->scale = 2);
  REFUSED("f32_output", "argmax f16 4x8/1", o->f32_output = 1);
  REFUSED("i32_indices", "max f16 4x8/1", o->i32_indices = 1);
  REFUSED("i32_indices", "argmax f16 65536x32769/0,1/0,0", o->i32_indices = 1);
  REFUSED("in_pitch does not apply", "sum f32 8/0", o->in_pitch = 8);
  REFUSED("offsets does not apply", "logsumexp f32 8/0 scale=2", o->offsets = middle,
          o->segments = 1);
  REFUSED("row_scale does not apply", "logsumexp f32 8/0", o->row_scale = (float *)middle);
  REFUSED("mask does not apply", "logsumexp f32 8/0", o->mask = middle);
  REFUSED("lengths does not apply", "logsumexp f32 8/0", o->lengths = (int32_t *)middle);
  REFUSED("softcap does not apply", "logsumexp f32 4x8/1", o->softcap = 30);
}
END_TEST

static cudacompat_status validate(void) {
  cc_axes_call prepared = {.call = c};
  cc_buffers buffers;
  const cc_layout layout = view_layout(&v);
  return cc_prepare_axes(&layout, &prepared, &buffers);
}

START_TEST(bad_buffers) {
  REFUSED("in is NULL", "sum f32 4x8/1/-8,1", c.in = NULL);
  REFUSED("out is NULL", "sum f32 4x8/1", c.out = NULL);
  REFUSED("not aligned", "sum f32 4x8/1", c.in = middle + 2);
  REFUSED("out overlaps in", "sum f32 4x8/", c.out = middle);
  REFUSED("workspace", "sum f32 2x2x512/0,2", o->workspace = memory + 64, o->workspace_bytes = 64);
  REFUSED("workspace overlaps in", "sum f32 2x2x256/0,2/-1024,256,1", o->workspace = middle - 4096,
          o->workspace_bytes = 4096);

  /* The view reaches from 24 elements before `in` to 7 after it, and there are 4 results. */
  for (int start = -30; start < 10; start++) {
    begin("sum f32 4x8/1/-8,1");
    c.out = (float *)middle + start;
    ck_assert_int_eq(validate() != CUDACOMPAT_OK, start > -28 && start < 8);
  }
}
END_TEST

static const cc_limits gpus[] = {{132, 32, 1024, 232448, 233472, 16, true, false, 90},
                                 {20, 32, 1024, 49152, 98304, 1, false, false, 61},
                                 {110, 64, 1024, 65536, 65536, 1, false, false, 0x90a}};

START_TEST(views_that_are_shapes) {
  static const struct {
    const char *view;
    cudacompat_shape shape; /* all 0 if it is none */
    int64_t pitch, moved;
  } cases[] = {{"sum f32 /", {1, 1, 1}, 0, 0},
               {"sum f32 2x3x4x5/1,2", {2, 12, 5}, 0, 0},
               {"argmax f32 2x3x4x5/2,3", {6, 20, 1}, 0, 0},
               {"sum f32 2x3x4x5/0,2,3/60,1,15,3", {1, 40, 3}, 0, 0},
               {"argmax f32 2x3x4x5/2,3/60,1,15,3", {2, 20, 3}, 0, 0},
               {"sum f32 3x1x4x5/0,2,3/1,77,15,3", {1, 60, 1}, 0, 0},
               {"argmax f32 3x4x5/0,1,2/1,15,3", {0}, 0, 0},
               {"max f32 2x3x5/2/24,8,1", {6, 5, 1}, 8, 0},
               {"sum f32 6x5/0,1/-5,-1", {1, 30, 1}, 0, -29},
               {"argmin f32 6x5/1/5,-1", {0}, 0, 0},
               {"mean f32 7x6x5/0,2/0,5,1", {6, 5, 1}, 0, 0},
               {"sum f32 7x6x5/0,2/0,5,1", {0}, 0, 0},
               {"sum f32 2x3x4/2/4,8,1", {0}, 0, 0},
               {"sum f32 2x3x4/1/16,4,1", {0}, 0, 0}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    begin(cases[i].view);
    const cc_axes_call got = view_plan_of(&v, &c, gpus, NULL).simplified;
    ck_assert_msg(got.is_shape == (cases[i].shape.outer != 0), "%s", cases[i].view);
    if (!got.is_shape) continue;
    ck_assert_mem_eq(&got.call.shape, &cases[i].shape, sizeof(cudacompat_shape));
    ck_assert_int_eq(got.call.options.in_pitch, cases[i].pitch);
    ck_assert_ptr_eq(got.call.in, (float *)middle + cases[i].moved);
  }
}
END_TEST

/* Views of up to 2^44 elements: none is refused, and each plan keeps within its bounds. */
START_TEST(plans_fit) {
  for (int i = 0; i < 30000; i++) {
    random_state random = random_branch(3, i);
    const problem p = problem_with_pair(i, (cudacompat_shape){0});
    if (p.operation >= CC_SOFTMAX) continue;
    v = view_draw(p, random_log_uniform(&random, 16, 1LL << 44), true, &random);
    void *const far = (void *)(1ULL << 62); /* NOLINT(performance-no-int-to-ptr): never followed */
    c = problem_call(&v.packed, (void *[ROLE_COUNT]){[IN] = far, [OUT] = memory});
    const cc_limits *limits = &gpus[random_below(&random, COUNT_OF(gpus))];
    const view_plan got = view_plan_of(&v, &c, limits, NULL);
    if (got.plan.step_count == 0) continue;
    const cc_step *step = &got.plan.steps[0];
    const size_t scratch = got.plan.scratch_bytes;
    if (step->threads > got.problem.max_threads ||
        step->geometry.lanes % got.arguments.cells.run != 0 ||
        (scratch && scratch + CC_MAX_STATE_BYTES > cc_workspace_bytes(v.packed.shape))) {
      ck_abort_msg("'%s' gets %s", view_describe(&v).text, view_plan_describe(&got).text);
    }
  }
}
END_TEST

int main(void) {
  Suite *suite = suite_create("the plans of several axes");
  add_case(suite, "layouts", bad_layouts);
  add_case(suite, "requests", bad_requests);
  add_case(suite, "buffers", bad_buffers);
  add_case(suite, "shapes", views_that_are_shapes);
  add_case(suite, "plans", plans_fit);
  return run_suite(suite);
}
