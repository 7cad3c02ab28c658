dnl CC_FIND_NVCC: sets NVCC, or leaves it empty.
AC_DEFUN([CC_FIND_NVCC], [
AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda=DIR],
  [the CUDA toolkit, which holds bin/nvcc @<:@default: PATH, CUDA_HOME, /usr/local/cuda@:>@])])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AC_ARG_VAR([CUFLAGS], [more flags for the compiler of .cu files])
AS_CASE([$with_cuda],
  [no], [NVCC=],
  [''|yes], [AC_PATH_PROG([NVCC], [nvcc], [],
               [$PATH:${CUDA_HOME:-/usr/local/cuda}/bin:/usr/local/cuda/bin])],
  [test -x "$with_cuda/bin/nvcc" || AC_MSG_ERROR([--with-cuda: there is no $with_cuda/bin/nvcc])
   NVCC=`cd "$with_cuda" && pwd`/bin/nvcc])
])

dnl CC_CUDA_RUNTIME: sets CUDA_VERSION, CUDA_INCLUDEDIR, CUDA_LIBDIR, GPU_CPPFLAGS and GPU_LIBS.
AC_DEFUN([CC_CUDA_RUNTIME], [
AC_ARG_WITH([cudart], [AS_HELP_STRING([--with-cudart=static|shared],
  [how to link the CUDA runtime @<:@default: static@:>@])], [], [with_cudart=static])

CUDA_VERSION=`$NVCC --version | $SED -n 's/.*release \(@<:@0-9.@:>@*\).*/\1/p'`
AS_CASE([$CUDA_VERSION], [''|?.*|1@<:@01@:>@.*],
  [AC_MSG_ERROR([$NVCC is CUDA ${CUDA_VERSION:-of an unknown release}, and the library needs 12.0 or later.
Pass --with-cuda=DIR, or --with-backend=none to install the headers alone])])

dnl Installers, conda, wheels and distributions each lay the toolkit out in their own way, so nvcc
dnl is asked where its header is.
AC_MSG_CHECKING([for the CUDA runtime])
echo '#include <cuda_runtime_api.h>' >conftest.cu
cc_header=`$NVCC $CUFLAGS -M conftest.cu 2>conftest.err | tr ' ' '\n' | $GREP '/cuda_runtime_api\.h$'`
AS_IF([test -z "$cc_header"], [AC_MSG_RESULT([no])
  head -n 20 conftest.err >&2
  AC_MSG_ERROR([$NVCC cannot read cuda_runtime_api.h. Install the CUDA runtime's headers and g++;
if nvcc refuses this g++, pass CUFLAGS='-ccbin g++-N'])])
CUDA_INCLUDEDIR=`AS_DIRNAME(["$cc_header"])`
CUDA_INCLUDEDIR=`cd "$CUDA_INCLUDEDIR" && pwd -P`
CUDA_LIBDIR=
for cc_dir in lib64 lib "lib/`$CC -print-multiarch`"; do
  AS_IF([test -f "$CUDA_INCLUDEDIR/../$cc_dir/libcudart_static.a" ||
         test -f "$CUDA_INCLUDEDIR/../$cc_dir/libcudart.so"],
    [CUDA_LIBDIR=`cd "$CUDA_INCLUDEDIR/../$cc_dir" && pwd -P`; break])
done
AS_IF([test -z "$CUDA_LIBDIR"],
  [AC_MSG_ERROR([there is no libcudart beside $CUDA_INCLUDEDIR: install the CUDA runtime])])
AC_MSG_RESULT([$CUDA_LIBDIR])

GPU_CPPFLAGS=-DCC_BACKEND_HIP=0
test "$CUDA_INCLUDEDIR" = /usr/include || GPU_CPPFLAGS="$GPU_CPPFLAGS -isystem $CUDA_INCLUDEDIR"
AS_CASE([$with_cudart],
  [static], [GPU_LIBS="-L$CUDA_LIBDIR -lcudart_static -ldl -lrt -lpthread -lm"],
  [shared], [GPU_LIBS="-L$CUDA_LIBDIR -Xlinker -rpath=$CUDA_LIBDIR -lcudart -lpthread -lm"],
  [AC_MSG_ERROR([--with-cudart takes static or shared, not '$with_cudart'])])
AC_SUBST([CUDA_VERSION])
AC_SUBST([CUDA_INCLUDEDIR])
AC_SUBST([CUDA_LIBDIR])
])

dnl CC_CUB_FLAGS(VARIABLE): sets it to the flags that select the CUB under $cc_root, or to nothing.
AC_DEFUN([CC_CUB_FLAGS], [
$1=
dnl -I, because under -isystem nvcc may keep its own copy.
for cc_dir in "$cc_root" "$cc_root"/include/cccl "$cc_root"/include "$cc_root"/usr/include \
    "$cc_root"/targets/*/include/cccl "$cc_root"/targets/*/include; do
  AS_IF([test -f "$cc_dir/cub/version.cuh"], [$1=-I$cc_dir; break])
done
AS_IF([test -f "$cc_root/cub/cub/version.cuh"],
  [$1="-I$cc_root/cub -I$cc_root/thrust -I$cc_root/libcudacxx/include"])
])

