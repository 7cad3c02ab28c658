#include "ragged_configs.h"

#include "elements.h"
#include "gpu.h"

static cc_ragged_config draw_config(const cc_ragged_problem *ragged, cc_ragged_kernel kernel,
                                    random_state *random) {
  enum { MOST_CHUNKS = 48, MOST_BATCHES = 8 };
  const cc_problem *tensor = &ragged->tensor;
  const int64_t room = clamped(cc_ragged_room(tensor), 1, MOST_CHUNKS);
  const int64_t chunks = room - random_below(random, room / 2 + 1);
  const int64_t columns = cc_divide_up(tensor->inner, cc_ragged_pack(kernel));
  const int64_t batch =
      cc_power_above(ragged->segments / random_log_uniform(random, 1, MOST_BATCHES));
  /* Each in a statement of its own, since the order within an initialiser is not defined. */
  cc_ragged_config config = {.kernel = kernel, .chunks = (int)chunks, .lead = 1};
  config.spans = (int)larger(cc_divide_up(tensor->axis, CC_SPAN_STEPS * chunks), 1);
  if (one_in(random, 4)) config.spans *= 4;
  config.threads = one_in(random, 4) ? 128 : 64;
  config.map_threads = one_in(random, 4) ? 128 : 64;
  config.batch_shift = __builtin_ctzll((uint64_t)batch);
  config.scanned_rows = (int)random_log_uniform(random, 1, batch);
  config.window_rows = (int)random_log_uniform(random, 8, 600);
  config.searches_first = one_in(random, 2);
  config.lane_threads =
      (int)smaller(cc_divide_up(columns, 1 + random_below(random, 2)), CC_WIDEST_LANE);
  config.row_weight = 1 + (int)random_below(random, 4);
  config.uncut = (int)random_log_uniform(random, 1, 32);
  config.tile_rows = (int)random_log_uniform(random, 4, 24);
  config.tile_steps = (int)random_log_uniform(random, 16, 4096);
  config.merges_apart = one_in(random, 2);
  return config;
}

int draw_ragged_configs(const problem *p, cc_ragged_config configs[CC_RAGGED_KERNEL_COUNT]) {
  const cc_limits limits = current_limits();
  const cc_call call = problem_call(p, NULL);
  const cc_ragged_problem ragged = cc_ragged_problem_of(&call);
  random_state random = (random_state)p->seed;
  int count = 0;
  for (cc_ragged_kernel kernel = CC_FLAT_KERNEL; kernel <= CC_WIDE_ELEMENTS_KERNEL; kernel++) {
    configs[count] = draw_config(&ragged, kernel, &random);
    cc_ragged_plan plan;
    count += cc_plan_ragged(&ragged, &limits, &configs[count], &plan);
  }
  return count;
}
