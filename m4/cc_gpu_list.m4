dnl CC_GPU_LIST(NATIVE-COMMAND): turns --with-gpu into the architectures GPU_TARGETS, oldest first,
dnl or leaves that empty for the default. cc_newest_ptx is the PTX to add for newer GPUs, if any.
AC_DEFUN([CC_GPU_LIST], [
AS_CASE([`AS_ECHO(["$with_gpu"]) | tr A-Z a-z | tr -d ' '`],
  [''|all|all-major|common], [cc_names=],
  [yes|no], [AC_MSG_ERROR([--with-gpu takes a list, such as --with-gpu=native or --with-gpu=sm_90])],
  [native|auto], [cc_names=`{ $1; } 2>&AS_MESSAGE_LOG_FD` && test -n "$cc_names" ||
    AC_MSG_ERROR([--with-gpu=native: found no GPU for the $cc_backend backend])],
  [cc_names=$with_gpu])
cc_resolved=
AS_IF([test -n "$cc_names"], [
  AS_IF([test $cross_compiling = yes], [: ${CC_FOR_BUILD=cc}], [: ${CC_FOR_BUILD=$CC}])
  AC_RUN_LOG([$CC_FOR_BUILD -D_GNU_SOURCE -I$srcdir/include -I$srcdir/lib $srcdir/tools/resolve-gpu.c \
    $srcdir/lib/tags/*.c $srcdir/lib/status.c -o conftest.resolve]) ||
    AC_MSG_FAILURE([--with-gpu: cannot build the lookup of GPU names])
  cc_resolved=`./conftest.resolve $cc_backend "$cc_names" 2>&1` ||
    AC_MSG_ERROR([--with-gpu: $cc_resolved])])
GPU_TARGETS=${cc_resolved%/*}
cc_newest_ptx=${cc_resolved@%:@*/}
])
