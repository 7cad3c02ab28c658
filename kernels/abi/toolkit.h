/* Whether clusters and dependent launches can be used. The host and the kernels must agree.
 * Include it after the runtime's header. */
#ifndef CC_TOOLKIT_H
#define CC_TOOLKIT_H

/* Graphs can hold a dependent launch from CUDA 12.3. */
#if defined(CUDART_VERSION) && CUDART_VERSION >= 12030
#define CC_TOOLKIT_HAS_CLUSTERS 1
#else
#define CC_TOOLKIT_HAS_CLUSTERS 0
#endif

#define CC_CLUSTER_ARCH 90

/* A larger cluster needs an opt-in. */
#define CC_PORTABLE_CLUSTER 8

#endif
