#include "reduce_axes.h"

#include "launchers/arguments.h"
#include "launchers/dispatch.h"
#include "launchers/launch.h"
#include "launchers/validate.h"
#include "status.h"

static const void *moved(const void *pointer, int64_t bytes) {
  return pointer ? (const char *)pointer + bytes : NULL;
}

/* The input counts as all that lies between its lowest element and its highest. */
static cudacompat_status validate_buffers(const cc_axes_call *c, cc_buffers *buffers) {
  const int64_t before = c->view.before * cc_dtype_size(c->call.dtype);
  if (c->call.in && (uintptr_t)c->call.in <= (uint64_t)before) {
    return cc_refuse("the negative strides lead from in, %p, past address 0", c->call.in);
  }
  cc_list_buffers(&c->call, buffers);
  cc_buffer *const in = &buffers->list[0];
  in->start = moved(c->call.in, -before);
  in->runs = 1;
  in->length = in->pitch = c->view.axis ? c->view.before + 1 + c->view.after : 0;
  return cc_validate_buffers(&c->call, buffers);
}

cudacompat_status cc_prepare_axes(const cc_layout *layout, cc_axes_call *c, cc_buffers *buffers) {
  cc_call *const call = &c->call;
  cc_view *const view = &c->view;
  CC_TRY(cc_validate_tensor(call->dtype, (cudacompat_shape){0}));
  CC_TRY(cc_read_view(layout, call->dtype, view));
  if (view->rows > 0 && view->axis == 0 && cc_picks_element(call->operation)) {
    return cc_refuse("a reduced dimension has size 0, and an empty row has no %s",
                     cc_operation_name(call->operation));
  }
  call->shape = (cudacompat_shape){view->rows, view->axis, 1}; /* which sizes the workspace */
  call->is_view = true;
  CC_TRY(cc_validate_request(call));
  if (cc_is_empty(call)) return CUDACOMPAT_OK;
  CC_TRY(validate_buffers(c, buffers));

  call->in = moved(call->in, cc_simplify_view(call->operation, view) * cc_dtype_size(call->dtype));
  c->is_shape = cc_view_as_shape(view, &call->shape, &call->options.in_pitch);
  if (!c->is_shape) {
    call->shape = (cudacompat_shape){1, view->axis, view->rows};
    call->options.in_pitch = 0;
  }
  return CUDACOMPAT_OK;
}

bool cc_plan_axes_call(const cc_axes_call *c, const cc_limits *limits, cc_problem *problem,
                       cc_plan *plan, cc_axes_arguments *arguments) {
  *problem = cc_problem_of(&c->call);
  problem->outer = 1;
  problem->inner = c->view.rows;
  if (problem->family == CC_PLAIN_SOFTMAX) problem->family = CC_SCALED_SOFTMAX;
  cc_fill_arguments(&c->call, problem, &arguments->common);
  cc_axes_config config;
  cc_choose_axes(&c->view, problem, limits, c->tuning, &config);
  return cc_plan_axes(&config, problem, limits, plan, arguments);
}

static cudacompat_status launch(const cc_target *target, const cc_call *call, const void *detail) {
  const cc_axes_call *const c = detail;
  if (c->is_shape) return cc_launch(target, call, NULL);
  cc_problem problem;
  cc_plan plan;
  cc_axes_arguments arguments;
  if (!cc_plan_axes_call(c, &target->context->limits, &problem, &plan, &arguments)) {
    return cc_fail(CUDACOMPAT_ERROR_UNSUPPORTED, "this view cannot be laid out on this device");
  }
  return cc_launch_plan(target, call, problem.family, &plan, &arguments.common);
}

cudacompat_status cc_run_axes(const cc_call *call, const cc_layout *layout,
                              const cc_axes_tuning *tuning) {
  cc_axes_call c = {.call = *call, .tuning = tuning};
  cc_buffers buffers;
  CC_TRY(cc_prepare_axes(layout, &c, &buffers));
  return cc_is_empty(&c.call) ? CUDACOMPAT_OK : cc_in_context(&c.call, &buffers, launch, &c);
}

cudacompat_status cudacompat_reduce_axes(cudacompat_op op, cudacompat_dtype dtype, int rank,
                                         const int64_t *sizes, const int64_t *strides,
                                         unsigned axes, const void *in, void *out,
                                         const cudacompat_options *options,
                                         cudacompat_stream stream) {
  CC_TRY(cc_validate_op(op));
  cc_call call = {
      .operation = (cc_operation)op, .dtype = dtype, .in = in, .out = out, .stream = stream};
  CC_TRY(cc_read_options(options, &call.options));
  return cc_run_axes(&call, &(cc_layout){rank, sizes, strides, axes}, &cc_default_axes_tuning);
}
