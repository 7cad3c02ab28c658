#!/usr/bin/env bash
# configure takes GPUs by the names that people use, and says what is wrong with a bad option.
source "${top_srcdir:?}/tests/support/common.sh"
mkdir source
tar -xzf "${TARBALL:?}" -C source --strip-components=1
configure() { source/configure --cache-file=cache "$@" | sed '/^checking /d'; }

expect 1 'takes cuda, hip, sim or none' configure --with-backend=opencl
expect 1 'takes 32 or 64' configure --with-backend=sim --with-sim-lanes=48
expect 1 'no /nowhere/bin/nvcc' configure --with-cuda=/nowhere
expect 1 "prefix: .* '/a b'" configure --with-backend=sim --prefix='/a b'
expect 1 "libdir: .* '/a&b'" configure --with-backend=sim --libdir='/a&b'

# A stand-in for a hipcc that knows every GPU but gfx950. The runtime to link with is the real one's.
if [[ -n ${HIPCC:-} ]]; then
  cat >hipcc <<'END'
#!/bin/bash
[[ $* != *gfx950* ]] && cc -c -x c /dev/null -o "${*: -1}"
END
  chmod +x hipcc
  expect 0 'GPUs: .*gfx942 gfx1010 .*gfx1034 gfx1035 gfx1036 .*gfx1103 .*gfx1152' source/configure \
    --with-backend=hip HIPCC="$PWD/hipcc" LDFLAGS="-L${HIPCC%/*}/../lib"
fi

[[ -n $NVCC ]] || skip 'no nvcc'
expect 1 'no cub/version.cuh under' configure --with-cub="$PWD"
expect 1 'h100' configure --with-gpu=h1000
expect 1 'gfx942' configure --with-gpu=mi300x
expect 1 'cannot build for sm_35' configure --with-gpu=sm_35
expect 0 'GPUs: +sm_80 sm_89 sm_90'$'\n' configure --with-backend=CUDA --with-gpu='h100,RTX 4090, 8.0,sm_90'
grep '^CU_ARCH_FLAGS = .*code=sm_80 .*code=sm_89 .*code=sm_90 .*code=compute_90$' Makefile
expect 0 'GPUs: +sm_80 sm_86 sm_90 compute_90'$'\n' configure --with-gpu='8.0 8.6 9.0+PTX'
grep '^CU_ARCH_FLAGS = .*code=sm_86 [^ ]* [^ ]*code=sm_90 [^ ]* [^ ]*code=compute_90$' Makefile
expect 0 'GPUs: .*sm_75 sm_80 sm_90' configure --with-gpu=all-major
grep -E '^CU_ARCH_FLAGS = .*code=sm_([0-9]+) [^ ]* [^ ]*code=compute_\1$' Makefile
