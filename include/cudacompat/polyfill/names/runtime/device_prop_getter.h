/* Makes cudaGetDeviceProperties fill the fields of device_prop_fields.h. As in glibc's fortified
 * functions, the body replaces calls alone: the symbol and its address stay the runtime's. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_DEVICE_PROP_GETTER_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_DEVICE_PROP_GETTER_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

extern cudaError_t cudacompat_bare_device_properties(struct cudaDeviceProp *,
                                                     int) __asm__("cudaGetDeviceProperties");

extern __inline__ __attribute__((__gnu_inline__, __always_inline__)) cudaError_t
cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
  /* In the order of the fields, which end the struct. Naming those would raise their warning. */
  const enum cudaDeviceAttr attributes[8] = {cudaDevAttrClockRate,
                                             cudaDevAttrMemoryClockRate,
                                             cudaDevAttrGpuOverlap,
                                             cudaDevAttrKernelExecTimeout,
                                             cudaDevAttrComputeMode,
                                             cudaDevAttrMaxTexture1DLinearWidth,
                                             cudaDevAttrSingleToDoublePrecisionPerfRatio,
                                             cudaDevAttrReserved96};
  cudaError_t status = cudacompat_bare_device_properties(properties, device);
  int i;
  for (i = 0; i < 8 && status == cudaSuccess; i++) {
    status = cudaDeviceGetAttribute((int *)(properties + 1) - 8 + i, attributes[i], device);
  }
  return status;
}

#ifdef __cplusplus
}
#endif

#endif
