/* Values and sizes that have broken other GPU libraries. */
#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "../inputs.h"
#include "../trial.h"

/* Each row as it is, and stretched over many threads, many blocks and a strided axis. */
START_TEST(known_rows_at_any_length) {
  batch b = {0};
  for (int i = 0; i < known_row_count; i++) {
    const known_row *known = &known_rows[i];
    const int64_t n = known->length;
    const cudacompat_shape shapes[] = {
        {1, n, 1}, {2, 211 * n, 1}, {1, 20 * n, 3}, {1, 9001 * n, 1}};
    for (int j = 0; j < COUNT_OF(shapes) * CC_DTYPE_COUNT; j++) {
      const problem p = {.operation = known->operation,
                         .dtype = (cudacompat_dtype)(j % CC_DTYPE_COUNT),
                         .shape = shapes[j / CC_DTYPE_COUNT],
                         .pattern = KNOWN_ROW + i};
      const bool small = p.dtype == known->dtype && p.shape.axis < 2000;
      if (cc_takes_dtype(p.operation, p.dtype) && (small || !on_simulator())) batch_add(&b, p);
    }
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

/* Where a running sum stalls, a running maximum keeps changing, or whole slices are -inf. */
START_TEST(long_patterned_rows) {
  static const pattern patterns[] = {RAMP_UP, RAMP_DOWN,           TENTHS,          LARGE_OFFSET,
                                     SPIKE,   MINUS_INFINITY_RUNS, ONLY_LAST_FINITE};
  static const cc_operation operations[] = {CC_SUM, CC_SOFTMAX, CC_LOGSUMEXP, CC_ARGMAX};
  const int64_t length = on_simulator() ? 5000 : 200000;
  batch b = {0};
  for (int i = 0; i < COUNT_OF(patterns) * COUNT_OF(operations); i++) {
    for (int variant = 0; variant < (on_simulator() ? 1 : 8); variant++) {
      batch_add(&b, (problem){.operation = operations[i % COUNT_OF(operations)],
                              .dtype = (cudacompat_dtype)(variant % 4),
                              .shape = {1, length, 1 + variant / 4},
                              .pattern = patterns[i / COUNT_OF(operations)],
                              .seed = i + variant});
    }
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

START_TEST(sizes_past_hardware_limits) {
  batch b = {0};
  batch_add_text(&b, "softmax f64 2x513");
  batch_add_text(&b, "softmax f32 1x33024 pattern=1");
  batch_add_text(&b, "softmax f32 1x40448 pattern=1");
  if (!on_simulator()) {
    for (int i = 0; i < pair_count(); i += 5) {
      batch_add(&b, problem_with_pair(i, (cudacompat_shape){3, i % 2 ? 33024 : 40448, 1}));
      batch_add(&b, problem_with_pair(i + 1, (cudacompat_shape){70000, 2, 1 + i % 2}));
    }
    batch_add_text(&b, "softmax f32 70000x5x3");
  }
  batch_check(&b, EVERY_CONFIG);
}
END_TEST

/* scale x row_scale overflows, though its quotient by the cap would not, and meets subnormals. */
START_TEST(overflowing_scale_under_a_cap) {
  batch b = {0};
  batch_add_text(&b, "log_softmax bf16 770x8 scale=1.7 softcap=30 row_scale seed=700221");
  batch_check(&b, ONE_CONFIG);
}
END_TEST

START_TEST(sum_of_many_tenths) {
  const int64_t length = on_simulator() ? 1 << 18 : 1 << 26;
  batch b = {0};
  batch_add(&b, (problem){.operation = CC_SUM, .shape = {1, length, 1}, .pattern = TENTHS});
  batch_add(&b, (problem){.operation = CC_MEAN, .shape = {1, length / 8, 2}, .pattern = TENTHS});
  batch_check(&b, ONE_CONFIG);
}
END_TEST

void add_hard_input_cases(Suite *suite) {
  add_case(suite, "known", known_rows_at_any_length);
  add_case(suite, "patterns", long_patterned_rows);
  add_case(suite, "limits", sizes_past_hardware_limits);
  add_case(suite, "capped", overflowing_scale_under_a_cap);
  add_case(suite, "tenths", sum_of_many_tenths);
}
