#!/bin/bash
# With no GPU, the tests must notice an alias that names the wrong operation.
source "${top_srcdir:?}/tests/support/common.sh"
read -ra flags <<<"$CUB_CPPFLAGS $CUFLAGS $(pkg-config --cflags-only-I --libs-only-l --libs-only-L check)"

cp -R --no-preserve=mode "$top_srcdir/include" .
sed -i -e 's/using CubMaxOp =/using Swapped =/' -e 's/using CubSumOp =/using CubMaxOp =/' \
  -e 's/using Swapped =/using CubSumOp =/' include/cudacompat/detail/functors.cuh
cat >swapped.cu <<'END'
#include "operator_cases.cuh"
int main(int argc, char **argv) { return run_tests("swapped", argc, argv, {OPERATOR_TESTS}, {}); }
END
"$NVCC" "${flags[@]}" -Iinclude -I"$top_srcdir"/{lib,tests/headers,tests/support} -DCC_BACKEND_HIP=0 \
  -arch=compute_80 -o swapped swapped.cu "$top_srcdir/tests/support/harness.c"
expect 1 ':F:host:aliases_do_what_they_say.*:F:host:every_type_has_every_operator' ./swapped
