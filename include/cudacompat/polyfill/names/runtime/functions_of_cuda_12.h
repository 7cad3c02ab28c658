/* The runtime's functions and constants that CUDA 13 removed or renamed. The functions are no
 * macros: those would turn a project's own definition into one that calls itself. */
#ifndef CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FUNCTIONS_OF_CUDA_12_H
#define CUDACOMPAT_POLYFILL_NAMES_RUNTIME_FUNCTIONS_OF_CUDA_12_H
#pragma GCC system_header

#ifndef cudaDevAttrCooperativeMultiDeviceLaunch
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96
#endif
#ifndef cudaDevAttrMaxTimelineSemaphoreInteropSupported
#define cudaDevAttrMaxTimelineSemaphoreInteropSupported cudaDevAttrTimelineSemaphoreInteropSupported
#endif
#define cudaCGScopeMultiGrid cudaCGScopeReserved

#define CUDACOMPAT_RENAMED(name, parameters, call) \
  static __inline__ cudaError_t name parameters { return call; }

/* Builds often define these with -D. */
#ifndef cudaThreadSynchronize
CUDACOMPAT_RENAMED(cudaThreadSynchronize, (void), cudaDeviceSynchronize())
#endif
#ifndef cudaThreadExit
CUDACOMPAT_RENAMED(cudaThreadExit, (void), cudaDeviceReset())
#endif
#ifndef cudaThreadSetLimit
CUDACOMPAT_RENAMED(cudaThreadSetLimit, (enum cudaLimit limit, size_t value),
                   cudaDeviceSetLimit(limit, value))
#endif
#ifndef cudaThreadGetLimit
CUDACOMPAT_RENAMED(cudaThreadGetLimit, (size_t * value, enum cudaLimit limit),
                   cudaDeviceGetLimit(value, limit))
#endif
#ifndef cudaThreadSetCacheConfig
CUDACOMPAT_RENAMED(cudaThreadSetCacheConfig, (enum cudaFuncCache config),
                   cudaDeviceSetCacheConfig(config))
#endif
#ifndef cudaThreadGetCacheConfig
CUDACOMPAT_RENAMED(cudaThreadGetCacheConfig, (enum cudaFuncCache * config),
                   cudaDeviceGetCacheConfig(config))
#endif

/* These changed a double only for GPUs that had none. */
CUDACOMPAT_RENAMED(cudaSetDoubleForDevice, (double *value), ((void)value, cudaSuccess))
CUDACOMPAT_RENAMED(cudaSetDoubleForHost, (double *value), ((void)value, cudaSuccess))

CUDACOMPAT_RENAMED(cudaGetDeviceProperties_v2, (struct cudaDeviceProp * properties, int device),
                   cudaGetDeviceProperties(properties, device))
CUDACOMPAT_RENAMED(cudaEventElapsedTime_v2, (float *ms, cudaEvent_t start, cudaEvent_t end),
                   cudaEventElapsedTime(ms, start, end))
CUDACOMPAT_RENAMED(cudaMemAdvise_v2,
                   (const void *memory, size_t size, enum cudaMemoryAdvise advice,
                    struct cudaMemLocation place),
                   cudaMemAdvise(memory, size, advice, place))
CUDACOMPAT_RENAMED(cudaMemPrefetchAsync_v2,
                   (const void *memory, size_t size, struct cudaMemLocation place, unsigned flags,
                    cudaStream_t stream CUDACOMPAT_DEFAULT(0)),
                   cudaMemPrefetchAsync(memory, size, place, flags, stream))
CUDACOMPAT_RENAMED(cudaGraphAddNode_v2,
                   (cudaGraphNode_t * node, cudaGraph_t graph, const cudaGraphNode_t *nodes,
                    const cudaGraphEdgeData *edges, size_t count,
                    struct cudaGraphNodeParams *parameters),
                   cudaGraphAddNode(node, graph, nodes, edges, count, parameters))
CUDACOMPAT_RENAMED(cudaGraphAddDependencies_v2,
                   (cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                    const cudaGraphEdgeData *edges, size_t count),
                   cudaGraphAddDependencies(graph, from, to, edges, count))
