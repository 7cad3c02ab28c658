# shellcheck shell=bash
# What must hold with each HIP release, for a 64-lane and a 32-lane GPU. check.sh runs it.
source "${top_srcdir:?}/tests/support/common.sh"
here=$top_srcdir/tests/overlay
export CUDACOMPAT_GPU=gfx90a,gfx1030
strict=(-Xcompiler '-Wall,-Wextra,-Werror')

# Each way of linking separately compiled files gives a program with code for both GPUs.
cp -r "$here/project/." .
make --silent NVCC=cudacompat-nvcc CUDA_PATH="${prefix:?}/lib/cudacompat/hip-toolkit" \
  CPPFLAGS="-isystem $(dirname "$CUDACOMPAT_HIPCC")/../include" \
  LDFLAGS="-L$(dirname "$CUDACOMPAT_HIPCC")/../lib -Wl,-rpath,$(dirname "$CUDACOMPAT_HIPCC")/../lib"
for program in by_nvcc by_archive by_host_linker; do
  expect 0 '^C 16, C\+\+ 1\.5, CUDA 11070' ./$program
  objcopy -O binary --only-section=.hip_fatbin $program code
  for gpu in gfx90a gfx1030; do expect 0 '' grep -q "amdhsa--$gpu" code; done
  expect 0 '' grep -q 'apply.*\.kd' code
done

export CUDACOMPAT_GPU=gfx90a
# gfx90a cannot sample a texture by gradients.
CUDACOMPAT_GPU=gfx906 cudacompat-nvcc "${strict[@]}" -std=c++11 -D{A,B,F,N,R,U}=1 -cubin "$here/language.cu"
CUDACOMPAT_GPU=gfx1030 cudacompat-nvcc "${strict[@]}" -I"$top_srcdir/tests/support" -c \
  "$here/cuda_names.cu"

# A broadcast of a value that only one lane has set keeps its branch: the others must not count.
cat >unset.cu <<'END'
__device__ __attribute__((noinline)) int relay(int x) { return __shfl_sync(~0U, x, 0); }
__global__ void take_ticket(int *next, int *out) {
  int ticket;
  if (threadIdx.x % 32 == 0) ticket = atomicAdd(next, 1);
  out[threadIdx.x] = relay(ticket);
}
END
cudacompat-nvcc -w -cubin -keep unset.cu
expect 0 'v_and_b32.* 31,' sed -n '/^_Z11take_ticket/,/_atomic_add/p' unset-hip-*gfx90a.s

# Stand-ins, since no registry has hipCUB or rocThrust. They assert what they are shown.
cudacompat-nvcc -isystem "$here/libraries" -cubin "$here/libraries.cu"
