# cudacompat_add_polyfill(TARGET INCLUDE_DIR): gives an interface target the polyfill's flags, for
# C, C++ and CUDA.
function(cudacompat_add_polyfill target include_dir)
  set(polyfill "${include_dir}/cudacompat/polyfill")
  # Not an include directory: CMake would pass that with -isystem, behind the toolkit's own.
  target_compile_options(${target} INTERFACE
    "$<$<COMPILE_LANGUAGE:C,CXX,CUDA>:-I${polyfill}>"
    "$<$<COMPILE_LANGUAGE:C,CXX,CUDA>:SHELL:-include \"${polyfill}.cuh\">")

  set(toolkit ${CUDAToolkit_INCLUDE_DIRS} ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES} ${CUDA_INCLUDE_DIRS})
  if(NOT toolkit AND (CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED))
    find_package(CUDAToolkit QUIET)
    set(toolkit ${CUDAToolkit_INCLUDE_DIRS})
  endif()
  foreach(dir IN LISTS toolkit)
    if(EXISTS "${dir}/cuda_runtime.h" AND NOT dir STREQUAL "/usr/include")
      # A project's own -I for the toolkit comes before ours, but gives way to this.
      target_compile_options(${target} INTERFACE
        "$<$<COMPILE_LANGUAGE:C,CXX,CUDA>:SHELL:-isystem \"${dir}\">"
        "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-idirafter \"${dir}/cccl\">")
      break()
    endif()
  endforeach()
endfunction()
