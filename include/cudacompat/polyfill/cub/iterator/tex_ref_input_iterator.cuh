#ifndef CUDACOMPAT_POLYFILL_CUB_ITERATOR_TEX_REF_INPUT_ITERATOR_CUH
#define CUDACOMPAT_POLYFILL_CUB_ITERATOR_TEX_REF_INPUT_ITERATOR_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/iterator/tex_ref_input_iterator.cuh>
#else
#include <cub/iterator/tex_obj_input_iterator.cuh>

namespace cudacompat {
namespace old_cub {

template <class T, int Unused, class Offset = ::cuda::std::ptrdiff_t>
using TexRefInputIterator = CUB_NS_QUALIFIER::TexObjInputIterator<T, Offset>;

}  // namespace old_cub
}  // namespace cudacompat
#endif

#endif