CUDACOMPAT_RENAMED(cudaGraphRemoveDependencies_v2,
                   (cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                    const cudaGraphEdgeData *edges, size_t count),
                   cudaGraphRemoveDependencies(graph, from, to, edges, count))
CUDACOMPAT_RENAMED(cudaGraphGetEdges_v2,
                   (cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                    cudaGraphEdgeData *edges, size_t *count),
                   cudaGraphGetEdges(graph, from, to, edges, count))
CUDACOMPAT_RENAMED(cudaGraphNodeGetDependencies_v2,
                   (cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                    size_t *count),
                   cudaGraphNodeGetDependencies(node, nodes, edges, count))
CUDACOMPAT_RENAMED(cudaGraphNodeGetDependentNodes_v2,
                   (cudaGraphNode_t node, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                    size_t *count),
                   cudaGraphNodeGetDependentNodes(node, nodes, edges, count))
CUDACOMPAT_RENAMED(cudaStreamGetCaptureInfo_v2,
                   (cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                    unsigned long long *id CUDACOMPAT_DEFAULT(0),
                    cudaGraph_t *graph CUDACOMPAT_DEFAULT(0),
                    const cudaGraphNode_t **nodes CUDACOMPAT_DEFAULT(0),
                    size_t *count CUDACOMPAT_DEFAULT(0)),
                   cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count))
CUDACOMPAT_RENAMED(cudaStreamGetCaptureInfo_v3,
                   (cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                    unsigned long long *id CUDACOMPAT_DEFAULT(0),
                    cudaGraph_t *graph CUDACOMPAT_DEFAULT(0),
                    const cudaGraphNode_t **nodes CUDACOMPAT_DEFAULT(0),
                    const cudaGraphEdgeData **edges CUDACOMPAT_DEFAULT(0),
                    size_t *count CUDACOMPAT_DEFAULT(0)),
                   cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, edges, count))
CUDACOMPAT_RENAMED(cudaStreamUpdateCaptureDependencies_v2,
                   (cudaStream_t stream, cudaGraphNode_t *nodes, const cudaGraphEdgeData *edges,
                    size_t count, unsigned flags CUDACOMPAT_DEFAULT(0)),
                   cudaStreamUpdateCaptureDependencies(stream, nodes, edges, count, flags))
CUDACOMPAT_RENAMED(cudaSignalExternalSemaphoresAsync_v2,
                   (const cudaExternalSemaphore_t *semaphores,
                    const struct cudaExternalSemaphoreSignalParams *parameters, unsigned count,
                    cudaStream_t stream CUDACOMPAT_DEFAULT(0)),
                   cudaSignalExternalSemaphoresAsync(semaphores, parameters, count, stream))
CUDACOMPAT_RENAMED(cudaWaitExternalSemaphoresAsync_v2,
                   (const cudaExternalSemaphore_t *semaphores,
                    const struct cudaExternalSemaphoreWaitParams *parameters, unsigned count,
                    cudaStream_t stream CUDACOMPAT_DEFAULT(0)),
                   cudaWaitExternalSemaphoresAsync(semaphores, parameters, count, stream))
#undef CUDACOMPAT_RENAMED

#ifdef __CUDART_API_PER_THREAD_DEFAULT_STREAM
#define cudaMemPrefetchAsync_v2_ptsz cudaMemPrefetchAsync_v2
#define cudaStreamGetCaptureInfo_v2_ptsz cudaStreamGetCaptureInfo_v2
#define cudaStreamGetCaptureInfo_v3_ptsz cudaStreamGetCaptureInfo_v3
#define cudaStreamUpdateCaptureDependencies_v2_ptsz cudaStreamUpdateCaptureDependencies_v2
#define cudaSignalExternalSemaphoresAsync_v2_ptsz cudaSignalExternalSemaphoresAsync_v2
#define cudaWaitExternalSemaphoresAsync_v2_ptsz cudaWaitExternalSemaphoresAsync_v2
#endif

#endif
