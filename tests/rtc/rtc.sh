#!/bin/bash
# The device headers compile under NVRTC and hipRTC with only include paths, and the example runs.
source "${top_srcdir:?}/tests/support/common.sh"
here=$top_srcdir/tests/rtc
headers=$top_srcdir/include

if [[ $BACKEND == hip ]]; then
  # Each of these has the hipRTC of its runtime: 5.2, and 6.3.
  for release in 5.2 6.2; do
    hipcc=$("$top_srcdir/tools/fetch-hip" $release) || skip "HIP $release cannot be fetched"
    hiprtc=(-lamdhip64)
    [[ $release == 5.2 ]] || hiprtc=(-L"$cache/hip-runtime/lib" -lhiprtc)
    "$hipcc" -x c++ -DCC_BACKEND_HIP=1 -D__HIP_PLATFORM_AMD__ "$here/compile.c" "${hiprtc[@]}" -o compile
    for gpu in gfx90a gfx1030; do
      echo "hipRTC for HIP $release and $gpu"
      ./compile --gpu-architecture=$gpu -I"$headers" <"$here/every_header.cu"
    done
  done
  exit
fi
[[ $BACKEND == cuda ]] || skip 'the simulator compiles nothing at run time'

nvrtc=${CUDA_INCLUDEDIR:?}/..
if [[ ! -e $nvrtc/include/nvrtc.h ]]; then
  need_wheels "$cache/nvrtc" nvidia-cuda-nvrtc==13.0.88
  nvrtc=$(echo "$cache"/nvrtc/lib/python*/site-packages/nvidia/cu13)
fi
library=$(find "$nvrtc"/lib*/ -name 'libnvrtc.so.*' -print -quit)
host=(-std=c99 -Wall -Wextra -Werror -isystem "$CUDA_INCLUDEDIR" -isystem "$nvrtc/include")
link=("$library" "-Wl,--disable-new-dtags,-rpath,${library%/*}")
$CC "${host[@]}" -DCC_BACKEND_HIP=0 "$here/compile.c" "${link[@]}" -o compile

read -ra paths <<<"${CUB_CPPFLAGS:-}"
paths+=(-I"$headers" -I"$CUDA_INCLUDEDIR" -I"$CUDA_INCLUDEDIR/cccl")
./compile -arch=sm_90 "${paths[@]}" <"$here/every_header.cu"
# CUB 2.3 is too old for NVRTC and so left out; in 2.7, libcu++'s infinity is no constant.
for version in 2.3 2.7; do
  cub=$("$top_srcdir/tools/fetch-cub" $version)
  ./compile -w -I"$cub" "${paths[@]}" <"$here/every_header.cu"
done
for header in atomics numeric warp; do
  ./compile "${paths[@]}" <<<"#include <cudacompat/$header.cuh>"
done
./compile "${paths[@]}" <<'END'
#include <cudacompat/cub.cuh>
#include <cudacompat/operators.cuh>
__global__ void largest(float *x) {
  *x = cudacompat::gpucub::BlockReduce<float, 64>().Reduce(*x, cudacompat::Max<float>{});
}
END
./compile -I"$headers/cudacompat/polyfill" "${paths[@]}" <<'END'
#include <cudacompat/polyfill.cuh>
#include <cub/block/block_reduce.cuh>
#include <cudacompat.h>
__global__ void largest(int *x) { *x = cudacompat::block_reduce(*x, cub::Max()); }
END

grep -q cudaLibraryLoadData "$CUDA_INCLUDEDIR/cuda_runtime_api.h" || skip 'the example needs CUDA 12.8'
$CC "${host[@]}" "$top_srcdir/examples/runtime_kernel.c" "${link[@]}" -L"${CUDA_LIBDIR:?}" \
  -lcudart_static -ldl -lrt -lpthread -o runtime_kernel
# 256 * 3 + 128
expect_on_gpu "sum is 896$" ./runtime_kernel "${paths[@]}"
