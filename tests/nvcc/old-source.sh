#!/usr/bin/env bash
# Source and flags from before CUDA 13. Each case fails with plain nvcc, and builds with ours.
source "${top_srcdir:?}/tests/nvcc/common.sh"
use_cuda_13
mkdir temporary
export TMPDIR=$PWD/temporary

# fixes REGEX ARGUMENT...: nvcc fails with this message, and cudacompat-nvcc succeeds.
fixes() {
  local output
  ! output=$("$NVCC" "${@:2}" 2>&1) || die "plain nvcc builds ${*:2}"
  [[ $output =~ $1 ]] || die "plain nvcc fails for another reason: $output"
  cudacompat-nvcc "${@:2}"
}

say 'A dropped architecture, with the intrinsics that it had'
cat >warp.cu <<'END'
#include <stdio.h>
__managed__ int sum, second, seen;
__managed__ unsigned odd;
__global__ void vote() {
  int v = threadIdx.x, b = __ballot(v & 1), s = __shfl(v, 1), a = __any(v == 7);
  for (int d = 16; d; d /= 2) v += __shfl_down(v, d);
  if (threadIdx.x == 0) sum = v, odd = b, second = s, seen = a;
}
int main() {
  vote<<<1, 32>>>();
  printf("%d ", cudaThreadSynchronize());
  printf("%d %x %d %d\n", sum, odd, second, seen);
}
END
fixes 'Unsupported gpu architecture' -gencode arch=compute_50,code=sm_50 -std=c++03 warp.cu -o warp
run_on_gpu '^0 496 aaaaaaaa 1 1$' ./warp
fixes '__shfl' -ptx warp.cu

say 'The example'
fixes 'Unsupported gpu architecture' -arch=sm_60 "$top_srcdir/examples/old_program.cu" -o example
run_on_gpu 'at [1-9][0-9]+ MHz: the largest is 99$' ./example

say 'One command, with a file that needs C++17 and one that it rejects'
cat >new.cu <<'END'
#include <cuda/std/type_traits>
static_assert(__cplusplus == 201703L, "");
long new_dialect() { return __cplusplus; }
END
cat >old.cpp <<'END'
#include <cstdio>
long new_dialect();
long old_dialect() throw(int) { return __cplusplus; }
int main() { std::printf("%ld %ld\n", old_dialect(), new_dialect()); }
END
fixes 'C\+\+ ?17' -std=c++11 -MMD new.cu old.cpp -o mixed
expect 0 '^mixed : old.cpp' cat mixed.d
expect 0 '^201103 201703$' ./mixed
cudacompat-nvcc -std=c++14 -Xcompiler -Wall,-std=gnu++14 -MD -c new.cu old.cpp
grep -q type_traits new.d
expect 0 '^201402 201703$' cudacompat-nvcc -run new.o old.o
expect 1 'single input file' cudacompat-nvcc -std=c++11 -c new.cu old.cpp -o both.o
echo 'int broken = ;' >broken.cpp
expect 1 'broken.cpp:1' cudacompat-nvcc -std=c++11 broken.cpp new.cu -o broken
[[ ! -e broken && -z $(ls -A temporary) ]]

say 'CCCL in the host pass alone needs C++17; a CCCL of the project does not'
printf '#ifndef __CUDA_ARCH__\n#include <cuda/std/cstddef>\n#endif\n' >host.cu
fixes 'C\+\+ ?17' -std=c++14 -c host.cu
mkdir -p vendored/cub
echo '#define CUB_VERSION 100800' >vendored/cub/cub.cuh
printf '#include "vendored/cub/cub.cuh"\nstatic_assert(__cplusplus == 201103L, "");\n' >vendored.cu
cudacompat-nvcc -std=c++11 -ptx vendored.cu

say 'A kernel template from another file, a kernel from another library, and a link by the C compiler'
cat >kernels.cu <<'END'
template <class T> __global__ void set(T *x) { *x = 40; }
template __global__ void set<int>(int *);
__global__ void add(int *x) { *x += 2; }
END
cat >launch.cu <<'END'
#include <stdio.h>
template <class T> __global__ void set(T *x);
__global__ void add(int *x);
__global__ void print(int *x) { printf("%d\n", *x); }
int main() {
  int *x;
  cudaMalloc(&x, sizeof *x);
  set<<<1, 1>>>(x);
  add<<<1, 1>>>(x);
  print<<<1, 1>>>(x);
  return cudaDeviceSynchronize();
}
END
link_as_c() {
  "$1" -Xcompiler -fPIC -c kernels.cu launch.cu &&
    $CC -shared kernels.o -o libkernels.so &&
    $CC launch.o "$PWD/libkernels.so" -l:libcudart.so.13 -o launch
}
expect 1 'undefined reference' link_as_c "$NVCC"
link_as_c cudacompat-nvcc
run_on_gpu '^42$' ./launch

say 'Texture references, only for files that use them'
cat >texture.cu <<'END'
#include <stdio.h>
texture<float, 1,
        cudaReadModeElementType> table;
__global__ void fetch() { printf("%g\n", tex1Dfetch(table, 2)); }
int main() {
  const float values[] = {1, 2, 3, 4};
  float *x;
  cudaMalloc(&x, sizeof values);
  cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice);
  cudaBindTexture(0, table, x, sizeof values);
  fetch<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
END
cat >names.cpp <<'END'
#include <cuda_runtime.h>
int texture, limit;
template <class T> struct surface {};
surface<int> mine;
bool within() { return texture < 3 && limit > texture; }
const char *text = "texture<float> t; cudaBindTexture(";
END
fixes 'texture is not a template' texture.cu names.cpp -o texture
run_on_gpu '^3$' ./texture

say 'Restored device properties are loud in a file that other code may fill them for'
cat >reads.cpp <<'END'
#include <cuda_runtime.h>
int rate(const cudaDeviceProp &p) { return p.clockRate; }
END
cat >fills.cpp <<'END'
#include <cuda_runtime.h>
int main() {
  cudaDeviceProp p;
  return cudaGetDeviceProperties(&p, 0) || p.clockRate <= 0;
}
END
fixes clockRate -Xcompiler -Werror fills.cpp -o fills
run_on_gpu '' ./fills
expect 0 'reads.cpp:2.*clockRate. is deprecated' env LC_ALL=C cudacompat-nvcc -c fills.cpp reads.cpp
for other in 'cudaDeviceProp *cached();' 'const cudaDeviceProp &cached(int);' \
  'extern cudaDeviceProp cached;' 'void fill(struct cudaDeviceProp *, int);'; do
  sed "1a $other" fills.cpp >both.cpp
  expect 0 'both.cpp:5.*clockRate. is deprecated' env LC_ALL=C cudacompat-nvcc -c both.cpp
done
sed '1a void show(const cudaDeviceProp &); void clear(cudaDeviceProp *p) { p->major = 0; }' \
  fills.cpp >own.cpp
cudacompat-nvcc -Xcompiler -Werror -c own.cpp

say "NVTX's library"
cat >nvtx.c <<'END'
#include <nvToolsExt.h>
int main(void) { return nvtxRangePushA("old"), nvtxRangePop(), 0; }
END
if [[ -d ${CUDA_INCLUDEDIR:?}/nvtx3 ]]; then
  fixes nvToolsExt nvtx.c -lnvToolsExt -o nvtx
  ./nvtx
fi
