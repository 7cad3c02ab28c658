/* Undoes hide_macros.h. */
#ifndef __CUDACC_RTC__
#pragma pop_macro("min")
#pragma pop_macro("max")
#endif
