/* CUDA 13 removed this header, which by 12 had nothing public of its own. */
#pragma GCC system_header
#if __has_include_next(<texture_fetch_functions.h>)
#include_next <texture_fetch_functions.h>
#endif
