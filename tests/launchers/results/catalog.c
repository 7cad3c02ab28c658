/* Every kernel of the catalog is run, in few enough launches for compute-sanitizer. */
#include "../batch.h"
#include "../cases.h"
#include "../draw.h"
#include "configs.h"
#include "gpu.h"

static bool planned[CC_DTYPE_COUNT][CC_FAMILY_COUNT][CC_KERNEL_COUNT];

/* Marks the kernels that batch_check() will run for the problem. */
static void add_and_mark(batch *b, problem p) {
  batch_add(b, p);
  const cc_limits limits = current_limits();
  const cc_call call = problem_call(&p, NULL);
  const cc_problem described = cc_problem_of(&call);
  cc_config configs[MAX_CONFIGS];
  for (int i = configs_of_each_kind(&call, &limits, configs) - 1; i >= 0; i--) {
    cc_plan plan;
    ck_assert(cc_make_plan(&described, &limits, &configs[i], &plan));
    planned[p.dtype][described.family][plan.steps[0].kernel] = true;
  }
}

/* With the options that have kernels of their own. */
static void add_each_family(batch *b, problem p, bool is_aligned, random_state *random) {
  enum { SCALE = 1, MASK_BIT = 2, WIDE = 4, CUT = 8 };
  static const int options[] = {0, SCALE, MASK_BIT, WIDE, WIDE | MASK_BIT, CUT, CUT | MASK_BIT};
  for (int i = 0; i < (p.operation == CC_SOFTMAX ? COUNT_OF(options) : 1); i++) {
    problem q = p;
    q.scale = options[i] & SCALE ? 0.3 : 0;
    q.mask_type = options[i] & MASK_BIT ? CUDACOMPAT_MASK_ADD + random_below(random, 4) : 0;
    q.f32_output = (options[i] & WIDE) != 0;
    q.lengths = (options[i] & CUT) != 0;
    if (q.mask_type && q.shape.inner > 1) q.mask_type = 0, q.softcap = 3;
    if (q.lengths && q.shape.inner > 1) continue;
    if ((q.f32_output && !is_16_bit(q.dtype)) || (q.lengths && q.shape.axis > 32)) continue;
    draw_placement(&q, random);
    if (is_aligned) q.offset[IN] = q.offset[DY] = q.offset[OUT] = 0;
    add_and_mark(b, q);
  }
}

START_TEST(every_kernel) {
  static const struct {
    cudacompat_shape shape;
    bool is_aligned;
  } cases[] = {{{19, 13, 1}, false},
               {{2, 1031, 1}, false},
               {{2, 37, 11}, false},
               {{1, 70, 8}, true},
               {{3, 32, 1}, true}};
  batch b = {0};
  random_state random = 1;
  for (int i = 0; i < pair_count() * COUNT_OF(cases); i++) {
    const int which = i / pair_count();
    add_each_family(&b, problem_with_pair(i, cases[which].shape), cases[which].is_aligned, &random);
  }
  for (int i = 0; i < pair_count(); i++) {
    problem p = problem_with_pair(i, (cudacompat_shape){6, 45, 1});
    draw_options(&p, &random);
    draw_placement(&p, &random);
    add_and_mark(&b, p);
  }
  batch_check(&b, EVERY_CONFIG);

  for (cudacompat_dtype dtype = 0; dtype < (int)CC_DTYPE_COUNT; dtype++) {
    for (int i = 0; i < CC_FAMILY_COUNT * CC_KERNEL_COUNT; i++) {
      const cc_family family = i / CC_KERNEL_COUNT;
      const cc_kernel kernel = i % CC_KERNEL_COUNT;
      const cc_kernel_shape shape = cc_shape_of(family, cc_dtype_size(dtype), kernel);
      if (cc_is_cooperative(shape.traversal) && !current_limits().cooperative_launch) continue;
      const bool exists =
          shape.accesses > 0 && !(cc_is_integer(dtype) && cc_has(family, CC_WRITES_ROWS));
      ck_assert_msg(planned[dtype][family][kernel] == exists, "%s: family %d, kernel %d is %s",
                    cc_dtype_name(dtype), family, kernel, exists ? "never run" : "not listed");
    }
  }
}
END_TEST

void add_catalog_cases(Suite *suite) { add_case(suite, "kernels", every_kernel); }
