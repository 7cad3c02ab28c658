/* Compiles a kernel that uses the headers while the program runs, with NVRTC. Needs CUDA 12.8.
 *
 *   cc runtime_kernel.c -I$CUDA_HOME/include -L$CUDA_HOME/lib64 -lnvrtc -lcudart -o runtime_kernel
 *   ./runtime_kernel $(pkg-config --cflags cudacompat) \
 *     -I$CUDA_HOME/include -I$CUDA_HOME/include/cccl
 *
 * The arguments are NVRTC's options. */
#include <cuda_runtime_api.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 256, BLOCKS = 4 };

static const char source[] =
    "#include <cudacompat.h>\n"
    "extern \"C\" __global__ void largest_block_sum(float *largest) {\n"
    "  const auto value = cudacompat::convert<cudacompat::half>(blockIdx.x + threadIdx.x % 2);\n"
    "  const auto sum = cudacompat::block_reduce(value, cudacompat::Sum<>{});\n"
    "  if (threadIdx.x == 0) cudacompat::atomic_max(largest, cudacompat::convert<float>(sum));\n"
    "}\n";

static void fail(const char *message) {
  (void)fprintf(stderr, "runtime_kernel: %s\n", message);
  exit(EXIT_FAILURE);
}

static void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) fail(cudaGetErrorString(error));
}

static void check_nvrtc(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) fail(nvrtcGetErrorString(result));
}

static char *allocate(size_t bytes) {
  char *memory = malloc(bytes);
  if (!memory) fail("out of memory");
  return memory;
}

/* Gives the machine code, which the caller frees. */
static char *compile(int option_count, const char *const *options) {
  nvrtcProgram program = NULL;
  size_t bytes = 0;
  check_nvrtc(nvrtcCreateProgram(&program, source, "kernel.cu", 0, NULL, NULL));
  if (nvrtcCompileProgram(program, option_count, options) != NVRTC_SUCCESS) {
    check_nvrtc(nvrtcGetProgramLogSize(program, &bytes));
    char *log = allocate(bytes);
    check_nvrtc(nvrtcGetProgramLog(program, log));
    fail(log);
  }
  check_nvrtc(nvrtcGetCUBINSize(program, &bytes));
  char *code = allocate(bytes);
  check_nvrtc(nvrtcGetCUBIN(program, code));
  check_nvrtc(nvrtcDestroyProgram(&program));
  return code;
}

int main(int argc, char **argv) {
  int major = 0;
  int minor = 0;
  check_cuda(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0));
  check_cuda(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0));
  char architecture[32];
  (void)snprintf(architecture, sizeof architecture, "-arch=sm_%d%d", major, minor);
  argv[0] = architecture;
  char *code = compile(argc, (const char *const *)argv);

  cudaLibrary_t library = NULL;
  cudaKernel_t kernel = NULL;
  check_cuda(cudaLibraryLoadData(&library, code, NULL, NULL, 0, NULL, NULL, 0));
  check_cuda(cudaLibraryGetKernel(&kernel, library, "largest_block_sum"));

  float largest = 0;
  void *on_device = NULL;
  void *arguments[] = {&on_device};
  check_cuda(cudaMalloc(&on_device, sizeof largest));
  check_cuda(cudaMemset(on_device, 0, sizeof largest));
  check_cuda(
      cudaLaunchKernel(kernel, (dim3){BLOCKS, 1, 1}, (dim3){THREADS, 1, 1}, arguments, 0, 0));
  check_cuda(cudaMemcpy(&largest, on_device, sizeof largest, cudaMemcpyDeviceToHost));
  printf("the largest block's sum is %g\n", largest);

  check_cuda(cudaFree(on_device));
  check_cuda(cudaLibraryUnload(library));
  free(code);
  return EXIT_SUCCESS;
}
