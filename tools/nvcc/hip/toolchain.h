/* ROCm's compiler, and the GPUs to build for. */
#ifndef CC_NVCC_HIP_TOOLCHAIN_H
#define CC_NVCC_HIP_TOOLCHAIN_H

#include "../command_line.h"

typedef struct cc_hip_toolchain {
  cc_list clang;   /* the compiler, with the flags that tell it where ROCm is */
  cc_list headers; /* how another compiler finds HIP's headers */
  cc_list runtime; /* how to link with HIP */
} cc_hip_toolchain;

const char *cc_find_hipcc(void);

cc_hip_toolchain cc_ask_hipcc(const char *hipcc);

/* An --offload-arch for each GPU that CUDACOMPAT_GPU names, or else for each in this machine. */
cc_list cc_offload_flags(const char *hipcc);

#endif
