#!/bin/bash
# Fails if a branch of an #if in the device headers is taken under none of the configurations that
# the tests compile. Needs nvcc, and OLD_NVCC (CUDA 12.0).
set -euo pipefail

top=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p stand-in/hipcub
touch stand-in/hipcub/{hipcub,hipcub_version}.hpp

# A copy of the headers in which each branch leaves a mark in the preprocessor's output.
cp -R --no-preserve=mode "$top/include" .
for header in include/cudacompat.h include/cudacompat/{platform.h,detail/compiler.h} \
  include/cudacompat/{,detail/,detail/atomics/}*.cuh; do
  [[ $header != */polyfill.cuh ]] || continue
  awk -v header="$header" '
    { print }
    /^ *# *(if|el)/ { branch = FNR }
    branch && !/\\$/ { print "BRANCH(\"" header ":" branch "\")"; branch = 0 }' "$top/$header" >"$header"
done
marks() { grep -o 'BRANCH("[^"]*")' "$@" | sort -u; }
marks -rh include >all

cat >every.cu <<'END'
#include <cudacompat.h>
#if CUDACOMPAT_CUDA || CUDACOMPAT_HIP
#include <cudacompat/iterators.cuh>
#endif
#if CUDACOMPAT_HAS_GPUCUB
#include <cudacompat/cub.cuh>
#endif
END
take() { "$@" -Iinclude -w -E every.cu | marks >>taken; }

# take_error FILE MESSAGE COMMAND...: the branch that stops with this message.
take_error() {
  if "${@:3}" -Iinclude -w -E -x hip "$1" >output 2>errors; then return 1; fi
  grep -q "$2" errors
  marks output >>taken
}

take cc -x c
take "${OLD_NVCC:?}" -arch=sm_52
cubs=$("$top/tools/fetch-cub" 1.17 2.3 2.8 3.5)
for cub in ${cubs//:/ }; do take "${NVCC:-nvcc}" -arch=sm_90 -I"$cub"; done
# NVRTC cannot preprocess alone, so its macro is given to nvcc.
echo '#define __CUDACC_RTC__' >nvrtc.h
take "${NVCC:-nvcc}" -arch=sm_90 -I"$cub" -include nvrtc.h

# use_hip RELEASE: sets `hip` to its compiler, which then refuses any other release's headers.
use_hip() {
  hip=("$("$top/tools/fetch-hip" "$1")" -x hip -nogpulib -include "$top/tests/matrix/expect_hip.h"
    "-DEXPECTED_HIP=${1/./0}")
}
take env HIP_PLATFORM=amd "${HIPCC:-hipcc}" -x hip --cuda-device-only --offload-arch=gfx90a
use_hip 5.2
take "${hip[@]}" --cuda-host-only -D__HIPCC_RTC__
use_hip 6.2
take "${hip[@]}" --cuda-device-only --offload-arch=gfx1201 -Istand-in
use_hip 7.1
for gpu in gfx90a gfx942 gfx1030; do take "${hip[@]}" --cuda-device-only --offload-arch=$gpu; done
spirv=("${hip[@]}" --cuda-device-only --offload-arch=amdgcnspirv)
take "${spirv[@]}" -DCUDACOMPAT_SPIRV_WARP_SIZE=32
take_error every.cu '32 or 64 lanes' "${spirv[@]}"
take_error include/cudacompat/cub.cuh 'needs hipCUB' "${hip[@]}" --cuda-host-only

if sort -u taken | comm -23 all - | grep .; then
  echo 'FAILED: no configuration takes these branches'
  exit 1
fi
echo "all $(wc -l <all) branches are taken"
