#!/usr/bin/env bash
# cudacompat-nvcc as CMake's CUDA compiler, and under ccache.
source "${top_srcdir:?}/tests/nvcc/common.sh"
use_cuda_13
has cmake || skip 'cmake is not installed'

mkdir 'old project'
cat >'old project/CMakeLists.txt' <<'END'
cmake_minimum_required(VERSION 3.18)
project(old LANGUAGES CUDA)
set(CMAKE_CUDA_STANDARD 11)
add_executable(old main.cu twice.cu)
set_target_properties(old PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_include_directories(old PRIVATE .)
target_compile_definitions(old PRIVATE "FORMAT=\"%d, twice\"")
END
cat >'old project/twice.cu' <<'END'
#include <cuda/std/cstdint>
__device__ cuda::std::int32_t twice(int x) { return 2 * x; }
END
cat >'old project/main.cu' <<'END'
#include <stdio.h>
__device__ int twice(int x);
__global__ void print() { printf(FORMAT, twice(21)); }
int main() throw(int) {
  print<<<1, 1>>>();
  return cudaThreadSynchronize();
}
END
CUDACXX=cudacompat-nvcc expect 0 'identification is NVIDIA' \
  cmake -S 'old project' -B build -DCMAKE_CUDA_ARCHITECTURES=60-real
expect 0 'raised sm_60' cmake --build build
run_on_gpu '^42, twice$' build/old

has ccache || skip 'ccache is not installed'
export CCACHE_DIR=$PWD/ccache
echo '__global__ void kernel() {}' >kernel.cu
# ccache's direct mode would pass over a file this new in any case.
touch -d '1 minute ago' kernel.cu
export CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime

# cached HITS TARGET: compiles, and checks the hits so far and the target of the object's PTX.
cached() {
  rm -f kernel.o
  ccache cudacompat-nvcc -arch=sm_60 -no-compress -c kernel.cu -o kernel.o
  local hits
  hits=$(ccache --print-stats | awk '/_cache_hit/ { hits += $2 } END { print hits }')
  ((hits == $1)) || die "$hits hits, not $1"
  grep -qa "\.target $2" kernel.o || die "the object is not for $2"
}
cached 0 sm_75
cached 1 sm_75
CUDACOMPAT_GPU=sm_90 cached 1 sm_90
cached 2 sm_75
