# shellcheck shell=bash
# cudacompat-nvcc's HIP backend, the packages, and the messages for what AMD lacks. check.sh runs it.
source "${top_srcdir:?}/tests/support/common.sh"
export CUDACOMPAT_GPU=gfx90a
nvcc=cudacompat-nvcc
: >empty.cu

# command_for OPTION...: prints the command that compiles a CUDA file.
command_for() { CUDACOMPAT_VERBOSE=1 $nvcc "$@" -M empty.cu -o empty.d; }
expect 0 'offload-arch=gfx90a .*-O3 -Xarch_host -O0' command_for
expect 0 'flush-denormals.*no-hip-fp32-correctly' command_for -use_fast_math
expect 0 'Xarch_device -ffp-contract=off' command_for -fmad=false
expect 0 'Xarch_host -ffast-math.* -fPIC' command_for -Xcompiler '-ffast-math -fPIC'
expect 0 'default-stream=per-thread' command_for --default-stream per-thread
expect 0 'CUDA_ARCH=700 ' command_for -gencode arch=compute_80,code=sm_80 -arch=sm_70
CUDACOMPAT_GPU='MI250X, RX 6800' expect 0 'gfx90a --offload-arch=gfx1030' command_for

# The branches that source takes, and text that no shell may see.
cat >branch.cu <<'END'
#if !defined(__CUDACC__) || CUDART_VERSION < 11000 || defined(__CUDA_ARCH__) != defined(__AMDGCN__)
#error not CUDA
#endif
#ifdef __CUDA_ARCH__
static_assert(__CUDA_ARCH__ == WANTED, "");
#endif
static_assert(sizeof TEXT == sizeof "a $(b) c", "");
END
for pair in sm_35:610 sm_86:860; do
  # shellcheck disable=SC2016
  $nvcc -arch=${pair%:*} -DWANTED=${pair#*:} '-DTEXT="a $(b) c"' -cubin branch.cu
done

expect 1 "cannot honour '-ptx'" $nvcc -ptx empty.cu
expect 1 "cannot honour '-m 32'" $nvcc -m 32 -c empty.cu
expect 1 "cannot honour '-Xptxas -dlcm=cg'" $nvcc -Xptxas -dlcm=cg -c empty.cu
expect 1 "cannot honour '-ewp'" $nvcc -ewp -c empty.cu
expect 1 "unknown option '--nonsense'" $nvcc --nonsense -c empty.cu
expect 1 'one for each of 2 inputs' $nvcc -c empty.cu branch.cu -o both.o
CUDACOMPAT_GPU=H100 expect 1 'needs CUDACOMPAT_BACKEND=cuda' $nvcc -c empty.cu
expect 1 '' test -e empty.o
expect 0 'release 11\.7' $nvcc --version

# With no CUDACOMPAT_GPU it builds for what ROCm finds.
mkdir rocm
printf '#!/bin/sh\necho gfx000; cat %s/found\n' "$PWD" >rocm/rocm_agent_enumerator
chmod +x rocm/rocm_agent_enumerator
printf 'gfx1030\ngfx1030\n' >found
PATH=$PWD/rocm:$PATH CUDACOMPAT_GPU='' expect 0 'arguments --offload-arch=gfx1030 -W' command_for
: >found
PATH=$PWD/rocm:$PATH CUDACOMPAT_GPU='' expect 1 'finds no AMD GPU' $nvcc -c empty.cu

# refused SUFFIX REGEX SOURCE
refused() {
  printf '%b\n' "$3" >"refused.$1"
  expect 1 "$2" $nvcc -c "refused.$1"
}
for suffix in c cpp; do
  refused $suffix 'cudaGraphConditionalHandleCreate has no counterpart in HIP' \
    '#include <cuda_runtime.h>\nvoid f(void) { cudaGraphConditionalHandleCreate(0, 0, 0, 0); }'
done
refused c 'cuGreenCtxDestroy has no counterpart' '#include <cuda.h>\nvoid f(void) { cuGreenCtxDestroy(0); }'
refused c 'cuBLAS.*hipBLAS' '#include <cublas_v2.h>'
[[ -d /usr/include/hipcub ]] || refused cpp 'hipCUB, which is not installed' '#include <cub/cub.cuh>'
[[ -d /usr/include/thrust/system/hip ]] ||
  refused cpp 'rocThrust, which is not installed' '#include <thrust/sort.h>'

# Builds that keep their own compiler.
cp -r "$top_srcdir/tests/overlay/project/." .
rocm=$(dirname "$CUDACOMPAT_HIPCC")/..
read -ra flags < <(pkg-config --define-variable=rocm="$rocm" --cflags --libs cudacompat-hip)
cc -std=c99 -pedantic -Wall -Wextra -Werror -DALONE from_c.c -o from_c "${flags[@]}" -Wl,-rpath,"$rocm/lib"
expect 0 '^16$' ./from_c
HIP_PLATFORM=amd "$CUDACOMPAT_HIPCC" --offload-arch=gfx90a -x hip -c twice.cu "${flags[@]}" -w
cmake -S . -B by-cmake -DCMAKE_PREFIX_PATH="${prefix:?}" --log-level=WARNING
cmake --build by-cmake
expect 0 '^16$' by-cmake/from_c
