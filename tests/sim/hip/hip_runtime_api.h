/* The part of HIP's host API that the library uses, with HIP's signatures. Valid C and C++.
 * There is one device, and all work is done by the time that a call returns. */
#ifndef SIM_HIP_RUNTIME_API_H
#define SIM_HIP_RUNTIME_API_H

#include <stddef.h>
#include <stdint.h>

#include "hip_version.h"

#ifdef __cplusplus
#define SIM_DEFAULT(value) = value
extern "C" {
#else
#define SIM_DEFAULT(value)
#endif

#define SIM_ERRORS(X)                                                                \
  X(hipSuccess, 0, "no error")                                                       \
  X(hipErrorInvalidValue, 1, "invalid argument")                                     \
  X(hipErrorOutOfMemory, 2, "out of memory")                                         \
  X(hipErrorDeinitialized, 4, "driver shutting down")                                \
  X(hipErrorInvalidConfiguration, 9, "invalid configuration argument")               \
  X(hipErrorInsufficientDriver, 35, "driver version is insufficient")                \
  X(hipErrorInvalidDeviceFunction, 98, "invalid device function")                    \
  X(hipErrorNoDevice, 100, "no device is detected")                                  \
  X(hipErrorInvalidDevice, 101, "invalid device ordinal")                            \
  X(hipErrorInvalidImage, 200, "device kernel image is invalid")                     \
  X(hipErrorNoBinaryForGpu, 209, "no kernel image is available for the device")      \
  X(hipErrorInvalidKernelFile, 218, "invalid kernel file")                           \
  X(hipErrorInvalidHandle, 400, "invalid resource handle")                           \
  X(hipErrorLaunchFailure, 719, "unspecified launch failure")                        \
  X(hipErrorCooperativeLaunchTooLarge, 720, "too many blocks in cooperative launch") \
  X(hipErrorNotSupported, 801, "operation not supported")                            \
  X(hipErrorStreamCaptureUnsupported, 900, "not permitted when stream is capturing") \
  X(hipErrorStreamCaptureInvalidated, 901, "an error occurred during capture")       \
  X(hipErrorUnknown, 999, "unknown error")

#define SIM_ENUMERATOR(name, value, text) name = (value),
typedef enum hipError_t {
  SIM_ERRORS(SIM_ENUMERATOR) hipErrorMemoryAllocation = hipErrorOutOfMemory
} hipError_t;

typedef struct dim3 {
  uint32_t x, y, z;
#ifdef __cplusplus
  constexpr dim3(uint32_t nx = 1, uint32_t ny = 1, uint32_t nz = 1) : x(nx), y(ny), z(nz) {}
#endif
} dim3;

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;

/* Errors and versions */

hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);
const char *hipGetErrorName(hipError_t error);
const char *hipGetErrorString(hipError_t error);
hipError_t hipDriverGetVersion(int *version);
hipError_t hipRuntimeGetVersion(int *version);

/* The device */

typedef struct hipUUID_t {
  char bytes[16];
} hipUUID;

typedef struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock, maxSharedMemoryPerMultiProcessor;
  int regsPerBlock, warpSize, maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, multiProcessorCount;
  int pciDomainID, pciBusID, pciDeviceID;
  int integrated, cooperativeLaunch, managedMemory, concurrentManagedAccess, pageableMemoryAccess;
} hipDeviceProp_t;

/* Each attribute and the property that answers it. */
#define SIM_ATTRIBUTES(X)                                     \
  X(ClockRate, clockRate)                                     \
  X(ConcurrentManagedAccess, concurrentManagedAccess)         \
  X(L2CacheSize, l2CacheSize)                                 \
  X(ManagedMemory, managedMemory)                             \
  X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor) \
  X(MemoryClockRate, memoryClockRate)                         \
  X(PciBusId, pciBusID)                                       \
  X(WarpSize, warpSize)

#define SIM_ATTRIBUTE(name, property) hipDeviceAttribute##name,
typedef enum hipDeviceAttribute_t {
  SIM_ATTRIBUTES(SIM_ATTRIBUTE) hipDeviceAttributeMemoryPoolsSupported
} hipDeviceAttribute_t;

hipError_t hipGetDeviceCount(int *count);
hipError_t hipGetDevice(int *device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceGetUuid(hipUUID *uuid, int device);
hipError_t hipDeviceGetPCIBusId(char *id, int size, int device);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);

/* Streams and events */

#define hipStreamPerThread ((hipStream_t)2)
#define hipStreamNonBlocking 1
#define hipEventDisableTiming 2

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone,
  hipStreamCaptureStatusActive
} hipStreamCaptureStatus;

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal,
  hipStreamCaptureModeThreadLocal,
  hipStreamCaptureModeRelaxed
} hipStreamCaptureMode;

hipError_t hipStreamCreate(hipStream_t *stream);
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
int hipGetStreamDeviceId(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status);
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream SIM_DEFAULT(0));
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode);

/* Graphs */

typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipUserObject *hipUserObject_t;
typedef void (*hipHostFn_t)(void *data);