dnl CC_CUDA_CUB: sets CUB_CPPFLAGS and cc_cub_version.
AC_DEFUN([CC_CUDA_CUB], [
AC_ARG_WITH([cub], [AS_HELP_STRING([--with-cub=DIR],
  [a CUB or CCCL to use in place of the toolkit's: a prefix, include directory or checkout])])
CUB_CPPFLAGS=
AS_CASE([$with_cub], [''|yes], [], [
  cc_root=`cd "$with_cub" 2>/dev/null && pwd` || AC_MSG_ERROR([--with-cub: there is no $with_cub])
  CC_CUB_FLAGS([CUB_CPPFLAGS])
  test -n "$CUB_CPPFLAGS" || AC_MSG_ERROR([--with-cub: there is no cub/version.cuh under $with_cub])])
AC_SUBST([CUB_CPPFLAGS])

AC_MSG_CHECKING([for CUB])
printf '#include <cub/version.cuh>\ncc_cub_version CUB_VERSION\n' >conftest.cu
cc_cub_version=`$NVCC $CUB_CPPFLAGS $CUFLAGS -std=c++17 -E conftest.cu 2>&AS_MESSAGE_LOG_FD |
  $SED -n '/^cc_cub_version/,$p' | $GREP -v '^#' | tr -dc 0-9`
AS_IF([test -z "$cc_cub_version"],
  [AC_MSG_FAILURE([nvcc cannot read cub/version.cuh: install CCCL, or pass --with-cub=DIR])])
cc_cub_summary=$(($cc_cub_version / 100000)).$(($cc_cub_version / 100 % 1000)).$(($cc_cub_version % 100))
AC_MSG_RESULT([$cc_cub_summary])
])

dnl CC_CUDA_TARGETS: sets GPU_TARGETS and CU_ARCH_FLAGS.
AC_DEFUN([CC_CUDA_TARGETS], [
CC_GPU_LIST([nvidia-smi --query-gpu=compute_cap --format=csv,noheader | $SED -n 's/^\(.*\)\.\(.\)$/sm_\1\2/p'])
cc_supported=`$NVCC --list-gpu-code | sort -V | xargs`
dnl Machine code runs on the later GPUs of its family, so the first of each family is enough. The
dnl Jetsons are outside that promise, and get their own.
AS_IF([test -z "$GPU_TARGETS"], [
  cc_family=
  for cc_arch in $cc_supported; do
    AS_CASE([$host_cpu:$cc_arch],
      [aarch64:sm_53|aarch64:sm_62|aarch64:sm_72|aarch64:sm_87|aarch64:sm_101], [],
      [*:$cc_family?], [continue])
    cc_family=${cc_arch%?}
    GPU_TARGETS="${GPU_TARGETS:+$GPU_TARGETS }$cc_arch"
    cc_newest_ptx=compute_${cc_arch@%:@sm_}
  done])

CU_ARCH_FLAGS=
for cc_arch in $GPU_TARGETS $cc_newest_ptx; do
  cc_number=${cc_arch@%:@*_}
  AS_CASE([" $cc_supported "], [*" sm_${cc_number%@<:@af@:>@} "*], [],
    [AC_MSG_ERROR([--with-gpu: CUDA $CUDA_VERSION cannot build for $cc_arch. It knows $cc_supported.
Pass --with-cuda=DIR to use another toolkit])])
  CU_ARCH_FLAGS="$CU_ARCH_FLAGS -gencode arch=compute_$cc_number,code=$cc_arch"
done
])

AC_DEFUN([CC_BACKEND_CUDA], [
AS_IF([test -z "$NVCC"],
  [AC_MSG_ERROR([found no nvcc: install the CUDA toolkit (12.0 or later), or pass --with-cuda=DIR])])
CC_CUDA_RUNTIME
CC_CUDA_CUB
CC_CUDA_TARGETS
CU_COMPILER=$NVCC
CU_FLAGS='-std=c++17 -O3 -Wno-deprecated-gpu-targets -Xfatbin=-compress-all -Xcompiler=-fPIC'
for cc_flag in $WARNING_FLAGS; do CU_FLAGS="$CU_FLAGS -Xcompiler=$cc_flag"; done
AS_IF([test "$enable_werror" = yes], [CU_FLAGS="$CU_FLAGS --Werror=all-warnings"])
dnl The host code of these files is nvcc's stubs, which are never called.
CU_LIBRARY_FLAGS='-Xcompiler=-fvisibility=hidden,-fno-exceptions,-fno-threadsafe-statics,-fno-gnu-unique -Xcompiler=-Os,-fno-asynchronous-unwind-tables'
dnl Drivers before 12.4 cannot read this, and a build with CUDA 12 may meet one.
AS_VERSION_COMPARE([$CUDA_VERSION], [12.99], [], [],
  [CU_LIBRARY_FLAGS="$CU_LIBRARY_FLAGS --compress-mode=size"])
CC_TRY_KERNEL([#include <cub/block/block_reduce.cuh>
__global__ void sum(float *x) { *x = cub::BlockReduce<float, 64>().Sum(*x); }],
  [nvcc cannot compile a kernel that uses CUB. If it refuses this g++, pass CUFLAGS='-ccbin g++-N'])
cc_backend_summary="CUDA $CUDA_VERSION ($NVCC), $with_cudart runtime"
])
