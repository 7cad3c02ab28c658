/* CUDA's contexts, and the kernels in them. */
#include "../../kernels/abi/arguments.h"
#include "../../kernels/abi/probe.h"
#include "driver_cuda.h"

/* This needs the runtime's header first. */
#include "../../kernels/abi/toolkit.h"

enum { FIRST_DRIVER_TO_CAPTURE_DEPENDENT_LAUNCHES = 12030, LARGE_CLUSTER = 16 };

/* A default stream has the thread's context. Asking the stream when the thread has none yet would
 * count as an error in compute-sanitizer. */
static CUresult ask_context_of(cc_gpu_stream stream, CUcontext *context) {
  const bool is_default = (uintptr_t)stream <= (uintptr_t)cudaStreamPerThread;
  if (is_default && (cc_driver.ctx_get_current(context) || !*context)) {
    return CUDA_ERROR_INVALID_CONTEXT;
  }
  return cc_driver.stream_get_ctx(stream, context);
}

cc_gpu_error cc_gpu_context_of(cc_gpu_stream stream, cc_gpu_context *context) {
  /* Once the runtime has unloaded, the driver would follow a dangling stream. */
  int device = 0;
  cc_gpu_error error = cc_gpu_is_exiting() ? cudaGetDevice(&device) : cc_driver_load();
  if (error) return error;
  CUresult result = ask_context_of(stream, &context->handle);
  if (result == CUDA_ERROR_NOT_INITIALIZED || result == CUDA_ERROR_INVALID_CONTEXT ||
      result == CUDA_ERROR_CONTEXT_IS_DESTROYED) {
    /* Any runtime call on a stream starts the primary context. This one is safe in a capture. */
    enum cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    error = cudaStreamIsCapturing(stream, &status);
    if (error) return error;
    result = cc_driver.stream_get_ctx(stream, &context->handle);
  }
  return (cc_gpu_error)(result ? result : cc_driver.ctx_get_id(context->handle, &context->id));
}

cc_gpu_error cc_gpu_memory_context_of(cc_gpu_stream stream, cc_gpu_context *context) {
#if CC_TOOLKIT_HAS_GREEN_CONTEXTS
  if (cc_driver.stream_get_both_contexts) {
    CUgreenCtx green = NULL;
    const CUresult result = cc_driver.stream_get_both_contexts(stream, &context->handle, &green);
    return (cc_gpu_error)(result ? result : cc_driver.ctx_get_id(context->handle, &context->id));
  }
#endif
  return cc_gpu_context_of(stream, context);
}

cc_gpu_error cc_gpu_exchange_context(cc_gpu_context_handle *handle) {
  CUcontext previous = NULL;
  CUresult result = cc_driver.ctx_get_current(&previous);
  if (!result && previous != *handle) result = cc_driver.ctx_set_current(*handle);
  if (!result) *handle = previous;
  return (cc_gpu_error)result;
}

bool cc_gpu_stream_id(cc_gpu_stream stream, unsigned long long *id) {
  if (cc_driver.stream_get_id(stream, id) == CUDA_SUCCESS) return true;
  *id = (uintptr_t)stream;
  return false;
}

/* Through the driver, since cudaFuncSetAttribute clears the user's last error when it succeeds. */
cc_gpu_error cc_gpu_load_kernel(const void *kernel, const cc_limits *limits, void **function) {
  cudaFunction_t loaded = NULL;
  const cc_gpu_error error = cudaGetFuncBySymbol(&loaded, kernel);
  if (error) return error;
  CUresult result =
      cc_driver.func_set_attribute(loaded, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                   limits->shared_per_block - CC_STATIC_SHARED);
  if (!result && limits->max_cluster > CC_PORTABLE_CLUSTER) {
    result = cc_driver.func_set_attribute(loaded,
                                          CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
  }
  *function = loaded;
  return (cc_gpu_error)result;
}

cc_gpu_error cc_gpu_start(void *function, const cc_gpu_launch *launch, void *argument) {
  CUlaunchAttribute attributes[3];
  CUlaunchConfig config = {launch->grid[0],
                           launch->grid[1],
                           1,
                           launch->block[0],
                           launch->block[1],
                           1,
                           launch->shared_bytes,
                           launch->stream,
                           attributes,
                           0};
  if (launch->may_start_early) {
    attributes[config.numAttrs++] =
        (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                            .value.programmaticStreamSerializationAllowed = 1};
  }
  if (launch->is_cooperative) {
    attributes[config.numAttrs++] =
        (CUlaunchAttribute){.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value.cooperative = 1};
  }
  if (launch->cluster > 1) {
    attributes[config.numAttrs++] = (CUlaunchAttribute){
        .id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value.clusterDim = {1, launch->cluster, 1}};
  }
  return (cc_gpu_error)cc_driver.launch_kernel(&config, function, &argument, NULL);
}

/* False if it cannot tell, and a green context may have fewer than the limits say. */
static bool count_multiprocessors(cc_limits *limits) {
#if CC_TOOLKIT_HAS_GREEN_CONTEXTS
  CUcontext current = NULL;
  CUdevResource own = {0};
  if (cc_driver.ctx_get_dev_resource && !cc_driver.ctx_get_current(&current) &&
      !cc_driver.ctx_get_dev_resource(current, &own, CU_DEV_RESOURCE_TYPE_SM) && own.sm.smCount) {
    limits->multiprocessors = (int)own.sm.smCount;
    return true;
  }
#else
  (void)limits;
#endif
  return false;
}

/* The largest cluster of the largest blocks. A slice of a GPU may hold fewer than the whole. */
static cc_gpu_error query_max_cluster(const cc_gpu_properties *properties, cc_gpu_stream stream,
                                      cc_limits *limits) {
  const void *kernel = cc_probe_kernel();
  const bool large = properties->major == 9 || properties->major == 10;
  limits->max_cluster = large ? LARGE_CLUSTER : CC_PORTABLE_CLUSTER;
  const cudaLaunchConfig_t config = {
      .gridDim = {LARGE_CLUSTER, 1, 1},
      .blockDim = {(unsigned)limits->max_threads, 1, 1},
      .dynamicSmemBytes = (size_t)(limits->shared_per_block - CC_STATIC_SHARED),
      .stream = stream};
  int fits = 1;
  void *function = NULL;
  cc_gpu_error error = cc_gpu_load_kernel(kernel, limits, &function);
  if (!error) error = cudaOccupancyMaxPotentialClusterSize(&fits, kernel, &config);
  while (limits->max_cluster > 1 && limits->max_cluster > fits) limits->max_cluster /= 2;
  return error;
}

cc_gpu_error cc_gpu_context_limits(const cc_gpu_properties *properties, cc_gpu_stream stream,
                                   cc_limits *limits) {
  /* The device's own count is the one that MPS lowers. */
  limits->cooperative_launch = count_multiprocessors(limits) && properties->cooperativeLaunch &&
                               limits->multiprocessors <= properties->multiProcessorCount;
  /* Kernels that the driver compiles from older PTX lack what this GPU added. */
  struct cudaFuncAttributes kernel;
  const cc_gpu_error error = cudaFuncGetAttributes(&kernel, cc_probe_kernel());
  if (error || !CC_TOOLKIT_HAS_CLUSTERS || kernel.ptxVersion < CC_CLUSTER_ARCH) return error;
  limits->dependent_launch = cc_driver_version() >= FIRST_DRIVER_TO_CAPTURE_DEPENDENT_LAUNCHES;
  return properties->clusterLaunch ? query_max_cluster(properties, stream, limits) : cudaSuccess;
}
