dnl CC_CHECK_DIRECTORIES: libtool splits and evaluates the directories that it is given, and so do
dnl the shells that run pkg-config.
AC_DEFUN([CC_CHECK_DIRECTORIES], [
for cc_name in prefix exec_prefix bindir libdir includedir; do
  eval cc_dir=\$$cc_name
  AS_IF([AS_ECHO(["$cc_dir"]) | sed 's/[[$][{(][a-z_]*[})]]//g' |
      LC_ALL=C grep -q ['[][[:space:]"#$&()*,:;<>?\`{|}'\'']']],
    [cc_option=`echo $cc_name | tr _ -`
     AC_MSG_ERROR([--$cc_option: libtool and pkg-config cannot work in '$cc_dir'.
Choose a directory without spaces, quotes, commas, colons or the shell's special characters])])
done
])

dnl CC_PACKAGING: what users' builds need to link the installed library.
AC_DEFUN([CC_PACKAGING], [
AC_SUBST([STATIC_LIBS], ["$GPU_LIBS${SANITIZER_FLAGS:+ $SANITIZER_FLAGS}"])
dnl With the run path, a program runs from any prefix and without ldconfig. nvcc takes -Xlinker, as
dnl gcc and clang do, but not -Wl. Our own tools need it too: libtool adds none for /usr/local/lib.
AS_CASE([$cc_backend:$enable_shared:$prefix],
  [none:*], [PC_LIBS=],
  [*:no:*], [PC_LIBS="-L\${libdir} -lcudacompat $STATIC_LIBS"],
  [*:/usr], [PC_LIBS="-L\${libdir} -lcudacompat $SANITIZER_FLAGS"],
  [PC_LIBS="-L\${libdir} -Xlinker -rpath=\${libdir} -lcudacompat $SANITIZER_FLAGS"
   TOOL_LDFLAGS='-R$(libdir)'])
AC_SUBST([PC_LIBS])
AC_SUBST([TOOL_LDFLAGS])
AM_CONDITIONAL([BUILD_BOTH_LIBRARIES], [test $enable_shared:$enable_static = yes:yes])
AC_CONFIG_FILES([cudacompat.pc:packaging/cudacompat.pc.in])
])
