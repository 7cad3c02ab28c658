#!/bin/bash
# Compiles assembly.cu for one target, and holds its instructions to the table in docs/atomics.md.
#
#   assembly.sh TARGET [HIP]      such as sm_90, gfx90a or gfx942 7.1
#
# A target that NVCC does not know needs OLD_NVCC (CUDA 12). HIP is a release that tools/fetch-hip
# has, in place of HIPCC.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
dialect=c++17 # CUB 3 needs it
target=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

skip() {
  echo "skipped: $*"
  exit 77
}

case $target in
  sm_*)
    nvcc=${NVCC:-nvcc}
    if ! grep -qx "$target" <<<"$("$nvcc" --list-gpu-code)"; then
      nvcc=${OLD_NVCC:-}
      [ -n "$nvcc" ] || skip "set OLD_NVCC to a compiler that knows $target"
      dialect=c++14
    fi
    compile=("$nvcc" "-arch=$target" -ptx -Wno-deprecated-gpu-targets --Werror=all-warnings)
    ;;
  *)
    compile=(env HIP_PLATFORM=amd "${HIPCC:-hipcc}")
    if (($# > 1)); then
      hipcc=$("$root/tools/fetch-hip" "$2") || skip "HIP $2 cannot be fetched"
      compile=("$hipcc" -include "$root/tests/matrix/expect_hip.h" "-DEXPECTED_HIP=${2/./0}")
    fi
    dialect=c++11 # the default of hipcc 5
    mkdir "$work/hipcub"
    echo 'namespace hipcub { constexpr bool stand_in = true; }' >"$work/hipcub/hipcub.hpp"
    echo '#define HIPCUB_VERSION 300201' >"$work/hipcub/hipcub_version.hpp"
    compile+=(-x hip -O2 "--offload-arch=$target" --cuda-device-only -S "-I$work" -Wall -Wextra
      -Werror -Wno-unused-command-line-argument)
    ;;
esac

"${compile[@]}" "-std=$dialect" "-I$root/include" "$here/assembly.cu" -o "$work/code"
awk -v "target=$target" -f "$here/assembly.awk" "$root/docs/atomics.md" "$work/code"
