#!/usr/bin/env bash
# The commands that cudacompat-nvcc gives to a stand-in for nvcc. It needs no toolkit.
source "${top_srcdir:?}/tests/nvcc/common.sh"

mkdir toolkit
cat >toolkit/nvcc <<'END'
#!/bin/bash
case $* in
  --version) echo "Cuda compilation tools, release ${RELEASE:-13.0}, V0" ;;
  --list-gpu-code) printf 'sm_%s\n' ${CODES:-75 80 90 100 110 103} ;;
  *' -E '*) trap '' TERM; sleep 0.2; kill $PPID ;;
  *) printf '[%s]' "$@"; echo "${NVCC_APPEND_FLAGS:-}"; ${THEN:-} ;;
esac
END
chmod +x toolkit/nvcc
PATH=$PWD/toolkit:$PATH

fails() { expect 1 "^cudacompat-nvcc: error: .*$1" "${@:2}"; }

# gives TEXT ARGUMENT...: the command ends in this text, after the flags that are always there.
gives() {
  local command
  command=$(cudacompat-nvcc "${@:2}" 2>notes)
  [[ ${command#*visibility=false]} == "$1" ]] || die "${*:2} gave $command"
}

say 'Arguments, output and status pass through'
# shellcheck disable=SC2016
gives '[-DA=$(touch x); `touch x`][][a b.o][*]' '-DA=$(touch x); `touch x`' '' 'a b.o' '*'
[[ ! -e x && ! -s notes ]]
gives '[-Xcompiler][-arch=sm_50][-o][sm_50][-DA=sm_50][-fPIC]' -Xcompiler -arch=sm_50 -o sm_50 -DA=sm_50 -fPIC
expect 0 '^\[-I[^]]*/cudacompat/polyfill]\[-include]\[[^]]*/polyfill.cuh].*\[-Imine]' cudacompat-nvcc -Imine
THEN='exit 42' expect 42 '' cudacompat-nvcc a.o
THEN='kill 0' expect 143 '' setsid cudacompat-nvcc a.o
# A signal during the first look at a file ends the build, though nvcc survives it.
touch a.cu
expect 143 '^$' cudacompat-nvcc a.cu
CUDACOMPAT_VERBOSE=1 expect 0 "toolkit/nvcc -I.* 'a b.o' 'it'.''s.o'" cudacompat-nvcc 'a b.o' "it's.o"
CUDACOMPAT_VERBOSE=0 expect 0 '^\[' cudacompat-nvcc a.o
fails '-o needs a value' cudacompat-nvcc a.cu -o

say 'Dropped architectures are raised'
ptx='[-gencode=arch=compute_75,code=compute_75]'
gives '[-arch=sm_75]' -arch=sm_35
[[ $(<notes) == 'cudacompat-nvcc: raised sm_35 to sm_75, as this toolkit requires' ]]
gives '[--gpu-architecture][compute_75]' --gpu-architecture compute_61
gives "[-arch=compute_75][-code=sm_75,sm_80]$ptx" -arch=compute_60 -code=sm_70,sm_80
[[ $(<notes) == *'raised sm_60 to sm_75, sm_70 to sm_75,'* && $(wc -l <notes) == 1 ]]
gives "[-gencode][arch=compute_75,code=\"sm_75,compute_75\"]$ptx" -gencode 'arch=compute_52,code="sm_52,compute_52"'
gives '[-gencode=arch=compute_75,code=sm_80]' -gencode=arch=compute_60,code=sm_80
gives '[-gencode=arch=compute_75,code=sm_75][-cubin]' -cubin -gencode=arch=compute_60,code=sm_60
gives '[-gencode=arch=compute_75,code=lto_75]' -gencode=arch=compute_70,code=lto_70
gives '[-arch=sm_75]' -arch=sm_13
gives '[-arch=sm_110a]' -arch=sm_101a
for kept in sm_75 sm_90a sm_55 sm_999 native all-major; do
  gives "[-arch=$kept]" -arch=$kept
  [[ ! -s notes ]]
done
RELEASE=12.9 CODES='50 60 101' expect 0 'cuh]\[-arch=sm_60]$' cudacompat-nvcc -arch=sm_60
RELEASE=12.9 CODES='50 60 101' expect 0 'cuh]\[-arch=sm_101]$' cudacompat-nvcc -arch=sm_101
RELEASE=12.9 CODES='50 60 101' expect 0 'cuh]\[-arch=sm_50]$' cudacompat-nvcc -arch=sm_35

say 'Only source from before Volta gets the old warp intrinsics'
expect 0 WARP_INTRINSICS cudacompat-nvcc -arch=sm_61
expect 0 WARP_INTRINSICS cudacompat-nvcc a.o
[[ $(cudacompat-nvcc -arch=sm_70) != *WARP_INTRINSICS* ]]

say CUDACOMPAT_GPU
CUDACOMPAT_GPU='H100, RTX 4090' gives \
  '[-gencode=arch=compute_89,code=sm_89][-gencode=arch=compute_90,code=sm_90][-gencode=arch=compute_90,code=compute_90][a.o]' \
  -arch=sm_60 -gencode arch=compute_80,code=sm_80 a.o
[[ ! -s notes ]]
CUDACOMPAT_GPU=8.0 gives '[-arch=sm_80][-cubin]' -cubin
CUDACOMPAT_GPU=Native gives '[-arch=native]' -arch=sm_60
CUDACOMPAT_GPU='RTX 4095' fails 'CUDACOMPAT_GPU.*rtx-4090' cudacompat-nvcc a.o
CUDACOMPAT_GPU=mi300x fails 'gfx942.*hip' cudacompat-nvcc a.o
CUDACOMPAT_GPU=, fails 'no GPU' cudacompat-nvcc a.o

say 'Options files and variables'
printf -- '-arch sm_60\r\n"a b.o" -optf inner' >outer
echo -DINNER >inner
gives '[-arch][sm_75][a b.o][-DINNER][-DINNER]' --options-file=outer,inner
NVCC_PREPEND_FLAGS='-DA="a b"' NVCC_APPEND_FLAGS=-arch=sm_50 gives '[-arch=sm_75][-DA="a b"][a.o]' a.o
echo '-optf loop' >loop
echo '-DA="a' >open
fails 'loop is nested' cudacompat-nvcc -optf loop
fails 'open has a quote' cudacompat-nvcc -optf open
fails 'absent: No such file' cudacompat-nvcc -optf absent
fails 'toolkit: Is a directory' cudacompat-nvcc -optf toolkit

say 'Options that CUDA 13 lost, and those that the project sets itself'
gives '[-r][-lm]' --host-relocatable-link -lnvToolsExt -lm
touch libnvToolsExt.so
gives '[-lnvToolsExt][-L.]' -lnvToolsExt -L.
[[ $(cudacompat-nvcc -static-global-template-stub true) != *stub=false* ]]

say 'Finding nvcc'
mkdir link script
ln -s "$(command -v cudacompat-nvcc)" link/nvcc
PATH=$PWD/link:$PATH expect 0 '\[a.o]$' nvcc a.o
PATH=$PWD/link CUDA_HOME=$PWD/home expect 0 '\[a.o]$' /bin/bash -c \
  '/bin/mkdir home && /bin/ln -s ../toolkit home/bin && nvcc a.o'
printf '#!/bin/sh\nexec cudacompat-nvcc "$@"\n' >script/nvcc
chmod +x script/nvcc
PATH=$PWD/script:$PATH fails 'script/nvcc does not answer' cudacompat-nvcc a.o
PATH=$PWD/script:$PATH CUDACOMPAT_NVCC=toolkit/nvcc gives '[a.o]' a.o
CUDACOMPAT_NVCC=/absent/nvcc fails 'cannot run /absent/nvcc' cudacompat-nvcc a.o
CUDACOMPAT_BACKEND=CUDA gives '[a.o]' a.o
CUDACOMPAT_BACKEND=opencl fails "'opencl', and must be cuda" cudacompat-nvcc a.o

say 'An installation can be moved, and says so if its headers are gone'
mkdir -p 'a, b/bin'
cp "$(command -v cudacompat-nvcc)" 'a, b/bin'
fails 'headers are not in .*a, b' 'a, b/bin/cudacompat-nvcc' a.o
headers=$(realpath -m "a, b/bin/${BINDIR_TO_INCLUDEDIR:?}")
if [[ $headers == "$(pwd -P)/a, b/"* ]]; then
  cp -RT "$top_srcdir/include" "$headers"
  expect 0 '^\[-I"[^]]*/a, b/[^]]*polyfill"]' 'a, b/bin/cudacompat-nvcc' a.o
fi
