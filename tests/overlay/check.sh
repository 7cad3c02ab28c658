#!/bin/bash
# check.sh [RELEASE...]: installs the overlay and cudacompat-nvcc, checks the map of names, and builds
# CUDA source for AMD with each HIP release. "system" is the installed hipcc. Nothing needs a GPU.
set -euo pipefail
shopt -s inherit_errexit
here=$(cd "$(dirname "$0")" && pwd)
export top_srcdir=$here/../.. top_builddir=none BACKEND=hip
source "$top_srcdir/tests/support/common.sh"

need_packages hipcc libamdhip64-dev rocm-device-libs clang-19 cmake pkg-config check python3
export prefix=$scratch/prefix
"$top_srcdir/configure" --quiet --with-backend=none --enable-werror --prefix="$prefix" >/dev/null
make --silent install >/dev/null

hipcc_of() {
  if [[ $1 == system ]]; then command -v hipcc; else "$top_srcdir/tools/fetch-hip" "$1"; fi
}

if (($# == 0)); then
  set -- system 6.2 7.1
  say 'the map of names'
  want_conda "$cache/cuda-12.9-headers" --no-deps cuda-{cudart,crt}-dev_linux-64=12.9 \
    cuda-profiler-api=12.9 || die 'CUDA 12.9 needs micromamba'
  hip=()
  for release in 5.2 6.2 7.1; do hip+=("$(dirname "$(hipcc_of $release)")/../include"); done
  need_nvcc
  python3 -B "$top_srcdir/tools/overlay/names.py" --hip "${hip[@]}" \
    --cuda "$cache"/cuda-12.9-headers/targets/*/include "$(dirname "$NVCC")/../include"
fi

export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig CUDACOMPAT_BACKEND=hip
for release; do
  say "HIP: $release"
  CUDACOMPAT_HIPCC=$(hipcc_of "$release") bash "$here/builds.sh"
done
say 'the command line'
CUDACOMPAT_HIPCC=$(hipcc_of "$1") bash "$here/command-line.sh"

make --silent uninstall >/dev/null
expect 0 '^$' find "$prefix" -not -type d
say passed
