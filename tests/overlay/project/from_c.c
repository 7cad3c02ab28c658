/* CUDA's headers in C. */
#include <cuComplex.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdio.h>

/* Compiled and linked, but never called. */
CUresult use_the_driver(struct cudaDeviceProp *device, enum cudaMemcpyKind kind) {
  CUdeviceptr memory = 0;
  void *pinned = NULL;
  cudaGetDeviceProperties(device, 0);
  cudaMallocHost(&pinned, device->sharedMemPerMultiprocessor);
  cuMemAlloc(&memory, 8);
  cuMemcpyHtoD(memory + 4, "abc", 4);
  cudaMemcpy(pinned, device, 4, kind);
  cuOccupancyMaxPotentialBlockSize(&device->major, &device->minor, NULL, NULL, 0, 0);
  switch (cudaGetLastError()) {
    case cudaErrorInvalidDevicePointer:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
      return CUDA_ERROR_UNKNOWN;
    default:
      return cuMemFree(memory);
  }
}

int from_c(void) { return (int)cuCreal(make_cuDoubleComplex(__alignof__(float4), 0)); }

#ifdef ALONE
int main(void) { return printf("%d\n", from_c()) < 0; }
#endif