enum { hipStreamAddCaptureDependencies, hipStreamSetCaptureDependencies };
enum { hipUserObjectNoDestructorSync = 1, hipGraphUserObjectMove = 1 };

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **dependencies, size_t *count);
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *dependencies,
                                              size_t count, unsigned flags);
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *dependencies,
                                       size_t *count);
hipError_t hipUserObjectCreate(hipUserObject_t *object, void *data, hipHostFn_t destroy,
                               unsigned references, unsigned flags);
hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count,
                                    unsigned flags);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *instance, hipGraph_t graph,
                                        unsigned long long flags);
hipError_t hipGraphExecDestroy(hipGraphExec_t instance);
hipError_t hipGraphLaunch(hipGraphExec_t instance, hipStream_t stream);

/* Memory */

#define hipMemAttachGlobal 1
#define hipHostMallocPortable 1
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

typedef enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
} hipMemcpyKind;

typedef enum hipMemoryType { hipMemoryTypeHost, hipMemoryTypeDevice } hipMemoryType;

typedef enum hipPointer_attribute { HIP_POINTER_ATTRIBUTE_BUFFER_ID = 7 } hipPointer_attribute;
typedef void *hipDeviceptr_t;

typedef struct hipPointerAttribute_t {
  hipMemoryType memoryType;
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
} hipPointerAttribute_t;

hipError_t hipMalloc(void **pointer, size_t bytes);
hipError_t hipMallocManaged(void **pointer, size_t bytes,
                            unsigned flags SIM_DEFAULT(hipMemAttachGlobal));
hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned flags SIM_DEFAULT(0));
hipError_t hipFree(void *pointer);
hipError_t hipHostFree(void *pointer);
hipError_t hipMemGetInfo(size_t *available, size_t *total);
hipError_t hipMemGetAddressRange(void **base, size_t *bytes, void *pointer);
hipError_t hipPointerGetAttribute(void *data, hipPointer_attribute attribute,
                                  hipDeviceptr_t pointer);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer);
hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream SIM_DEFAULT(0));
hipError_t hipMemset(void *to, int value, size_t bytes);
hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t stream SIM_DEFAULT(0));

/* Stream-ordered pools */

typedef enum hipMemAllocationType { hipMemAllocationTypePinned = 1 } hipMemAllocationType;
typedef enum hipMemAllocationHandleType { hipMemHandleTypeNone } hipMemAllocationHandleType;
typedef enum hipMemLocationType {
  hipMemLocationTypeDevice = 1,
  hipMemLocationTypeHost
} hipMemLocationType;
typedef enum hipMemPoolAttr { hipMemPoolAttrReleaseThreshold = 4 } hipMemPoolAttr;

typedef struct hipMemLocation {
  hipMemLocationType type;
  int id;
} hipMemLocation;

typedef struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
} hipMemPoolProps;

hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties);
hipError_t hipMemPoolDestroy(hipMemPool_t pool);
hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value);
hipError_t hipMallocFromPoolAsync(void **pointer, size_t bytes, hipMemPool_t pool,
                                  hipStream_t stream);
hipError_t hipFreeAsync(void *pointer, hipStream_t stream);

/* Advice on managed memory, which the simulator keeps for a whole allocation */

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly,
  hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation,
  hipMemAdviseSetAccessedBy,
  hipMemAdviseUnsetAccessedBy,
  hipMemAdviseSetCoarseGrain = 100,
  hipMemAdviseUnsetCoarseGrain
} hipMemoryAdvise;

typedef enum hipMemRangeAttribute {
  hipMemRangeAttributeReadMostly = 1,
  hipMemRangeAttributePreferredLocation,
  hipMemRangeAttributeAccessedBy,
  hipMemRangeAttributeLastPrefetchLocation,
  hipMemRangeAttributeCoherencyMode = 100
} hipMemRangeAttribute;

typedef enum hipMemRangeCoherencyMode {
  hipMemRangeCoherencyModeFineGrain,
  hipMemRangeCoherencyModeCoarseGrain
} hipMemRangeCoherencyMode;

hipError_t hipMemAdvise(const void *pointer, size_t bytes, hipMemoryAdvise advice, int device);
hipError_t hipMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                               hipStream_t stream SIM_DEFAULT(0));
hipError_t hipMemRangeGetAttribute(void *data, size_t data_bytes, hipMemRangeAttribute attribute,
                                   const void *pointer, size_t bytes);

hipError_t hipMemAdvise_v2(const void *pointer, size_t bytes, hipMemoryAdvise advice,
                           hipMemLocation location);
hipError_t hipMemPrefetchAsync_v2(const void *pointer, size_t bytes, hipMemLocation location,
                                  unsigned flags, hipStream_t stream);
#if defined(HIP_TARGET_API_VERSION) && HIP_TARGET_API_VERSION >= 800
#define hipMemAdvise hipMemAdvise_v2
#endif

/* Kernels. `kernel` must come from HIP_KERNEL_NAME. */

typedef struct hipFuncAttributes {
  int maxThreadsPerBlock;
} hipFuncAttributes;

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel);
hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                           size_t shared_bytes SIM_DEFAULT(0), hipStream_t stream SIM_DEFAULT(0));
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned shared_bytes, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
