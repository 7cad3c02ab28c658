// Projects open namespace cuda::std with these, to specialise numeric_limits. CCCL 3.2 renamed
// them.
#ifndef CUDACOMPAT_POLYFILL_CUDA_STD___INTERNAL_NAMESPACES_H
#define CUDACOMPAT_POLYFILL_CUDA_STD___INTERNAL_NAMESPACES_H
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include_next <cuda/std/__internal/namespaces.h>

#if !defined(_LIBCUDACXX_BEGIN_NAMESPACE_STD) && !defined(CUDACOMPAT_NO_POLYFILL_LIBCUDACXX)
// clang-format off
#define _LIBCUDACXX_BEGIN_NAMESPACE_STD namespace cuda::std {
#define _LIBCUDACXX_END_NAMESPACE_STD }
#define _LIBCUDACXX_BEGIN_NAMESPACE_CUDA namespace cuda {
#define _LIBCUDACXX_END_NAMESPACE_CUDA }
// clang-format on
#define _CUDA_VSTD ::cuda::std
#endif

#endif
