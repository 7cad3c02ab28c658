#include "launch.h"

#include "launchers/arguments.h"
#include "launchers/dispatch.h"
#include "status.h"

enum { MOST_GROUPS = 65535 }; /* that a grid can have along y */

_Static_assert(CC_FIRST_RAGGED_KERNEL + CC_RAGGED_KERNEL_COUNT <= CC_FIRST_VIEW_KERNEL,
               "each kernel has a number");

const void *cc_find_ragged_kernel(cudacompat_dtype dtype, cc_family family,
                                  cc_ragged_kernel kernel) {
  return (cc_has(family, CC_WRITES_ROWS) ? cc_ragged_softmax_kernel : cc_ragged_reduction_kernel)(
      dtype, family, kernel);
}

cc_ragged_problem cc_ragged_problem_of(const cc_call *call) {
  cc_ragged_problem problem = {cc_problem_of(call), call->options.segments,
                               cc_is_integer(call->dtype)};
  /* That may have taken the columns of an axis of one step for rows. */
  problem.tensor.outer = 1;
  problem.tensor.inner = call->shape.inner;
  return problem;
}

static cudacompat_status start(const cc_target *target, const cc_call *call,
                               const cc_ragged_problem *problem, const cc_ragged_plan *plan,
                               int index, char *scratch) {
  const cc_ragged_launch *planned = &plan->launches[index];
  cc_problem tensor = problem->tensor;
  tensor.family = cc_ragged_family(problem, planned->kernel);
  cc_ragged_arguments arguments = {.ragged = planned->ragged};
  cc_fill_arguments(call, &tensor, &arguments.common);
  cc_ragged *ragged = &arguments.ragged;
  ragged->offsets = call->options.offsets;
  ragged->offset_words = call->options.i32_offsets ? 1 : 2;
  if (scratch) {
    ragged->cuts = (cc_cut *)scratch;
    ragged->heads = scratch + plan->heads;
    ragged->tails = scratch + plan->tails;
  }

  cc_gpu_launch launch = {.grid = {(unsigned)planned->blocks},
                          .block = {(unsigned)ragged->threads, 1},
                          .cluster = 1,
                          .shared_bytes = (unsigned)planned->shared_bytes,
                          .may_start_early = index > 0 && target->context->limits.dependent_launch,
                          .stream = target->stream};
  const int64_t groups = cc_divide_up(ragged->inner, ragged->width);
  for (; ragged->first_group < groups; ragged->first_group += MOST_GROUPS) {
    launch.grid[1] = (unsigned)cc_min(groups - ragged->first_group, MOST_GROUPS);
    CC_TRY(cc_start_kernel(target, call->dtype, tensor.family,
                           CC_FIRST_RAGGED_KERNEL + (int)planned->kernel, &launch, &arguments));
  }
  return CUDACOMPAT_OK;
}

cudacompat_status cc_launch_ragged(const cc_target *target, const cc_call *call,
                                   const void *forced) {
  const cc_limits *limits = &target->context->limits;
  const cc_ragged_problem problem = cc_ragged_problem_of(call);
  const cc_ragged_config config =
      forced ? *(const cc_ragged_config *)forced : cc_choose_ragged(&problem, limits);
  cc_ragged_plan plan;
  if (!cc_plan_ragged(&problem, limits, &config, &plan)) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED,
                   "%s of these ragged rows cannot be laid out on this device",
                   cc_operation_name(call->operation));
  }
  cc_loan loan;
  CC_TRY(cc_borrow(target, call, plan.scratch_bytes, &loan));
  cudacompat_status status = CUDACOMPAT_OK;
  for (int i = 0; i < plan.launch_count && status == CUDACOMPAT_OK; i++)
    status = start(target, call, &problem, &plan, i, loan.memory);
  return cc_give_back(target, &loan, status);
}
