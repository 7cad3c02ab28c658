/* cudaLaunchCooperativeKernelMultiDevice, over the driver's call, which CUDA 13 keeps. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_MULTI_DEVICE_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_MULTI_DEVICE_H
#pragma GCC system_header

#define cudaCooperativeLaunchMultiDeviceNoPreSync 0x01
#define cudaCooperativeLaunchMultiDeviceNoPostSync 0x02

struct cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};

/* CUDA_LAUNCH_PARAMS, without cuda.h. */
struct cudacompat_driver_launch {
  cudaFunction_t function;
  dim3 grid, block;
  unsigned shared_bytes;
  cudaStream_t stream;
  void **arguments;
};

/* Leaves the stream's device current: a kernel has another handle on each device. */
static __inline__ cudaError_t cudacompat_describe_launch(struct cudacompat_driver_launch *to,
                                                         const struct cudaLaunchParams *from) {
  int device = 0;
  cudaError_t status = cudaStreamGetDevice(from->stream, &device);
  if (status == cudaSuccess) status = cudaSetDevice(device);
  to->grid = from->gridDim;
  to->block = from->blockDim;
  to->shared_bytes = (unsigned)from->sharedMem;
  to->stream = from->stream;
  to->arguments = from->args;
  return status == cudaSuccess ? cudaGetFuncBySymbol(&to->function, from->func) : status;
}

static __inline__ cudaError_t cudaLaunchCooperativeKernelMultiDevice(
    struct cudaLaunchParams *launches, unsigned count, unsigned flags CUDACOMPAT_DEFAULT(0)) {
  struct cudacompat_driver_launch described[64];
  union {
    void *address;
    int (*call)(struct cudacompat_driver_launch *, unsigned, unsigned);
  } launch;
  int current = 0;
  unsigned i;
  cudaError_t status;
  if (!launches || count == 0 || count > sizeof described / sizeof *described) {
    return cudaErrorInvalidValue;
  }
  status = cudaGetDevice(&current);
  if (status != cudaSuccess) return status;
  for (i = 0; i < count && status == cudaSuccess; i++) {
    status = cudacompat_describe_launch(&described[i], &launches[i]);
  }
  cudaSetDevice(current);
  if (status != cudaSuccess) return status;
  status = cudaGetDriverEntryPointByVersion("cuLaunchCooperativeKernelMultiDevice", &launch.address,
                                            12000, cudaEnableDefault, NULL);
  if (status != cudaSuccess) return status;
  /* The two APIs number their errors alike. */
  return launch.address ? (cudaError_t)launch.call(described, count, flags) : cudaErrorNotSupported;
}

#endif
