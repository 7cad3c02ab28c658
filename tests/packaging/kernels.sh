#!/usr/bin/env bash
# The examples with device code, and the polyfill, build against the installed headers.
source "${top_srcdir:?}/tests/packaging/common.sh"
[[ $BACKEND != sim ]] || skip 'the simulator has no <<< >>>'
read -ra compile <<<"${USER_CU_COMPILE:?}"

pkg_flags --cflags --libs cudacompat
"${compile[@]}" examples/histogram.cu "${flags[@]}" -o histogram
expect_on_gpu '^sums -262144 -262656, maxima -1 -2$' ./histogram

if [[ $BACKEND == cuda ]]; then
  # As those who vendor have it: a copy of include/, and nothing generated or linked.
  cp -R "$top_srcdir/include" vendored
  "${compile[@]}" -Ivendored examples/row_max.cu -o row_max
  expect_on_gpu '^maxima: -1 -?nan$' ./row_max

  pkg_flags --cflags cudacompat-polyfill
  "${compile[@]}" "${flags[@]}" -c "$top_srcdir/tests/packaging/old_cub.cu"
  c++ -std=c++17 "${flags[@]}" -I"${CUDA_INCLUDEDIR:?}" -c "$top_srcdir/tests/packaging/old_host.cpp"
fi
