# For add_subdirectory and FetchContent: the parts that are headers alone, straight from a checkout.
#   cudacompat::headers   the device helpers
#   cudacompat::polyfill  what CUDA and CCCL removed, for C, C++ and CUDA left as it is
# The library is built with Autotools, and find_package(cudacompat) finds it once installed.
cmake_minimum_required(VERSION 3.18)
project(cudacompat LANGUAGES NONE)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  message(FATAL_ERROR "This file is for add_subdirectory and FetchContent. To build and install "
    "cudacompat, run: autoreconf --install && ./configure && make install")
endif()

if(TARGET cudacompat::headers)
  return()
endif()

# Imported, so that a project can export its own targets without exporting these.
add_library(cudacompat::headers INTERFACE IMPORTED GLOBAL)
target_include_directories(cudacompat::headers INTERFACE "${PROJECT_SOURCE_DIR}/include")

add_library(cudacompat::polyfill INTERFACE IMPORTED GLOBAL)
target_link_libraries(cudacompat::polyfill INTERFACE cudacompat::headers)
include(packaging/cudacompat-polyfill.cmake)
cudacompat_add_polyfill(cudacompat::polyfill "${PROJECT_SOURCE_DIR}/include")
