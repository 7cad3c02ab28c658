#!/bin/bash
# What builds without the polyfill builds with it, to the same code, and from the same headers.
source "${top_srcdir:?}/tests/support/common.sh"
headers=$top_srcdir/include/cudacompat inputs=$top_srcdir/tests/polyfill/harmless
polyfill=(-I"$headers/polyfill" -include "$headers/polyfill.cuh" -DCUDACOMPAT_POLYFILL_WARP_INTRINSICS)
read -ra cuflags <<<"${CUFLAGS:-}"

others_in() { tr -s ' ' '\n' <"$1" | grep ^/ | grep -vF "$headers/" | xargs -r realpath | sort -u; }
unnumbered() { sed -E 's/(\.L[A-Za-z_]*)[0-9]+/\1/g' "$1"; }

# same COMMAND...: it writes the same, and reads the same, with the polyfill and without.
same() {
  echo "$*"
  "$@" -MD -MF plain.d -o plain
  "$1" "${polyfill[@]}" "${@:2}" -MD -MF filled.d -o filled
  # Local labels count every function that was read, used or not.
  diff <(unnumbered plain) <(unnumbered filled)
  diff <(others_in plain.d) <(others_in filled.d)
}

echo 'int cudaMemAdvise, clockRate, cuda;' >empty.c
compilers=(cc)
! has clang-19 || compilers+=(clang-19)
for compiler in "${compilers[@]}"; do
  strict=(-S -O1 -Wall -Wextra -Werror -pedantic -Wno-long-long -isystem "${CUDA_INCLUDEDIR:?}")
  same "$compiler" "${strict[@]}" -std=c99 empty.c
  for dialect in c99 c17 c++03 c++20; do
    for streams in -U -D; do
      same "$compiler" "${strict[@]}" -x "${dialect%%[0-9]*}" -std=$dialect \
        ${streams}CUDA_API_PER_THREAD_DEFAULT_STREAM "$inputs/toolkit_forms.c"
    done
  done
done

for dialect in 03 14; do
  same "$NVCC" "${cuflags[@]}" -std=c++$dialect -ptx -Werror=all-warnings -Wno-deprecated-gpu-targets \
    "$inputs/own_cuda_name.cu"
done

# A project's own copy of a CUB from before version.cuh.
mkdir -p vendored/cub/warp
echo '#define CUB_NS_PREFIX' >vendored/cub/util_namespace.cuh
printf '#include "../util_namespace.cuh"\nnamespace cub { struct WarpReduce {}; }\n' \
  >vendored/cub/warp/warp_reduce.cuh
printf '#include <cub/warp/warp_reduce.cuh>\ncub::WarpReduce reduce;\n' >vendored.cu
"$NVCC" "${polyfill[@]}" "${cuflags[@]}" -Ivendored -std=c++11 -ptx vendored.cu

# The rest is about CCCL 3.
[[ -d $CUDA_INCLUDEDIR/cccl ]] || exit 0
shims=("$NVCC" "${polyfill[@]}" "${cuflags[@]}" -ptx "$inputs/own_cccl_shims.cu")
"${shims[@]}" -Werror=all-warnings
"${shims[@]}" -DOWN_INT2TYPE -DCUDACOMPAT_NO_POLYFILL_CUB

# Each macro takes its group's names away.
cat >own.cpp <<'END'
#include <cuda.h>
#include <cuda_runtime.h>
#if GROUP == 1
int cudaThreadSynchronize, cudaMemAdvise_v2;
#elif GROUP == 2
int cuCtxCreate_v2;
#elif GROUP == 3
#include <thrust/detail/config.h>
using namespace thrust;
struct unary_function {};
unary_function own;
#else
static_assert(sizeof(cudaDeviceProp::reserved) > 48 * sizeof(int));
#endif
END
group=0
for name in RUNTIME DRIVER THRUST DEVICE_PROP; do
  own=(c++ -std=c++17 "${polyfill[@]}" -I"$CUDA_INCLUDEDIR"{,/cccl} -DGROUP=$((++group)) -fsyntax-only own.cpp)
  expect 1 error "${own[@]}" >/dev/null
  "${own[@]}" -DCUDACOMPAT_NO_POLYFILL_$name
done
