/* The checker that the other tests lean on: it accepts known results, and refuses wrong ones. */
#include <math.h>

#include "cases.h"
#include "draw.h"
#include "harness.h"
#include "inputs.h"
#include "reference.h"

typedef double short_row[8];

static void store(cudacompat_dtype dtype, span s, const double *values) {
  for (int64_t i = 0; i < s.count; i++) {
    if (is_integer(dtype)) {
      store_integer(dtype, span_at(s, i), (int64_t)values[i]);
    } else {
      store_real(dtype, span_at(s, i), values[i]);
    }
  }
}

static bool accepts(const cc_call *call, const double *out) {
  const row r = locate_row(call, 0);
  verdict v;
  store(output_dtype(call), r.of[OUT], out);
  return check_row(call, &r, 1, &v);
}

static cc_call call_on(const problem *p, const double *in) {
  static double memory[ROLE_COUNT][100000];
  void *arrays[ROLE_COUNT];
  for (role r = IN; r < ROLE_COUNT; r++) arrays[r] = memory[r];
  const cc_call call = problem_call(p, arrays);
  store(p->dtype, locate_row(&call, 0).of[IN], in);
  return call;
}

static cc_call parsed_call_on(const char *text, const double *in) {
  problem p;
  ck_assert(problem_parse(text, &p));
  return call_on(&p, in);
}

START_TEST(known_results_pass_and_others_fail) {
  for (known_row const *known = known_rows; known < known_rows + known_row_count; known++) {
    const problem p = {known->operation, known->dtype, {1, known->length, 1}, .scale = 0};
    const cc_call call = call_on(&p, known->in);
    ck_assert_msg(accepts(&call, known->out), "known row %td is refused", known - known_rows);
    known_row wrong = *known;
    wrong.out[0] = isfinite(known->out[0]) ? known->out[0] * 0.99 + 3 : 0;
    ck_assert_msg(!accepts(&call, wrong.out), "known row %td passes anything", known - known_rows);
  }
}
END_TEST

START_TEST(bounds_are_relative_and_tight) {
  static const double zeros[100000];
  cc_call call = parsed_call_on("softmax f32 100000", zeros);
  ck_assert(!accepts(&call, zeros));
  call = parsed_call_on("softmax f32 2", zeros);
  ck_assert(accepts(&call, (short_row){0.5, 0.5 + 0x1p-20}));
  ck_assert(!accepts(&call, (short_row){0.5, 0.5 + 0x1.2p-20}));
  call = parsed_call_on("softmax f64 2", zeros);
  ck_assert(!accepts(&call, (short_row){0.5, 0.5 + 0x1p-48}));
  call = parsed_call_on("softmax bf16 2", zeros);
  ck_assert(!accepts(&call, (short_row){0.5, 0.5 + 0x1p-8}));
  call = parsed_call_on("sum f32 2", (short_row){1, -1});
  ck_assert(accepts(&call, (short_row){1.9e-5}));
  ck_assert(!accepts(&call, (short_row){2.1e-5}));
  call = parsed_call_on("max f32 2", (short_row){-0.0, 0.0});
  ck_assert(!accepts(&call, (short_row){-0.0}));
}
END_TEST

START_TEST(options_change_the_result) {
  cc_call call = parsed_call_on("softmax f32 3 scale=2 causal queries=1 causal_offset=1",
                                (short_row){0, log(3) / 2, NAN});
  ck_assert(accepts(&call, (short_row){0.25, 0.75, 0}));
  ck_assert(!accepts(&call, (short_row){0.25, 0.75, 1e-44}));
  call = parsed_call_on("log_softmax f32 3 mask=add", (short_row){NAN, 1, 2});
  store(call.dtype, locate_row(&call, 0).of[MASK], (short_row){-INFINITY, 1, 0});
  ck_assert(accepts(&call, (short_row){-INFINITY, -log(2), -log(2)}));
  call = parsed_call_on("softmax_backward f32 2 scale=2", (short_row){0.25, 0.75});
  store(call.dtype, locate_row(&call, 0).of[DY], (short_row){1, 0});
  ck_assert(accepts(&call, (short_row){0.375, -0.375}));
  ck_assert(!accepts(&call, (short_row){0.375, -0.37501}));
}
END_TEST

