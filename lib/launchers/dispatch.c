#include "dispatch.h"

/* After the runtime's header. */
#include "../../kernels/abi/toolkit.h"

static const void *find_kernel(cudacompat_dtype dtype, cc_family family, cc_kernel kernel) {
  static cc_kernel_finder *const finders[CC_DTYPE_COUNT][2] = {
      [CUDACOMPAT_F32] = {cc_reduction_kernel_f32, cc_softmax_kernel_f32},
      [CUDACOMPAT_F16] = {cc_reduction_kernel_f16, cc_softmax_kernel_f16},
      [CUDACOMPAT_BF16] = {cc_reduction_kernel_bf16, cc_softmax_kernel_bf16},
      [CUDACOMPAT_F64] = {cc_reduction_kernel_f64, cc_softmax_kernel_f64},
      [CUDACOMPAT_I32] = {cc_reduction_kernel_i32},
      [CUDACOMPAT_I64] = {cc_reduction_kernel_i64}};
  cc_kernel_finder *const finder = finders[dtype][family >= CC_PLAIN_SOFTMAX];
  return finder ? finder(family, kernel) : NULL;
}

enum { KERNEL_NUMBERS = CC_DTYPE_COUNT * CC_FAMILY_COUNT * CC_KERNEL_COUNT };
_Static_assert((int)KERNEL_NUMBERS <= (int)CC_MAX_KERNELS, "a context has a flag for each kernel");

static int kernel_number(cudacompat_dtype dtype, cc_family family, cc_kernel kernel) {
  return ((int)dtype * CC_FAMILY_COUNT + (int)family) * CC_KERNEL_COUNT + (int)kernel;
}

void cc_preload_kernels(void) {
  /* The legacy stream would spoil the capture of a stream that is ordered with it. */
  cc_target target;
  if (cc_enter_context(GPU(StreamPerThread), &target) != CUDACOMPAT_OK) return;
  const cc_capture_mode mode = cc_relax_capture();
  for (int number = 0; number < KERNEL_NUMBERS; number++) {
    const void *kernel =
        find_kernel(number / CC_KERNEL_COUNT / CC_FAMILY_COUNT,
                    number / CC_KERNEL_COUNT % CC_FAMILY_COUNT, number % CC_KERNEL_COUNT);
    if (kernel && !cc_succeeded(cc_gpu_load_kernel(kernel))) break;
  }
  cc_restore_capture(mode);
  cc_leave_context(&target);
}

typedef struct launch {
  const cc_target *target;
  const cc_step *step;
  const void *kernel;
  atomic_bool *has_opted_in;
  bool may_start_early;
  dim3 grid, block;
  void *parameters[1];
} launch;

#if CC_BACKEND_HIP
static cc_gpu_error start(launch *l) {
  return hipLaunchKernel(l->kernel, l->grid, l->block, l->parameters, (size_t)l->step->shared_bytes,
                         l->target->stream);
}
#else
enum { PORTABLE_SHARED_BYTES = 48 << 10 };

static cc_gpu_error start_as_allowed(launch *l) {
  cudaLaunchAttribute attributes[2];
  cudaLaunchConfig_t config = {.gridDim = l->grid,
                               .blockDim = l->block,
                               .dynamicSmemBytes = (size_t)l->step->shared_bytes,
                               .stream = l->target->stream,
                               .attrs = attributes};
  if (l->may_start_early) {
    attributes[config.numAttrs++] =
        (cudaLaunchAttribute){.id = cudaLaunchAttributeProgrammaticStreamSerialization,
                              .val.programmaticStreamSerializationAllowed = 1};
  }
  if (l->step->geometry.cluster > 1) {
    attributes[config.numAttrs++] =
        (cudaLaunchAttribute){.id = cudaLaunchAttributeClusterDimension,
                              .val.clusterDim = {1, (unsigned)l->step->geometry.cluster, 1}};
  }
  return cudaLaunchKernelExC(&config, l->kernel, l->parameters);
}

static cc_gpu_error start(launch *l) {
  const bool is_portable = l->step->shared_bytes + CC_STATIC_SHARED <= PORTABLE_SHARED_BYTES &&
                           l->step->geometry.cluster <= CC_PORTABLE_CLUSTER;
  if (!is_portable && !*l->has_opted_in) {
    const cc_limits *limits = &l->target->context->limits;
    const cc_gpu_error error =
        cc_cuda_opt_in(l->kernel, limits->shared_per_block - CC_STATIC_SHARED,
                       limits->max_cluster > CC_PORTABLE_CLUSTER);
    if (error) return error;
    *l->has_opted_in = true;
  }
  return start_as_allowed(l);
}
#endif

cudacompat_status cc_dispatch(const cc_target *target, cudacompat_dtype dtype, cc_family family,
                              const cc_step *step, cc_arguments *arguments) {
  launch l = {
      .target = target,
      .step = step,
      .kernel = find_kernel(dtype, family, step->kernel),
      .has_opted_in = &target->context->has_opted_in[kernel_number(dtype, family, step->kernel)],
      .may_start_early = step->follows_partial && target->context->limits.dependent_launch,
      .grid = {0, (unsigned)step->geometry.slices, 1},
      .block = {(unsigned)(step->threads / step->block_rows), (unsigned)step->block_rows, 1},
      .parameters = {arguments}};
  arguments->block_x = (uint16_t)l.block.x;
  arguments->block_y = (uint8_t)l.block.y;
  arguments->numbering = step->numbering;
  arguments->geometry = step->geometry;
  for (int64_t first = 0; first < step->groups; first += CC_MAX_GROUPS) {
    arguments->geometry.first_group = first;
    l.grid.x = (unsigned)cc_min(step->groups - first, CC_MAX_GROUPS);
    CC_TRY(cc_check(start(&l), "launching a kernel"));
  }
  return CUDACOMPAT_OK;
}
