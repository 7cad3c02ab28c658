#include "launch.h"

#include "arguments.h"
#include "dispatch.h"
#include "ragged/launch.h"
#include "status.h"
#include "validate.h"

cudacompat_status cc_borrow(const cc_target *target, const cc_call *call, size_t bytes,
                            cc_loan *loan) {
  char *const workspace = call->options.workspace;
  *loan = (cc_loan){0};
  if (bytes == 0) return CUDACOMPAT_OK;
  if (!workspace) CC_TRY(cc_scratch_acquire(target, bytes, &loan->scratch));
  loan->memory =
      workspace ? workspace + -(uintptr_t)workspace % CC_MAX_STATE_BYTES : loan->scratch.memory;
  return CUDACOMPAT_OK;
}

cudacompat_status cc_give_back(const cc_target *target, const cc_loan *loan,
                               cudacompat_status launched) {
  if (!loan->scratch.memory) return launched;
  const cudacompat_status released = cc_scratch_release(target, &loan->scratch);
  return launched != CUDACOMPAT_OK ? launched : released;
}

cudacompat_status cc_launch_plan(const cc_target *target, const cc_call *call, cc_family family,
                                 const cc_plan *plan, cc_arguments *arguments) {
  cc_loan loan;
  CC_TRY(cc_borrow(target, call, plan->scratch_bytes, &loan));
  /* The kernels only read the partials when those are the shards' statistics. */
  arguments->partials = loan.memory ? loan.memory : (void *)call->stats;
  cudacompat_status status = CUDACOMPAT_OK;
  for (int i = 0; i < plan->step_count && status == CUDACOMPAT_OK; ++i) {
    status = cc_dispatch(target, call->dtype, family, &plan->steps[i], arguments);
  }
  return cc_give_back(target, &loan, status);
}

cudacompat_status cc_launch(const cc_target *target, const cc_call *call, const void *forced) {
  const cc_limits *limits = &target->context->limits;
  const cc_problem problem = cc_problem_of(call);
  cc_plan plan;
  if (!forced) cc_choose(&problem, limits, cc_tuning_for(limits->architecture), &plan);
  if (forced ? !cc_make_plan(&problem, limits, forced, &plan) : plan.step_count == 0) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "%s cannot be laid out on this device",
                   cc_operation_name(call->operation));
  }

  cc_arguments arguments;
  cc_fill_arguments(call, &problem, &arguments);
  return cc_launch_plan(target, call, problem.family, &plan, &arguments);
}

cudacompat_status cc_in_context(const cc_call *call, const cc_buffers *buffers, cc_launcher *launch,
                                const void *detail) {
  cc_target target;
  CC_TRY(cc_enter_context(call->stream, &target));
  cudacompat_status status = cc_validate_reach(buffers, &target);
  if (status == CUDACOMPAT_OK) status = launch(&target, call, detail);
  cc_leave_context(&target);
  return status;
}

cudacompat_status cc_run(const cc_call *call, const void *forced) {
  cc_buffers buffers;
  CC_TRY(cc_validate(call, &buffers));
  if (cc_is_empty(call)) return CUDACOMPAT_OK;
  return cc_in_context(call, &buffers, cc_is_ragged(call) ? cc_launch_ragged : cc_launch, forced);
}
