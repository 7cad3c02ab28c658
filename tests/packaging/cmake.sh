#!/usr/bin/env bash
# find_package(cudacompat) gives its three targets, from a copy of the prefix in another place.
source "${top_srcdir:?}/tests/packaging/common.sh"
has cmake || skip 'no cmake'

libdir=$(pkg-config --variable=libdir cudacompat)
includedir=$(pkg-config --variable=includedir cudacompat)
mkdir moved
cp -RP --parents "$libdir"/{libcudacompat.*,cmake/cudacompat} "$includedir"/cudacompat* moved
export LDFLAGS=${SANITIZER_FLAGS:-}

# build SOURCE BUILD OPTION...
build() {
  cmake -S "$1" -B "$2" -Dcudacompat_DIR="$PWD/moved$libdir/cmake/cudacompat" "${@:3}"
  cmake --build "$2" --verbose | tee "$2/commands"
  grep -qF "$PWD/moved$includedir" "$2/commands" || die 'the moved headers were not used'
}

if [[ -e $libdir/libcudacompat.so ]]; then
  build examples/cmake shared
  expect 0 "$PWD/moved" ldd shared/next_token
  run_next_token shared/next_token
fi
if [[ -e $libdir/libcudacompat.a ]]; then
  build examples/cmake static -Dcudacompat_USE_STATIC_LIBS=ON
  ! links_shared_library static/next_token || die 'the static library was not used'
  run_next_token static/next_token
fi

# request ARGUMENTS: a project that does nothing but find_package(cudacompat ARGUMENTS).
request() {
  rm -rf request && mkdir request
  printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(request NONE)' \
    "find_package(cudacompat $1)" >request/CMakeLists.txt
  cmake -S request -B request -Dcudacompat_DIR="$PWD/moved$libdir/cmake/cudacompat"
}
expect 0 'Generating done' request 'REQUIRED cudacompat headers polyfill'
expect 1 'compatible' request '99 REQUIRED'
expect 1 'cudacompat::nonsense' request 'REQUIRED nonsense'

if [[ $BACKEND == cuda ]]; then
  cp "$top_srcdir"/tests/packaging/{old_cub.cu,old_host.cpp} examples
  cat >examples/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(device_code CUDA CXX)
find_package(cudacompat REQUIRED)
add_library(new OBJECT row_max.cu)
target_link_libraries(new PRIVATE cudacompat::headers)
add_library(old OBJECT old_cub.cu old_host.cpp)
target_include_directories(old PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
target_compile_features(old PRIVATE cxx_std_17)
target_link_libraries(old PRIVATE cudacompat::polyfill)
END
  CUDAFLAGS="-L${CUDA_LIBDIR:?} ${CUFLAGS:-}" LDFLAGS='' build examples device \
    -DCMAKE_CUDA_COMPILER="$NVCC" -DCMAKE_CUDA_ARCHITECTURES=80-virtual
fi
