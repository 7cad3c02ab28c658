// The kernels' own divide(), with the planner's dividers.
#include "../../../kernels/parts/math.cuh"
#include "../cases.h"
#include "gpu.h"
#include "kernel.cuh"

extern "C" {
#include "elements.h"
#include "plan/dividers.h"
}

namespace {

struct Division {
  int64_t n, quotient;
  cc_divider wide;
  cc_int_divider narrow;
  cc_small_divider small;
  bool fits_int, is_small;
};

struct CountWrong {
  const Division *divisions;
  int count;
  int *wrong;

  __device__ void operator()() const {
    for (const Division *d = divisions; d < divisions + count; d++) {
      const int n = static_cast<int>(d->n);
      *wrong += cc::divide(d->n, d->wide) != d->quotient;
      if (d->fits_int) *wrong += cc::divide(n, d->wide) != d->quotient;
      if (d->fits_int) *wrong += cc::divide(n, d->narrow) != d->quotient;
      if (d->is_small) *wrong += cc::divide(n, d->small) != d->quotient;
    }
  }
};

// Errors show first at the largest multiples of the divisor, and just under them.
Division draw(random_state *random, int kind) {
  const int64_t largest = kind == 0 ? INT64_MAX : INT32_MAX;
  int64_t divisor = random_log_uniform(random, 1, kind == 2 ? 1 << 15 : largest / 2);
  if (one_in(random, 3)) divisor = larger(cc_power_below(divisor) - 1 + random_below(random, 3), 1);
  const int64_t limit = kind == 2 ? largest / divisor : largest;
  const int64_t bound = one_in(random, 2) ? limit : random_log_uniform(random, 1, limit / 2 + 1);
  const int64_t n = larger(bound / divisor * divisor - random_below(random, 2), 0);
  const int narrow = kind == 0 ? 1 : static_cast<int>(divisor);
  return {n,
          n / divisor,
          cc_divider_of(divisor),
          cc_int_divider_of(narrow),
          cc_small_divider_of(narrow),
          kind > 0,
          kind == 2};
}

}  // namespace

START_TEST(dividers_are_exact) {
  constexpr int count = 6000;
  void *memory = nullptr;
  MUST(cudacompat_malloc(CUDACOMPAT_MEMORY_MANAGED, (count + 1) * sizeof(Division), &memory));
  auto *const divisions = static_cast<Division *>(memory);
  auto *const wrong = reinterpret_cast<int *>(divisions + count);
  random_state random = 1;
  for (int i = 0; i < count; i++) divisions[i] = draw(&random, i % 3);
  *wrong = 0;
  MUST_GPU(run_kernel(1, 1, CountWrong{divisions, count, wrong}));
  ck_assert_int_eq(*wrong, 0);
  MUST(cudacompat_free(memory));
}
END_TEST

void add_divider_cases(Suite *suite) { add_case(suite, "dividers", dividers_are_exact); }
