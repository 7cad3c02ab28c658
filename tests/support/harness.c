#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/runtime.h"

enum { EXIT_SKIPPED = 77 }; /* as Automake has it */

static int run(SRunner *runner) {
  srunner_run_all(runner, CK_ENV);
  int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_suite(Suite *suite) { return run(srunner_create(suite)); }

int run_gpu_suite(Suite *suite) {
  SRunner *runner = srunner_create(suite);
  const char *reason = why_no_gpu();
  if (reason) {
    srunner_free(runner);
    return skip_gpu_tests(reason);
  }
  srunner_set_fork_status(runner, CK_NOFORK);
  return run(runner);
}

const char *why_no_gpu(void) {
  int count = 0;
  cc_gpu_error error = GPU(GetDeviceCount)(&count);
  if (error != GPU(Success)) return GPU(GetErrorString)(error);
  return count > 0 ? NULL : "no device";
}

int skip_gpu_tests(const char *reason) {
  const char *setting = getenv("CUDACOMPAT_REQUIRE_GPU");
  int required = setting && *setting && strcmp(setting, "0") != 0;
  printf("%s: no usable GPU: %s\n", required ? "FAILED" : "skipped", reason);
  return required ? EXIT_FAILURE : EXIT_SKIPPED;
}
