#!/bin/bash
# Each device header compiles on its own, from a plain -Iinclude, and reads no more of CUB than it
# must.
source "${top_srcdir:?}/tests/support/common.sh"
read -ra flags <<<"$CUB_CPPFLAGS $CUFLAGS"
compile=("$NVCC" "${flags[@]}" -I"$top_srcdir/include" -x cu)

for header in "$top_srcdir"/include/cudacompat/*.cuh "$top_srcdir/include/cudacompat.h"; do
  echo "${header##*/}"
  "${compile[@]}" -ptx -MD -MF included -o alone.ptx "$header"
  case ${header##*/} in
    cub.cuh) continue ;;
    # The cache keeps each release in cub/VERSION, which is not CUB's own folder.
    atomics.cuh | numeric.cuh) unwanted='/cub/[^0-9]|/thrust/|/cuda/std/' ;;
    # Before 2.8, CUB's operators come only with all its types.
    warp.cuh) unwanted=/cub/$(grep -q __functional/maximum included && echo util_type || echo cub).cuh ;;
    *) unwanted=/cub/cub.cuh ;;
  esac
  if grep -E "$unwanted" included; then die "$header includes these, which are slow to compile"; fi
done

# Without CUB's operators, only its version is read, and integers keep their single instruction.
cat >light.cu <<'END'
#include <cudacompat/operators.cuh>
#include <cudacompat/warp.cuh>
namespace cc = cudacompat;
__global__ void largest(int *x, cc::KeyValuePair<int, float> *pairs) {
  *x = cc::block_scan(cc::block_reduce(*x, cc::Max<int>{}), cc::Sum<int>{});
  *pairs = cc::block_reduce(*pairs, cc::ArgMax{});
}
END
"${compile[@]}" -DCUDACOMPAT_NO_CUB_OPERATORS -arch=sm_80 -ptx -MD -MF included -o light.ptx light.cu
if grep -E '__functional/|/cub/(thread|util_)' included; then die 'CUDACOMPAT_NO_CUB_OPERATORS read these'; fi
grep -q redux.sync.max.s32 light.ptx || die 'CUDACOMPAT_NO_CUB_OPERATORS lost redux.sync'

# MSVC, the host compiler on Windows, has none of GCC's extensions.
printf '#include <%s>\n' cudacompat/{atomics,gpucub,iterators,operators,warp}.cuh >ours.cu
"${compile[@]}" -arch=sm_90 -E -Xcompiler=-fdirectives-only ours.cu |
  awk '/^# [0-9]+ "/ { ours = $3 ~ /include\/cudacompat\// } ours' >ours
grep -q block_reduce ours || die 'found none of our own lines'
if grep -E '__builtin_|__attribute__|__typeof|__extension__|__u?int128|__asm__' ours; then
  die 'these lines need GCC or clang'
fi
