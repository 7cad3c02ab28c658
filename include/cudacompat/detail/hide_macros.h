/* A user's `min` and `max` macros would break the standard and vendor headers that we include.
 * Each include of this file is paired with one of restore_macros.h, so neither has a guard. */
#ifndef __CUDACC_RTC__ /* NVRTC has no push_macro */
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#endif
