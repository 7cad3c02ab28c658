dnl CC_FIND_HIPCC: sets HIPCC, or leaves it empty.
AC_DEFUN([CC_FIND_HIPCC], [
AC_ARG_WITH([rocm], [AS_HELP_STRING([--with-rocm=DIR],
  [ROCm, which holds bin/hipcc @<:@default: PATH, ROCM_PATH, /opt/rocm@:>@])])
AC_ARG_VAR([HIPCC], [the HIP compiler])
AS_CASE([$with_rocm],
  [no], [HIPCC=],
  [''|yes], [AC_PATH_PROG([HIPCC], [hipcc], [], [$PATH:${ROCM_PATH:-/opt/rocm}/bin])],
  [test -x "$with_rocm/bin/hipcc" || AC_MSG_ERROR([--with-rocm: there is no $with_rocm/bin/hipcc])
   HIPCC=`cd "$with_rocm" && pwd`/bin/hipcc])
])

dnl CC_HIP_TARGETS: sets GPU_TARGETS and CU_ARCH_FLAGS. AMD code runs on one architecture alone, so
dnl the default is each one in use that this compiler knows.
AC_DEFUN([CC_HIP_TARGETS], [
CC_GPU_LIST([rocm_agent_enumerator | $GREP -v gfx000])
AS_IF([test -z "$GPU_TARGETS"], [
  AC_MSG_CHECKING([which GPUs hipcc knows])
  echo '__attribute__((global)) void kernel() {}' >conftest.cu
  for cc_arch in gfx906 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1012 gfx1030 gfx1031 gfx1032 \
      gfx1034 gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 \
      gfx1200 gfx1201; do
    AS_IF([AC_RUN_LOG([$CU_COMPILER -x hip --offload-arch=$cc_arch -c conftest.cu -o conftest.o >&2])],
      [GPU_TARGETS="${GPU_TARGETS:+$GPU_TARGETS }$cc_arch"])
  done
  test -n "$GPU_TARGETS" || AC_MSG_FAILURE([hipcc compiles for no GPU: install rocm-device-libs])
  AC_MSG_RESULT([$GPU_TARGETS])])
CU_ARCH_FLAGS=
for cc_arch in $GPU_TARGETS; do CU_ARCH_FLAGS="$CU_ARCH_FLAGS --offload-arch=$cc_arch"; done
dnl The library refuses a GPU that is not on this list.
for cc_flag in $CUFLAGS; do
  AS_CASE([$cc_flag], [--offload-arch=*], [GPU_TARGETS="$GPU_TARGETS `echo ${cc_flag@%:@*=} | tr , ' '`"])
done
])

AC_DEFUN([CC_BACKEND_HIP_TOOLKIT], [
AS_IF([test -z "$HIPCC"], [AC_MSG_ERROR([found no hipcc: install ROCm (on Debian: hipcc,
libamdhip64-dev and rocm-device-libs), or pass --with-rocm=DIR])])
dnl Left to itself, hipcc hands over to nvcc where it finds one.
CU_COMPILER="env HIP_PLATFORM=amd $HIPCC"
CC_HIP_TARGETS
CU_FLAGS="-x hip -std=c++17 -O3 -fPIC $WARNING_FLAGS -Wno-unused-command-line-argument"
CU_LIBRARY_FLAGS='-fvisibility=hidden -fno-exceptions -fno-threadsafe-statics'
GPU_CPPFLAGS='-DCC_BACKEND_HIP=1 -D__HIP_PLATFORM_AMD__'
GPU_LIBS='-lamdhip64 -lpthread -lm'
cc_root=`AS_DIRNAME(["$HIPCC"])`/..
cc_root=`cd "$cc_root" && pwd -P`
AS_IF([test "$cc_root" != /usr && test -d "$cc_root/include/hip"], [
  GPU_CPPFLAGS="$GPU_CPPFLAGS -isystem $cc_root/include"
  GPU_LIBS="-L$cc_root/lib -Xlinker -rpath=$cc_root/lib $GPU_LIBS"])
CC_TRY_KERNEL([#include <hip/hip_runtime.h>
__global__ void sum(float *x) { *x += __shfl_xor(*x, 1); }],
  [hipcc cannot compile a kernel for $GPU_TARGETS. Check --with-gpu, and install libamdhip64-dev
and rocm-device-libs])
cc_backend_summary="HIP ($HIPCC)"
])
