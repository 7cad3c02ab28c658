#!/bin/bash
# compile-time.sh NVCC [FLAG...]: the CPU time that each header adds to a file with one small kernel.
set -euo pipefail
include=$(cd "$(dirname "$0")/../../include" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '__global__ void fill(float *x) { *x = 1; }' >"$work/kernel.cu"

# The least of CUB that defines its operators.
cat >"$work/cub-operators.h" <<'END'
#include <cub/version.cuh>
#if CUB_VERSION >= 200800
#include <cuda/__functional/maximum.h>
#include <cuda/__functional/minimum.h>
#include <cuda/std/__functional/operations.h>
#else
#include <cub/thread/thread_operators.cuh>
#endif
END
printf '#define CUDACOMPAT_NO_CUB_OPERATORS\n#include <cudacompat/warp.cuh>\n' >"$work/warp-without-cub.h"
TIMEFORMAT='%U %S'

echo "seconds of CPU time for $* -arch=sm_90 -c, least of 5"
for _ in {1..5}; do
  for header in cuda_runtime.h cuda_bf16.h cub-operators.h cudacompat/{numeric,atomics,warp}.cuh \
    warp-without-cub.h cudacompat.h; do
    printf '%s ' "$header"
    { time "$@" -I"$include" -I"$work" -include "$header" -arch=sm_90 -c "$work/kernel.cu" -o "$work/kernel.o" 2>&3; } 3>&2 2>&1
  done
done | awk '
  !($1 in least) { order[++count] = $1; least[$1] = $2 + $3 }
  $2 + $3 < least[$1] { least[$1] = $2 + $3 }
  END { for (i = 1; i <= count; i++) printf "%-24s %5.2f %+6.2f\n", order[i], least[order[i]], least[order[i]] - least[order[1]] }'