START_TEST(sinks_slopes_and_caps_change_the_result) {
  cc_call call = parsed_call_on("softmax f32 2 sinks heads=1", (short_row){0, 0});
  *(float *)call.options.sinks = logf(2);
  ck_assert(accepts(&call, (short_row){0.25, 0.25}));
  ck_assert(!accepts(&call, (short_row){0.5, 0.5}));
  call = parsed_call_on("logsumexp f32 2 softcap=2 mask=add_f16 slopes heads=1",
                        (short_row){INFINITY, 0});
  *(float *)call.options.slopes = 0.5F;
  store(CUDACOMPAT_F16, locate_row(&call, 0).of[MASK], (short_row){2, 6});
  ck_assert(accepts(&call, (short_row){3 + log(2)}));
  ck_assert(!accepts(&call, (short_row){3 + log(2) + 1e-5}));
  call = parsed_call_on("cross_entropy f32 2", (short_row){0, log(3)});
  *(int64_t *)call.targets = 0;
  *call.losses = logf(4);
  ck_assert(accepts(&call, (short_row){-0.75, 0.75}));
  ck_assert(!accepts(&call, (short_row){-0.75, 0.75001}));
  *call.losses += 1e-5F;
  ck_assert(!accepts(&call, (short_row){-0.75, 0.75}));
}
END_TEST

START_TEST(every_16_bit_value_survives_a_round_trip) {
  for (cudacompat_dtype dtype = CUDACOMPAT_F16; dtype <= CUDACOMPAT_BF16; dtype++) {
    int changed = 0;
    for (int bits = 0; bits <= UINT16_MAX; bits++) {
      uint16_t element = (uint16_t)bits;
      const double value = load_real(dtype, &element);
      store_real(dtype, &element, value);
      changed += isnan(value) ? !isnan(load_real(dtype, &element)) : element != bits;
    }
    ck_assert_int_eq(changed, 0);
  }
  ck_assert_double_eq(load_real(CUDACOMPAT_F16, &(uint16_t){0x3c01}), 1 + 0x1p-10);
  ck_assert_double_eq(round_to(CUDACOMPAT_F16, 2049), 2048);
  ck_assert_double_eq(round_to(CUDACOMPAT_F16, 65519), 65504);
  ck_assert_double_infinite(round_to(CUDACOMPAT_F16, 65520));
  ck_assert_double_eq(round_to(CUDACOMPAT_BF16, 259), 260);
}
END_TEST

START_TEST(problems_survive_as_text) {
  random_state random = 1;
  for (int i = 0; i < 300; i++) {
    problem p = problem_with_pair(i, (cudacompat_shape){12, 1 + i, 1 + i % 5 / 4});
    draw_options(&p, &random);
    draw_placement(&p, &random);
    problem parsed;
    ck_assert(problem_parse(problem_describe(&p).text, &parsed));
    ck_assert_mem_eq(&parsed, &p, sizeof p);
  }
  problem p;
  ck_assert(problem_parse("Log-Softmax,BF16:3X4  causal", &p));
  const problem_text described = problem_describe(&p);
  ck_assert_str_eq(described.text, "log_softmax bf16 3x4x1 causal=1");
  ck_assert(!problem_parse("mean i32 4", &p));
  ck_assert(!problem_parse("sum f32 4x", &p));
  ck_assert(!problem_parse("sum f32 4 colour=red", &p));
}
END_TEST

int main(void) {
  Suite *suite = suite_create("launcher reference");
  add_case(suite, "known", known_results_pass_and_others_fail);
  add_case(suite, "bounds", bounds_are_relative_and_tight);
  add_case(suite, "options", options_change_the_result);
  add_case(suite, "logits", sinks_slopes_and_caps_change_the_result);
  add_case(suite, "elements", every_16_bit_value_survives_a_round_trip);
  add_case(suite, "text", problems_survive_as_text);
  return run_suite(suite);
}
