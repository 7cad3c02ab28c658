#!/bin/bash
# toolchains.sh [PART...]: the tests that are too slow for `make check`. It downloads compilers with
# micromamba and pip, needs clang-19 and hipcc, and builds under ./toolchains.
set -euo pipefail
shopt -s inherit_errexit

top=$(cd "$(dirname "$0")/../.." && pwd)
work=$PWD/toolchains
source "$top/build-aux/machine.sh"
clang=${CLANG:-clang++-19}
all_parts=(templates nvcc-12.0 nvcc-12.9 nvcc-13.5 clang hip branches standalone kernels combinations)
unset MAKEFLAGS MAKELEVEL

# Prints the root of a CUDA toolkit, after downloading it if need be.
toolkit() {
  local root=$cache/nvcc-$1
  if [[ $1 == 13.5 ]]; then
    need_wheels "$root" nvidia-cuda-nvcc==13.5.79.post1 nvidia-{cuda-crt,nvvm}==13.5.79 \
      nvidia-cuda-runtime==13.5.76 nvidia-cuda-cccl==13.3.5.0.6 >&2
    echo "$root"/lib/python*/site-packages/nvidia/cu13
  else
    want_conda "$root" cuda-nvcc-impl "cuda-version=$1" >&2 || die "CUDA $1 needs micromamba"
    echo "$root"
  fi
}

# clang wants NVIDIA's own layout, and cuRAND's header for declarations that it never uses.
clang_toolkit() {
  local conda root=$work/clang-cuda
  conda=$(toolkit 12.9)
  mkdir -p "$root/include"
  ln -sfn -t "$root" "$conda"/{bin,nvvm} "$conda"/targets/*/lib
  ln -sfn -t "$root/include" "$conda"/targets/*/include/*
  touch "$root/include/curand_mtgp32_kernel.h"
  echo "$root"
}

# build NAME TARGET OPTION...
build() {
  mkdir -p "$work/$1"
  cd "$work/$1"
  [[ -f Makefile ]] || "$top/configure" --quiet --with-backend=cuda --enable-werror "${@:3}"
  make --no-print-directory -j "${JOBS:-$(nproc)}" "$2" VERBOSE=1
}

# with_nvcc VERSION GPU
with_nvcc() {
  local root
  root=$(toolkit "$1")
  build "nvcc-$1" check-matrix --with-cuda="$root" --with-gpu="$2"
  NVCC=$root/bin/nvcc "$top/tests/atomics/assembly.sh" "$2"
  make --no-print-directory -j "${JOBS:-$(nproc)}" libinternal.la
}

# The oldest nvcc takes less of C++17 than later ones. Unoptimised, it is quick enough for CI.
compile_templates() {
  local root
  root=$(toolkit 12.0)
  cd "$top/kernels/instances"
  printf '%s\n' ragged/*.cu axes.cu {softmax,loss,reduction}_f32.cu |
    xargs -n 1 -P "${JOBS:-$(nproc)}" "$root/bin/nvcc" -std=c++17 -I"$top/include" -arch=sm_90 \
      -ptx -Xcicc -O0 -o /dev/null
}

with_clang() {
  local root check name polyfill=$top/include/cudacompat/polyfill
  root=$(clang_toolkit)
  read -ra check < <(pkg-config --cflags --libs check)
  build clang config.h
  local paths=(-DCC_BACKEND_HIP=0 -I. -I"$top"/{include,lib,tests/support})
  cc -c "${paths[@]}" -I"$root/include" "$top/tests/support/harness.c"
  for name in headers polyfill; do
    local extra=()
    [[ $name == headers ]] || extra=(-I"$polyfill" -include "$polyfill.cuh" -Wno-deprecated-declarations)
    "$clang" --cuda-path="$root" --cuda-gpu-arch=sm_90 -Wno-unknown-cuda-version -std=c++17 -O1 \
      -Wall -Wextra -Werror "${extra[@]}" "${paths[@]}" -o $name \
      "$top/tests/headers/$name.cu" harness.o "${check[@]}" -L"$root/lib" -lcudart_static
    ./$name
    ./$name --gpu || (($? == 77))
  done
}

run_part() {
  local version cub old test
  case $1 in
    templates) compile_templates ;;
    nvcc-12.0) with_nvcc 12.0 sm_52 ;;
    nvcc-12.9) with_nvcc 12.9 sm_70 ;;
    nvcc-13.5) with_nvcc 13.5 sm_90 ;;
    clang) with_clang ;;
    hip) build hip libinternal.la --with-backend=hip --with-gpu=gfx90a,gfx1030 ;;
    branches)
      old=$(toolkit 12.0)
      OLD_NVCC=$old/bin/nvcc "$top/tests/matrix/branches.sh"
      ;;
    standalone)
      for cub in $("$top/tools/fetch-cub" | tr : ' '); do
        for test in standalone polyfill-order; do
          top_srcdir=$top top_builddir=$work BACKEND=cuda CC=cc NVCC=${NVCC:-nvcc} \
            CUB_CPPFLAGS=-I$cub CUFLAGS=-w bash "$top/tests/matrix/$test.sh"
        done
      done
      ;;
    kernels)
      for version in 1.17 2.7 2.8 3.5; do
        cub=$("$top/tools/fetch-cub" $version)
        build "kernels-$version" libinternal.la --with-gpu=sm_90 --with-cub="$cub" \
          CUFLAGS=-D__NV_NO_VECTOR_DEPRECATION_DIAG
      done
      ;;
    combinations)
      cub=$("$top/tools/fetch-cub")
      build combinations check-matrix --with-gpu=sm_90 --with-cub-matrix="$cub" \
        CUFLAGS=-DEVERY_COMBINATION
      ;;
  esac
}

(($#)) || set -- "${all_parts[@]}"
for part in "$@"; do
  [[ " ${all_parts[*]} " == *" $part "* ]] || die "no part '$part'. The parts: ${all_parts[*]}"
done
for part in "$@"; do
  say "$part"
  (run_part "$part")
  say "$part passed"
done
