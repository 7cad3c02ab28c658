/* Puts the eight fields that CUDA 13 removed from cudaDeviceProp in the last of its reserved words,
 * so that it keeps its name, size and offsets. Many headers lead to the struct, so this is done by
 * a macro on its last named member, which CUDA 12 lacks. The macro expands once and removes itself.
 */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_DEVICE_PROP_FIELDS_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_DEVICE_PROP_FIELDS_H
#pragma GCC system_header

/* A plain int cannot tell who filled it, and a wrapped one would not pass through printf. */
#ifdef CUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP
#define CUDACOMPAT_OLD_FIELD(name) int name;
#else
#define CUDACOMPAT_OLD_FIELD(name)                                                                \
  int name __attribute__((__deprecated__(                                                         \
      "is 0 unless code built with the polyfill called cudaGetDeviceProperties for this struct. " \
      "If it did, define CUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP")));
#endif

/* The toolkit's own `reserved` ends up in a struct that nothing uses. */
/* clang-format off */
#pragma push_macro("hostNumaMultinodeIpcSupported")
#define hostNumaMultinodeIpcSupported                        \
    hostNumaMultinodeIpcSupported;                           \
    int reserved[48];                                        \
    CUDACOMPAT_OLD_FIELD(clockRate)                          \
    CUDACOMPAT_OLD_FIELD(memoryClockRate)                    \
    CUDACOMPAT_OLD_FIELD(deviceOverlap)                      \
    CUDACOMPAT_OLD_FIELD(kernelExecTimeoutEnabled)           \
    CUDACOMPAT_OLD_FIELD(computeMode)                        \
    CUDACOMPAT_OLD_FIELD(maxTexture1DLinear)                 \
    CUDACOMPAT_OLD_FIELD(singleToDoublePrecisionPerfRatio)   \
    CUDACOMPAT_OLD_FIELD(cooperativeMultiDeviceLaunch)       \
  };                                                         \
  _Pragma("pop_macro(\"hostNumaMultinodeIpcSupported\")")    \
  struct __device_builtin__ cudacompat_device_prop_tail {    \
    int unused
/* clang-format on */

#endif
