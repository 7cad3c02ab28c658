#include "dispatch.h"

#include "../../kernels/abi/axes.h"
#include "arguments.h"
#include "ragged/launch.h"

static const void *find_kernel(cudacompat_dtype dtype, cc_family family, int kernel) {
  static cc_kernel_finder *const finders[CC_DTYPE_COUNT][CC_MODULE_COUNT] = {
      [CUDACOMPAT_F32] = {cc_reduction_kernel_f32, cc_softmax_kernel_f32, cc_loss_kernel_f32},
      [CUDACOMPAT_F16] = {cc_reduction_kernel_f16, cc_softmax_kernel_f16, cc_loss_kernel_f16},
      [CUDACOMPAT_BF16] = {cc_reduction_kernel_bf16, cc_softmax_kernel_bf16, cc_loss_kernel_bf16},
      [CUDACOMPAT_F64] = {cc_reduction_kernel_f64, cc_softmax_kernel_f64},
      [CUDACOMPAT_I32] = {cc_reduction_kernel_i32},
      [CUDACOMPAT_I64] = {cc_reduction_kernel_i64}};
  if (kernel >= CC_FIRST_VIEW_KERNEL) {
    return cc_find_view_kernel(dtype, family, kernel - CC_FIRST_VIEW_KERNEL);
  }
  if (kernel >= CC_FIRST_RAGGED_KERNEL) {
    return cc_find_ragged_kernel(dtype, family,
                                 (cc_ragged_kernel)(kernel - CC_FIRST_RAGGED_KERNEL));
  }
  cc_kernel_finder *const finder = finders[dtype][cc_module_of(family)];
  return finder ? finder(family, (cc_kernel)kernel) : NULL;
}

enum { KERNEL_NUMBERS = CC_DTYPE_COUNT * CC_FAMILY_COUNT * CC_FAMILY_KERNELS };
_Static_assert((int)KERNEL_NUMBERS <= (int)CC_MAX_KERNELS, "a context has room for each kernel");

/* Gives NULL for a kernel that the catalog lacks. */
static cc_gpu_error load(cc_context *context, cudacompat_dtype dtype, cc_family family, int kernel,
                         void **function) {
  const int number = ((int)dtype * CC_FAMILY_COUNT + (int)family) * CC_FAMILY_KERNELS + kernel;
  *function = cc_gpu_is_exiting() ? NULL : context->functions[number];
  const void *address = *function ? NULL : find_kernel(dtype, family, kernel);
  if (!address) return GPU(Success);
  const cc_capture_mode mode = cc_relax_capture();
  const cc_gpu_error error = cc_gpu_load_kernel(address, &context->limits, function);
  cc_restore_capture(mode);
  if (!error) context->functions[number] = *function;
  return error;
}

void cc_preload_kernels(void) {
  /* The legacy stream would spoil the capture of a stream that is ordered with it. */
  cc_target target;
  if (cc_enter_context(GPU(StreamPerThread), &target) != CUDACOMPAT_OK) return;
  void *function = NULL;
  for (int i = 0; i < KERNEL_NUMBERS; i++) {
    const int kernel = i % CC_FAMILY_KERNELS, family = i / CC_FAMILY_KERNELS % CC_FAMILY_COUNT;
    const int dtype = i / CC_FAMILY_KERNELS / CC_FAMILY_COUNT;
    if (!cc_succeeded(load(target.context, dtype, family, kernel, &function))) break;
  }
  cc_leave_context(&target);
}

cudacompat_status cc_start_kernel(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                                  int kernel, const cc_gpu_launch *launch, void *argument) {
  void *function = NULL;
  CC_TRY(cc_check(load(target->context, dtype, family, kernel, &function), "loading a kernel"));
  return cc_check(cc_gpu_start(function, launch, argument), "launching a kernel");
}

cudacompat_status cc_dispatch(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                              const cc_step *step, cc_arguments *arguments) {
  cc_gpu_launch launch = {
      .grid = {0, (unsigned)step->geometry.row_blocks},
      .block = {(unsigned)(step->threads / step->block_rows), (unsigned)step->block_rows},
      .cluster = (unsigned)step->geometry.cluster,
      .shared_bytes = (unsigned)step->shared_bytes,
      .may_start_early = step->follows_partial && target->context->limits.dependent_launch,
      .is_cooperative = step->is_cooperative,
      .stream = target->stream};
  if (step->is_cooperative) arguments->tag = cc_new_tag();
  arguments->block_x = (uint16_t)launch.block[0];
  arguments->block_y = (uint8_t)launch.block[1];
  arguments->numbering = step->numbering;
  arguments->geometry = step->geometry;
  for (int64_t first = 0; first < step->groups; first += CC_MAX_GROUPS) {
    arguments->geometry.first_group = first;
    launch.grid[0] = (unsigned)cc_min(step->groups - first, CC_MAX_GROUPS);
    CC_TRY(cc_start_kernel(target, dtype, family, (int)step->kernel, &launch, arguments));
  }
  return CUDACOMPAT_OK;
}
