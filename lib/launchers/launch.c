#include "launch.h"

#include "dispatch.h"
#include "scratch/scratch.h"
#include "status.h"
#include "validate.h"

static cc_variant variant_of(const cc_call *call, const cc_problem *problem) {
  const cc_operation operation = call->operation;
  return (cc_variant){.minimum = operation == CC_MIN || operation == CC_ARGMIN,
                      .mean = operation == CC_MEAN,
                      .logarithm = operation == CC_LOG_SOFTMAX ||
                                   operation == CC_LOG_SOFTMAX_BACKWARD ||
                                   operation == CC_LOG_SOFTMAX_FROM_STATS,
                      .per_row = !problem->elementwise,
                      .pairs = operation == CC_SOFTMAX_STATS,
                      .f32_output = call->options.f32_output != 0};
}

static cc_mask mask_of(const cc_call *call, const cc_fusion *fusion) {
  const cc_mask_shape shape = cc_mask_shape_of(call);
  const int64_t heads = cc_max(call->options.heads, 1);
  const int64_t queries = cc_max(call->options.queries, 1);
  const uint64_t query_stride = shape.queries > 1 ? shape.pitch : 0;
  const uint64_t head_stride = shape.heads > 1 ? shape.queries * shape.pitch : 0;
  const uint64_t batch_stride = shape.batch > 1 ? shape.heads * shape.queries * shape.pitch : 0;
  return (cc_mask){.data = call->options.mask,
                   .type = call->options.mask_type,
                   .element_size = cc_mask_element_size(call),
                   .row_step = query_stride,
                   .matrix_step = head_stride - queries * query_stride,
                   .batch_step = batch_stride - heads * head_stride,
                   .by_queries = fusion->by_queries,
                   .by_batch_rows = cc_divider_of(heads * queries)};
}

static cc_fusion fusion_of(const cc_call *call, const cc_problem *problem) {
  const cudacompat_options *options = &call->options;
  cc_fusion fusion = {.scale = options->scale,
                      .scale_f32 = call->dtype == CUDACOMPAT_F64 ? 0 : (float)options->scale,
                      .row_scale = options->row_scale,
                      .queries = cc_max(options->queries, 1),
                      .lengths = options->lengths,
                      .causal = options->causal != 0,
                      .causal_offset = cc_min(options->causal_offset, call->shape.axis)};
  fusion.by_queries = cc_divider_of(fusion.queries);
  if (problem->shares_large_mask) {
    fusion.matrices = call->shape.outer / fusion.queries;
    fusion.by_matrices = cc_divider_of(fusion.matrices);
  }
  return fusion;
}

/* Small enough that finite terms have a finite sum, however it is rounded. */
static float share_in_mean(int64_t axis) {
  return 0.5F / (float)cc_power_below(axis + (axis >> 17));
}

static cudacompat_status launch_steps(const cc_call *call, const cc_problem *problem,
                                      const cc_plan *plan, const cc_target *target,
                                      void *partials) {
  cc_arguments arguments = {.in = call->in,
                            .second_in = call->dy,
                            .out = call->out,
                            .rows = problem->outer * problem->inner,
                            .axis = problem->axis,
                            .in_pitch = problem->in_pitch * problem->size,
                            .out_pitch = problem->out_pitch * problem->output_size,
                            .variant = variant_of(call, problem),
                            .partials = partials};
  if (problem->family == CC_TOTAL) {
    arguments.share = call->operation == CC_MEAN ? share_in_mean(problem->axis) : 1;
  }
  if (cc_has(problem->family, CC_SCALES)) arguments.fusion = fusion_of(call, problem);
  if (call->options.mask && problem->axis > 0) arguments.mask = mask_of(call, &arguments.fusion);

  for (int i = 0; i < plan->step_count; ++i) {
    CC_TRY(cc_dispatch(target, call->dtype, problem->family, &plan->steps[i], &arguments));
  }
  return CUDACOMPAT_OK;
}

static cudacompat_status run_on(const cc_target *target, const cc_call *call,
                                const cc_config *forced) {
  const cc_limits *limits = &target->context->limits;
  const cc_problem problem = cc_problem_of(call);
  cc_plan plan;
  if (!forced) cc_choose(&problem, limits, cc_tuning_for(limits->architecture), &plan);
  if (forced ? !cc_make_plan(&problem, limits, forced, &plan) : plan.step_count == 0) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "%s cannot be laid out on this device",
                   cc_operation_name(call->operation));
  }

  /* The kernels only read the partials when those are the shards' statistics. */
  if (plan.scratch_bytes == 0) {
    return launch_steps(call, &problem, &plan, target, (void *)call->stats);
  }
  char *const workspace = call->options.workspace;
  if (workspace) {
    const size_t to_boundary = -(uintptr_t)workspace % CC_MAX_STATE_BYTES;
    return launch_steps(call, &problem, &plan, target, workspace + to_boundary);
  }
  cc_scratch scratch;
  CC_TRY(cc_scratch_acquire(target, plan.scratch_bytes, &scratch));
  const cudacompat_status launched = launch_steps(call, &problem, &plan, target, scratch.memory);
  const cudacompat_status released = cc_scratch_release(target, &scratch);
  return launched != CUDACOMPAT_OK ? launched : released;
}

cudacompat_status cc_run(const cc_call *call, const cc_config *forced) {
  cc_buffers buffers;
  CC_TRY(cc_validate(call, &buffers));
  if (cc_is_empty(call)) return CUDACOMPAT_OK;

  cc_target target;
  CC_TRY(cc_enter_context(call->stream, &target));
  cudacompat_status status = cc_validate_reach(&buffers, &target);
  if (status == CUDACOMPAT_OK) status = run_on(&target, call, forced);
  cc_leave_context(&target);
  return status;
}
