dnl CC_BACKEND_SIM: the HIP code, compiled by the C++ compiler against the stand-ins in tests/sim.
AC_DEFUN([CC_BACKEND_SIM], [
AC_ARG_WITH([sim-lanes], [AS_HELP_STRING([--with-sim-lanes=32|64],
  [the simulator's warp size @<:@default: 64@:>@])], [], [with_sim_lanes=64])
AS_CASE([$with_sim_lanes], [32|64], [],
  [AC_MSG_ERROR([--with-sim-lanes takes 32 or 64, not '$with_sim_lanes'])])
AS_IF([test -n "$with_gpu"],
  [AC_MSG_ERROR([the simulator builds for no GPU: drop --with-gpu, and see --with-sim-lanes])])
AC_LANG_PUSH([C++])
AC_LINK_IFELSE([AC_LANG_PROGRAM([@%:@include <vector>])], [],
  [AC_MSG_FAILURE([the simulator needs a C++ compiler: install g++])])
AC_LANG_POP([C++])

AC_SUBST([SIM_LANES], [$with_sim_lanes])
AS_CASE([$SIM_LANES], [64], [GPU_TARGETS=gfx90a], [GPU_TARGETS=gfx1030])
GPU_CPPFLAGS="-DCC_BACKEND_HIP=1 -I\$(top_srcdir)/tests/sim -D__HIP_PLATFORM_AMD__"
GPU_CPPFLAGS="$GPU_CPPFLAGS -D__AMDGCN_WAVEFRONT_SIZE=$SIM_LANES"
GPU_LIBS='-lstdc++ -lpthread -lm'
CU_COMPILER=$CXX
CU_FLAGS="-x c++ -std=c++17 -fPIC -fno-strict-aliasing $WARNING_FLAGS -Wno-unknown-pragmas"
CU_FLAGS="$CU_FLAGS -D__HIPCC__ -D__HIP_DEVICE_COMPILE__=1 \$(SANITIZER_FLAGS) \$(CXXFLAGS)"
dnl The kernels leave a thread's unused slots unset on purpose.
CU_LIBRARY_FLAGS='-fvisibility=hidden -fno-gnu-unique -Wno-uninitialized -Wno-maybe-uninitialized'
cc_backend_summary="simulator, $SIM_LANES lanes (runs on the CPU)"
])
