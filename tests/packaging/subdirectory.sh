#!/usr/bin/env bash
# add_subdirectory and FetchContent give the headers and the polyfill from an unconfigured checkout.
source "${top_srcdir:?}/tests/support/common.sh"
has cmake || skip 'no cmake'
[[ $BACKEND == cuda ]] || skip 'the CUDA build tests this'

mkdir 'a checkout' project
cp -R --no-preserve=mode "$top_srcdir"/{CMakeLists.txt,include,packaging} 'a checkout'
cp "$top_srcdir"/{examples/histogram.cu,tests/packaging/old_cub.cu} project
cat >project/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(user CUDA)
if(FETCH)
  include(FetchContent)
  FetchContent_Declare(cudacompat URL "${CMAKE_SOURCE_DIR}/../a checkout")
  FetchContent_MakeAvailable(cudacompat)
else()
  add_subdirectory("../a checkout" cudacompat)
endif()
add_library(new STATIC histogram.cu)
target_link_libraries(new PRIVATE cudacompat::headers)
install(TARGETS new EXPORT user DESTINATION lib)
install(EXPORT user DESTINATION lib)
add_library(old OBJECT old_cub.cu)
target_link_libraries(old PRIVATE cudacompat::polyfill)
END

export CUDAFLAGS="-L${CUDA_LIBDIR:?} ${CUFLAGS:-}"
cmake -S project -B build -DCMAKE_CUDA_COMPILER="$NVCC" -DCMAKE_CUDA_ARCHITECTURES=80-virtual
expect 0 'a checkout/include' cmake --build build --verbose --target old
cmake -S project -B build -DFETCH=ON
expect 0 'Built target new' cmake --build build --target new
grep -rq cudacompat-src/include build/CMakeFiles/new.dir || die 'the fetched copy was not used'
expect 1 'add_subdirectory' cmake -S 'a checkout' -B alone
