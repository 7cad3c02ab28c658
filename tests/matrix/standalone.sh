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
    atomics.cuh | numeric.cuh) unwanted='/cub/|/thrust/|/cuda/std/' ;;
    # Before 2.8, CUB's operators come only with all its types.
    warp.cuh) unwanted=/cub/$(grep -q __functional/maximum included && echo util_type || echo cub).cuh ;;
    *) unwanted=/cub/cub.cuh ;;
  esac
  if grep -E "$unwanted" included; then die "$header includes these, which are slow to compile"; fi
done

# MSVC, the host compiler on Windows, has none of GCC's extensions.
printf '#include <%s>\n' cudacompat/{atomics,gpucub,iterators,operators,warp}.cuh >ours.cu
"${compile[@]}" -arch=sm_90 -E -Xcompiler=-fdirectives-only ours.cu |
  awk '/^# [0-9]+ "/ { ours = $3 ~ /include\/cudacompat\// } ours' >ours
grep -q block_reduce ours || die 'found none of our own lines'
if grep -E '__builtin_|__attribute__|__typeof|__extension__|__u?int128|__asm__' ours; then
  die 'these lines need GCC or clang'
fi
