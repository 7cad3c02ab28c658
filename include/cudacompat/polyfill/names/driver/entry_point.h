/* CUDACOMPAT_ENTRY_POINT(cuName) restores PFN_cuName, as the type of the function that a lookup
 * by this toolkit's version returns. A typedef, unlike a macro, can stand beside a project's own.
 */
#ifndef CUDACOMPAT_POLYFILL_NAMES_DRIVER_ENTRY_POINT_H
#define CUDACOMPAT_POLYFILL_NAMES_DRIVER_ENTRY_POINT_H
#pragma GCC system_header

#if CUDA_VERSION >= 13000 && !defined(CUDACOMPAT_NO_POLYFILL_DRIVER)
#define CUDACOMPAT_ENTRY_POINT_AS(pointer, function) typedef __typeof__(function) *pointer;
#else
#define CUDACOMPAT_ENTRY_POINT_AS(pointer, function)
#endif
#define CUDACOMPAT_ENTRY_POINT(function) CUDACOMPAT_ENTRY_POINT_AS(PFN_##function, function)

#endif
