#!/bin/bash
# compile-time.sh NVCC [FLAG...]: the CPU time that each header adds to a file with one small kernel.
set -euo pipefail
include=$(cd "$(dirname "$0")/../../include" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '__global__ void fill(float *x) { *x = 1; }' >"$work/kernel.cu"
TIMEFORMAT='%U %S'

echo "seconds of CPU time for $* -arch=sm_90 -c, least of 5"
for header in cuda_runtime.h cudacompat/{numeric,atomics,warp,operators}.cuh cudacompat.h; do
  for _ in {1..5}; do
    { time "$@" -I"$include" -include "$header" -arch=sm_90 -c "$work/kernel.cu" -o "$work/kernel.o" 2>&3; } 3>&2 2>&1
  done | awk -v header="$header" '{ t = $1 + $2; if (NR == 1 || t < least) least = t } END { print header, least }'
done | awk 'NR == 1 { bare = $2 } { printf "%-26s %5.2f %+6.2f\n", $1, $2, $2 - bare }'
