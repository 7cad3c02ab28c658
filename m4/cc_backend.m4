dnl CC_BACKEND: chooses the backend. Each backend's macro sets
dnl   CU_COMPILER      the compiler of .cu files
dnl   CU_FLAGS         its language, optimisation and warning flags
dnl   CU_ARCH_FLAGS    its flags for the GPUs in GPU_TARGETS
dnl   CU_LIBRARY_FLAGS what the library's own kernels get besides
dnl   GPU_CPPFLAGS     what the C compiler needs to find the runtime's headers
dnl   GPU_LIBS         the runtime, and whatever else the kernels need to link
AC_DEFUN([CC_BACKEND], [
AC_ARG_WITH([backend], [AS_HELP_STRING([--with-backend=cuda|hip|sim|none],
  [sim runs the HIP code on the CPU; none installs the headers alone
   @<:@default: cuda if nvcc is found, else hip@:>@])])
AC_ARG_WITH([gpu], [AS_HELP_STRING([--with-gpu=LIST],
  [GPUs to build for, separated by commas: sm_90, compute_80 (PTX alone), gfx90a, or names such as
   h100 and rtx-4090; the value of TORCH_CUDA_ARCH_LIST or CMAKE_CUDA_ARCHITECTURES; or native for this machine's @<:@default: every GPU that the toolkit supports@:>@])])
AC_ARG_VAR([CU_LAUNCHER], [a command, such as ccache, to put before the compiler of .cu files])

CC_FIND_NVCC
CC_FIND_HIPCC
cc_backend=`AS_ECHO(["$with_backend"]) | tr A-Z a-z`
AS_IF([test -n "$cc_backend"], [],
  [test -n "$NVCC"], [cc_backend=cuda],
  [test -n "$HIPCC"], [cc_backend=hip],
  [AC_MSG_ERROR([found neither nvcc nor hipcc. Do one of these:
  install the CUDA toolkit (12.0 or later) or ROCm
  --with-cuda=DIR      if the toolkit is in an unusual place
  --with-backend=none  to install the headers alone
  --with-backend=sim   to run the library on the CPU, in the simulator])])

cc_library_summary="shared $enable_shared, static $enable_static"
AS_CASE([$cc_backend],
  [cuda], [CC_BACKEND_CUDA],
  [hip], [CC_BACKEND_HIP_TOOLKIT],
  [sim], [CC_BACKEND_SIM],
  [none], [cc_backend_summary='none (headers alone)' cc_library_summary=none],
  [AC_MSG_ERROR([--with-backend takes cuda, hip, sim or none, not '$with_backend'])])

AC_SUBST([BACKEND], [$cc_backend])
AC_SUBST([CU_COMPILER])
AC_SUBST([CU_FLAGS])
AC_SUBST([CU_ARCH_FLAGS])
AC_SUBST([CU_LIBRARY_FLAGS])
AC_SUBST([GPU_CPPFLAGS])
AC_SUBST([GPU_LIBS])
AC_SUBST([GPU_TARGETS])
AC_DEFINE_UNQUOTED([CC_BACKEND_NAME], ["$cc_backend"], [The backend: cuda, hip or sim.])
AC_DEFINE_UNQUOTED([CC_GPU_TARGETS], ["$GPU_TARGETS"], [The GPUs built for, separated by spaces.])
AC_DEFINE_UNQUOTED([CC_CUB_VERSION], [${cc_cub_version:-0}], [The kernels' CUB_VERSION, or 0.])
AM_CONDITIONAL([BACKEND_CUDA], [test $cc_backend = cuda])
AM_CONDITIONAL([BACKEND_HIP], [test $cc_backend = hip])
AM_CONDITIONAL([BACKEND_SIM], [test $cc_backend = sim])
AM_CONDITIONAL([BUILD_LIBRARY], [test $cc_backend != none])
])

dnl CC_TRY_KERNEL(SOURCE, ADVICE): compiles SOURCE as the library's kernels are compiled, and links
dnl it with the C compiler. Adds the C++ runtime to GPU_LIBS only if it is needed.
AC_DEFUN([CC_TRY_KERNEL], [
AC_MSG_CHECKING([whether $CU_COMPILER compiles a kernel for $GPU_TARGETS])
cat >conftest.cu <<'_CC_EOF'
$1
_CC_EOF
AS_IF([AC_RUN_LOG([$CU_COMPILER $CUB_CPPFLAGS $CU_FLAGS $CU_ARCH_FLAGS $CU_LIBRARY_FLAGS $CUFLAGS \
    -c conftest.cu -o cc_probe.o >cc_probe.log 2>&1])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   tee -a config.log <cc_probe.log | head -n 20 >&2
   rm -f cc_probe.*
   AC_MSG_ERROR([$2])])

AC_MSG_CHECKING([for the libraries that a kernel needs])
cc_saved_libs=$LIBS
cc_linked=no
for cc_cxx_runtime in '' ' -lstdc++'; do
  LIBS="cc_probe.o $GPU_LIBS$cc_cxx_runtime $cc_saved_libs"
  AC_LINK_IFELSE([AC_LANG_PROGRAM], [cc_linked=yes; break])
done
LIBS=$cc_saved_libs
rm -f cc_probe.* conftest.cu
AS_IF([test $cc_linked = no],
  [AC_MSG_FAILURE([cannot link a kernel with $GPU_LIBS: install the runtime's development files])])
GPU_LIBS=$GPU_LIBS$cc_cxx_runtime
AC_MSG_RESULT([$GPU_LIBS])
])
