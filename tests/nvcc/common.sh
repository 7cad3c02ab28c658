# shellcheck shell=bash
# For the tests of cudacompat-nvcc, which is on their PATH.
source "${top_srcdir:?}/tests/support/common.sh"
PATH=${top_builddir:?}/tools/nvcc:$PATH
unset CUDACOMPAT_{BACKEND,GPU,NVCC,VERBOSE} NVCC_{PRE,AP}PEND_FLAGS CCACHE_DISABLE

use_real_nvcc() {
  [[ $BACKEND == cuda ]] || skip 'this needs the CUDA backend'
  export CUDACOMPAT_NVCC=${NVCC:?}
  # For -ccbin, where nvcc refuses the default compiler.
  export NVCC_PREPEND_FLAGS=${CUFLAGS:-}
  export LIBRARY_PATH=${CUDA_LIBDIR:?} LD_LIBRARY_PATH=$CUDA_LIBDIR:${LD_LIBRARY_PATH:-}
}

use_cuda_13() {
  use_real_nvcc
  [[ $("$NVCC" --version) != *'release 12.'* ]] || skip 'this needs CUDA 13 or later'
}

# run_on_gpu REGEX PROGRAM: where there is a GPU, the program prints this.
run_on_gpu() {
  if has_gpu || [[ ${CUDACOMPAT_REQUIRE_GPU:-0} != 0 ]]; then expect 0 "$@"; fi
}
