#!/usr/bin/env bash
# From the tarball without Autotools, and from a clone: install, run the example, and uninstall.
# The simulator is the backend, so that the example really runs on any machine.
source "${top_srcdir:?}/tests/packaging/common.sh"
BACKEND=sim
lto='-flto=auto -ffat-lto-objects'
options=(--quiet --with-backend=sim CFLAGS=-O0 "CXXFLAGS=-O0 $lto")
# What dpkg-buildflags and rpm's %configure pass, but for Red Hat's spec files and the CPU's own flags.
debian=(--disable-dependency-tracking 'CPPFLAGS=-Wdate-time -D_FORTIFY_SOURCE=2'
  "CFLAGS=-g -O2 $lto -fstack-protector-strong -Wformat -Werror=format-security"
  "LDFLAGS=$lto -Wl,-z,relro -Wl,-z,now")
fedora=(--disable-dependency-tracking --disable-static --program-prefix=
  "CFLAGS=-O2 $lto -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror=format-security \
    -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -Wp,-D_GLIBCXX_ASSERTIONS -fstack-protector-strong \
    -fasynchronous-unwind-tables -fstack-clash-protection"
  'LDFLAGS=-Wl,-z,relro -Wl,--as-needed -Wl,-z,pack-relative-relocs -Wl,-z,now -Wl,--build-id=sha1')
if has ccache; then
  options+=(CU_LAUNCHER=ccache)
  export CCACHE_BASEDIR=$scratch
fi

# install_and_run SOURCE OPTION...: builds out of tree, as distcheck does, so that ccache serves all three.
install_and_run() {
  local prefix=$scratch/$1-prefix
  mkdir -p "$1/_build/sub"
  # As for /usr/local, libtool believes that the loader searches this prefix.
  (cd "$1/_build/sub" &&
    ../../configure "${options[@]}" "${@:2}" --prefix="$prefix" LT_SYS_LIBRARY_PATH="$prefix/lib" &&
    make -s -j "$(nproc)" && make -s install)
  expect 0 '^cudacompat-info ' "$prefix/bin/cudacompat-info" --version
  PKG_CONFIG_PATH=$prefix/lib/pkgconfig build_and_run_next_token
}

files_in() { (cd "$1" && find . ! -type d | sed 's|^\./||' | sort); }

from_tarball() (
  mkdir poison
  for tool in aclocal{,-1.1{5..9}} automake{,-1.1{5..9}} auto{conf,header,m4te,reconf} libtool{,ize} m4; do
    ln -s "$(type -P false)" "poison/$tool"
  done
  PATH=$PWD/poison:$PATH
  install_and_run tarball "${debian[@]}"

  make -s -C tarball/_build/sub install DESTDIR="$scratch/stage"
  diff <(files_in tarball-prefix) <(files_in "stage$scratch/tarball-prefix")
  ! grep -rlF "$scratch/stage" stage || die 'DESTDIR got into the installed files'
  make -s -C tarball/_build/sub uninstall
  [[ -z $(files_in tarball-prefix) ]] || die "uninstall left $(files_in tarball-prefix)"
)

headers_alone() (
  mkdir headers && cd headers
  expect 1 'with-backend=none' ../tarball/configure --without-cuda --without-rocm
  ../tarball/configure --quiet --without-cuda --without-rocm --with-backend=none --prefix="$PWD/prefix"
  make -s install
  # The overlay's further names are made as it is installed.
  diff -r -x overlay ../tarball/include prefix/include
  (cd ../tarball && find include/cudacompat/overlay -type f) | xargs -I{} cmp ../tarball/{} prefix/{}
  export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
  expect 0 "^-I$PWD/prefix/include *$" pkg-config --cflags --libs cudacompat
  expect 0 polyfill pkg-config --cflags cudacompat-polyfill
)

from_clone() (
  git clone --quiet "file://$top_srcdir" clone
  absent=$(comm -23 <(git -C clone ls-files | grep -v '^\.' | sort) <(files_in tarball))
  [[ -z $absent ]] || die "the tarball lacks: $absent"
  autoreconf --install clone
  install_and_run clone "${fedora[@]}"
)

distcheck() (
  # The other builds run the test programs; here the scripts that need none are enough.
  make -s -C tarball/_build/sub -j "$(nproc)" distcheck DISTCHECK_CONFIGURE_FLAGS="${options[*]@Q}" \
    check_PROGRAMS= check_LTLIBRARIES= check_DATA= TESTS=tests/abi/abi.sh
)

mkdir tarball
tar -xzf "${TARBALL:?}" -C tarball --strip-components=1
from_tarball
headers_alone
if [[ -e $top_srcdir/.git ]]; then from_clone; else echo 'not a git checkout: no clone'; fi
distcheck
