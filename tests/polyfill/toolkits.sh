#!/bin/bash
# toolkits.sh completeness [--write]: compares old and new headers; see tools/completeness/check.py.
# toolkits.sh old-api DIR:            builds and runs the programs of old-api.sh in DIR.
# Both download the toolkits that they compare.
set -euo pipefail
top=$(cd "$(dirname "$0")/../.." && pwd)
source "$top/build-aux/machine.sh"
need_nvcc

# conda NAME PACKAGE...: fetches them, or skips the test.
conda() { want_conda "$cache/$1" "${@:2}" || exit 77; }
conda nvcc-12.0 cuda-nvcc-impl cuda-version=12.0
conda nvcc-12.9 cuda-nvcc-impl cuda-version=12.9
conda cufft-11 --no-deps libcufft-dev=11.4.1.4
conda cufft-12 --no-deps libcufft-dev=12.2.0.37
target() { echo "$cache/$1"/targets/*-linux; }
export CUFFT_12 CUFFT_13
CUFFT_12=$(target cufft-11)/include CUFFT_13=$(target cufft-12)/include

completeness() {
  need_packages clang-19 python3-clang-19
  need_wheels "$cache/runtime-11.8" nvidia-cuda-runtime-cu11==11.8.89
  need_wheels "$cache/runtime-13.5" nvidia-cuda-runtime==13.5.76 nvidia-cuda-crt==13.5.79
  local cuda first last
  cuda=$(dirname "$(realpath "$(command -v "$NVCC")")")/..
  first=$(echo "$cache"/runtime-11.8/lib/python*/site-packages/nvidia/cuda_runtime/include)
  last=$(echo "$cache"/runtime-13.5/lib/python*/site-packages/nvidia/cu13/include)
  # The wheel of 11.8 lacks crt/, which has nothing public.
  /usr/bin/python3 -B "$top/tools/completeness/check.py" "$@" --cuda "$cuda" \
    --old {"$first:$(target nvcc-12.0)","$(target nvcc-12.0)","$(target nvcc-12.9)"}/include:"$CUFFT_12" \
    --new {"$cuda/include","$last"}:"$CUFFT_13" \
    --old-cccl "$("$top/tools/fetch-cub" 2.0 2.3 2.5 2.7 2.8)" \
    --new-cccl "$("$top/tools/fetch-cub" 3.0 3.2 3.5)"
}

old_api() {
  conda driver-stubs --no-deps 'cuda-driver-dev_linux-64=13.0'
  DRIVER_STUBS=$(target driver-stubs)/lib/stubs NVCC_12_0=$cache/nvcc-12.0/bin/nvcc \
    NVCC_12_9=$cache/nvcc-12.9/bin/nvcc "$top/tests/polyfill/old-api.sh" build "$1"
  "$top/tests/polyfill/old-api.sh" run "$1"
}

case ${1-} in
  completeness) completeness "${@:2}" ;;
  old-api) old_api "${2:?a directory}" ;;
  *) die "usage: $0 completeness [--write] | old-api DIR" ;;
esac
