/* The values of cufftResult that cuFFT 12 removed. As enumerators they would make a switch
 * that names every value of today incomplete. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_CUFFT_H
#define CUDACOMPAT_POLYFILL_NAMES_CUFFT_H
#pragma GCC system_header

#if CUFFT_VERSION >= 12000 && !defined(CUDACOMPAT_NO_POLYFILL_CUFFT)
#ifndef CUFFT_INCOMPLETE_PARAMETER_LIST
#define CUFFT_INCOMPLETE_PARAMETER_LIST ((cufftResult)0xA)
#endif
#ifndef CUFFT_PARSE_ERROR
#define CUFFT_PARSE_ERROR ((cufftResult)0xC)
#endif
#ifndef CUFFT_LICENSE_ERROR
#define CUFFT_LICENSE_ERROR ((cufftResult)0xF)
#endif
#endif

#endif
