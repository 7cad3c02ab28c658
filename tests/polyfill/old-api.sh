#!/bin/bash
# old-api.sh build DIR: builds each program of old_api/ twice, by the toolkit that it was written
#                       for alone (NAME.native), and by another with the polyfill (NAME.polyfill).
# old-api.sh run DIR:   fails unless each passes its own checks, and both print the same. Without
#                       a GPU it runs only those that need none.
# The first needs NVCC (CUDA 13), NVCC_12_9, NVCC_12_0, and the directories CUFFT_12 and CUFFT_13
# (of cufft.h) and DRIVER_STUBS. ARCH is the GPU, by default sm_75 with PTX.
# ONLY is a pattern for the names of those to build.
set -euo pipefail
shopt -s nullglob

here=$(cd "$(dirname "$0")" && pwd)
headers=$here/../../include/cudacompat
polyfill=(-I"$headers/polyfill" -include "$headers/polyfill.cuh" -DCUDACOMPAT_POLYFILL_FILLS_DEVICE_PROP)

# compile NVCC SOURCE LANGUAGE OUTPUT FLAG...: gcc compiles the host languages.
compile() {
  local root source=$here/old_api/$2
  # shellcheck disable=SC2053 # a pattern
  [[ $4 == ${ONLY:-*} ]] || return 0
  echo "$4"
  root=$(dirname "$(realpath "$(command -v "$1")")")/..
  [[ ! -d $root/targets ]] || root=$(echo "$root"/targets/*)
  local host=(-I"$root/include" -isystem "$root/include/cccl" -Wall -Wextra -Werror -Wno-deprecated-declarations)
  local libraries=(-L"$root/lib" -L"$DRIVER_STUBS" -lcudart_static -ldl -lpthread -lrt)
  [[ $2 != *driver* && $2 != forms* ]] || libraries+=(-lcuda)
  case $3 in
    c) cc -std=c99 -s -o "$4" "${@:5}" "${host[@]}" "$source" "${libraries[@]}" ;;
    c++*) c++ -std="$3" -s -o "$4" "${@:5}" "${host[@]}" -x c++ "$source" "${libraries[@]}" ;;
    cuda)
      [[ " ${*:5}" == *' -arch='* ]] || set -- "$@" -arch="${ARCH:-sm_75}"
      "$1" -std=c++17 -Xlinker -s -o "$4" "${@:5}" -Werror=all-warnings -Wno-deprecated-declarations \
        -Wno-deprecated-gpu-targets -x cu "$source" "${libraries[@]}"
      ;;
  esac
}

# pair NATIVE_NVCC OTHER_NVCC SOURCE LANGUAGE [FLAG]
pair() {
  local name=${3%.*}-$4${5:+-per-thread}
  compile "$1" "$3" "$4" "$name.native" "${@:5}"
  compile "$2" "$3" "$4" "$name.polyfill" "${polyfill[@]}" "${@:5}"
}

build() {
  local language stream per_thread=-DCUDA_API_PER_THREAD_DEFAULT_STREAM
  for language in c c++03 cuda; do
    for stream in '' $per_thread; do
      pair "$NVCC_12_9" "$NVCC" runtime.c $language ${stream:+"$stream"}
      pair "$NVCC_12_9" "$NVCC" driver.c $language ${stream:+"$stream"}
      pair "$NVCC" "$NVCC_12_9" forms_of_13.c $language ${stream:+"$stream"}
    done
    compile "$NVCC_12_0" forms_of_13.c $language forms_of_13-on-12.0-$language.alone "${polyfill[@]}"
    compile "$NVCC" forms_of_13.c $language forms_of_13-on-13-$language.alone "${polyfill[@]}"
    compile "$NVCC" forms_of_11.c $language forms_of_11-$language.alone "${polyfill[@]}"
  done
  compile "$NVCC_12_9" cufft.c c cufft-c.native -I"$CUFFT_12"
  compile "$NVCC" cufft.c c cufft-c.polyfill "${polyfill[@]}" -I"$CUFFT_13"
  pair "$NVCC_12_9" "$NVCC" thrust.cpp c++17
  pair "$NVCC_12_9" "$NVCC" thrust.cpp cuda
  pair "$NVCC_12_9" "$NVCC" cub.cu cuda
  pair "$NVCC_12_9" "$NVCC" cub_debug_synchronous.cu cuda
  pair "$NVCC_12_0" "$NVCC" cub_2_0.cu cuda
  compile "$NVCC_12_9" kernels.cu cuda kernels.native -arch=compute_60
  compile "$NVCC" kernels.cu cuda kernels.polyfill "${polyfill[@]}" -DCUDACOMPAT_POLYFILL_WARP_INTRINSICS
  compile "$NVCC" textures.cu cuda textures.alone "${polyfill[@]}" -DCUDACOMPAT_POLYFILL_TEXTURE_REFERENCES
}

run() {
  local program programs=(./*.native ./*.polyfill ./*.alone) status=0
  if ! nvidia-smi -L &>/dev/null; then
    echo 'no GPU: running only the programs that need none'
    [[ ${CUDACOMPAT_REQUIRE_GPU:-0} == 0 ]]
    programs=(./{cufft,thrust}-*.{native,polyfill})
  fi
  ((${#programs[@]})) || { echo "no programs in $PWD" >&2 && return 1; }
  # shellcheck disable=SC2016 # for the inner shell
  printf '%s\0' "${programs[@]}" | xargs -0 -n1 -P "$(nproc)" \
    sh -c 'timeout 40 "$0" >"$0.txt" 2>&1 || echo "FAILED: exit status $?" >>"$0.txt"'
  for program in "${programs[@]}"; do
    if grep -H -B1 FAILED "$program.txt"; then status=1; fi
    [[ $program != *.polyfill ]] || diff -U0 "${program%.*}.native.txt" "$program.txt" || status=1
  done
  echo "${#programs[@]} programs printed $(cat "${programs[@]/%/.txt}" | wc -l) lines"
  return $status
}

mkdir -p "${2:?usage: $0 build|run DIR}"
cd "$2"
case $1 in
  build) build ;;
  run) run ;;
  *) echo "no action '$1': it is build or run" >&2 && exit 2 ;;
esac
