#!/bin/bash
# What the headers make of unusual targets: the width of a warp, and atomics that are not there.
source "${top_srcdir:?}/tests/support/common.sh"

if [[ $BACKEND == cuda ]]; then
  [[ -n ${OLD_NVCC:-} ]] || skip 'set OLD_NVCC to the nvcc of CUDA 12'
  cat >system.cu <<'END'
#include <cudacompat/atomics.cuh>
__global__ void add(CELL *cell) { cudacompat::atomic_add(cell, cell[1], cudacompat::system_scope); }
END
  compile=("$OLD_NVCC" -I"$top_srcdir/include" -Wno-deprecated-gpu-targets -ptx system.cu)
  expect 0 '' "${compile[@]}" -arch=sm_72 -DCELL=int
  expect 1 'on Tegra sm_72' "${compile[@]}" -arch=sm_62 -DCELL=int
  expect 1 'on Tegra sm_72' "${compile[@]}" -arch=sm_62 -DCELL=half2
  exit
fi
[[ $BACKEND == hip ]] || skip 'the simulator has one target'

cat >width.cu <<'END'
#include <cudacompat/detail/lanes.cuh>
static_assert(CUDACOMPAT_WARP_SIZE == LANES, "");
END
for release in 6.2 7.1; do
  hipcc=$("$top_srcdir/tools/fetch-hip" $release) || skip "HIP $release cannot be fetched"
  compile=("$hipcc" -x hip -I"$top_srcdir/include" -nogpulib --cuda-device-only -fsyntax-only
    -include "$top_srcdir/tests/matrix/expect_hip.h" -DEXPECTED_HIP="${release/./0}"
    -Wall -Werror -Wno-unused-command-line-argument width.cu)
  expect 0 '' "${compile[@]}" --offload-arch=gfx942 -DLANES=64
  expect 0 '' "${compile[@]}" --offload-arch=gfx1100 -DLANES=32
done
# HIP 6 itself refuses these.
expect 0 '' "${compile[@]}" --offload-arch=gfx1100 -DLANES=64 -mwavefrontsize64
expect 1 '32 or 64 lanes' "${compile[@]}" --offload-arch=amdgcnspirv -DLANES=32
expect 0 '' "${compile[@]}" --offload-arch=amdgcnspirv -DLANES=64 -DCUDACOMPAT_SPIRV_WARP_SIZE=64
