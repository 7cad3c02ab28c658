# shellcheck shell=bash
# What the tests in shell share. `make check` gives them the build's settings in the environment.
# Each starts in an empty directory outside the checkout.
set -euo pipefail
: "${top_srcdir:?run this test through make}" "${top_builddir:?}" "${BACKEND:?}"
top_srcdir=$(realpath "$top_srcdir") # as compilers name its files
source "$top_srcdir/build-aux/machine.sh"

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"
unset MAKEFLAGS MAKELEVEL

skip() {
  echo "skipped: $*"
  exit 77
}

has_gpu() {
  case $BACKEND in
    sim) true ;;
    cuda) has_nvidia_gpu ;;
    *) has_amd_gpu ;;
  esac
}

need_gpu() {
  has_gpu && return
  [[ ${CUDACOMPAT_REQUIRE_GPU:-0} == 0 ]] || die 'no usable GPU'
  skip 'no usable GPU'
}

# expect STATUS REGEX COMMAND...: the command exits with this status, and its output matches.
expect() {
  local status=0 output
  output=$("${@:3}" 2>&1) || status=$?
  printf '$ %s\n%s\n' "${*:3}" "$output"
  ((status == $1)) || die "exit status $status, not $1"
  [[ $output =~ $2 ]] || die "the output does not match: $2"
}

# expect_on_gpu REGEX COMMAND...: the command prints this, or with no GPU says why it cannot.
expect_on_gpu() {
  if has_gpu || [[ ${CUDACOMPAT_REQUIRE_GPU:-0} != 0 ]]; then
    expect 0 "$@"
  else
    expect 1 'NO_DRIVER|NO_DEVICE|driver' "${@:2}"
  fi
}
