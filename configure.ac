AC_PREREQ([2.69])
AC_INIT([cudacompat], [0.2.0])
AC_CONFIG_SRCDIR([include/cudacompat.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall -Wno-portability -Wno-override])
AM_SILENT_RULES([yes])

dnl libtool's current:revision:age. The soname is libcudacompat.so.(current - age).
AC_SUBST([ABI_VERSION], [1:0:1])

CC_CHECK_DIRECTORIES

dnl Enough for a backtrace. All of -g would add half a megabyte to the library.
: ${CFLAGS="-g1 -O2"}
AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([pic-only])
AC_CHECK_TOOL([OBJCOPY], [objcopy], [objcopy])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

CC_WARNINGS
CC_BACKEND
CC_CUB_MATRIX
CC_CHECK_FRAMEWORK
CC_PACKAGING

AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([cudacompat-polyfill.pc:packaging/cudacompat-polyfill.pc.in])
AC_CONFIG_FILES([cudacompat-hip.pc:packaging/cudacompat-hip.pc.in])
AC_OUTPUT

AC_MSG_NOTICE([

$PACKAGE_STRING
  backend:   $cc_backend_summary
  GPUs:      ${GPU_TARGETS:-none}
  CUB:       ${cc_cub_summary:-not used}
  CUB tests: ${CUB_MATRIX:-no further releases}
  libraries: $cc_library_summary
  tests:     $cc_check_summary
  prefix:    $prefix
])
