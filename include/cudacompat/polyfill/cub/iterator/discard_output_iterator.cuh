#ifndef CUDACOMPAT_POLYFILL_CUB_ITERATOR_DISCARD_OUTPUT_ITERATOR_CUH
#define CUDACOMPAT_POLYFILL_CUB_ITERATOR_DISCARD_OUTPUT_ITERATOR_CUH
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif

#include "../../names/cccl/cub_release.h"
#if !CUDACOMPAT_RESTORES_CUB
#include_next <cub/iterator/discard_output_iterator.cuh>
#else
#include <cub/util_type.cuh>

#include "../../names/cccl/cub.cuh"
#endif

#endif
