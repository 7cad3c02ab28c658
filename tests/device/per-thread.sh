#!/usr/bin/env bash
# Under per-thread default streams, every function that queues work on a stream has its wrapper.
source "${top_srcdir:?}/tests/support/common.sh"

sed -n 's/.* \(cudacompat_[a-z_]*\)(.*cudacompat_stream stream)$/\1/p' \
  "$top_srcdir/tests/abi/abi.txt" | grep -vx cudacompat_stream_destroy | sort >wanted
[[ -s wanted ]]
for macro in {CUDA,HIP}_API_PER_THREAD_DEFAULT_STREAM; do
  $CC -std=c99 -pedantic-errors -D"$macro" -fsyntax-only "$top_srcdir/include/cudacompat.h"
  $CC -D"$macro" -E -dM "$top_srcdir/include/cudacompat.h" |
    sed -n 's/^#define \(cudacompat_[a-z_]*\) \1_per_thread$/\1/p' | sort | diff wanted -
done
