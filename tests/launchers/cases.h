/* The parts of test_results. CK_RUN_CASE picks one by its name. */
#ifndef TESTS_CASES_H
#define TESTS_CASES_H

#include <check.h>

#ifdef __cplusplus
extern "C" {
#endif

void add_catalog_cases(Suite *suite);
void add_divider_cases(Suite *suite);
void add_size_cases(Suite *suite);
void add_hard_input_cases(Suite *suite);
void add_option_cases(Suite *suite);
void add_loss_cases(Suite *suite);
void add_cooperative_cases(Suite *suite);
void add_random_cases(Suite *suite);
void add_stream_cases(Suite *suite);

#ifdef __cplusplus
}
#endif

/* Adds a case of one test. */
static inline void add_case(Suite *suite, const char *name, const TTest *test) {
  TCase *added = tcase_create(name);
  tcase_add_test(added, test);
  suite_add_tcase(suite, added);
}

#endif
