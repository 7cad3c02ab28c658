/* CUDA 13 removed this header, which by 12 had nothing public of its own. */
#ifndef __CUDACC_RTC__
#pragma GCC system_header
#endif
#if __has_include_next(<surface_functions.h>)
#include_next <surface_functions.h>
#endif
