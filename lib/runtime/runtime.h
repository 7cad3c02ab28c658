/* The one way from C to the GPU runtime. What differs between CUDA and HIP is settled here and in
 * the files that end in _cuda.c or _hip.c. */
#ifndef CC_RUNTIME_H
#define CC_RUNTIME_H

#include <stdbool.h>

#include "cudacompat/device.h"
#include "cudacompat/version.h"
#include "device_limits.h"
#include "status.h"

#if CC_BACKEND_HIP
#include <hip/hip_runtime_api.h>
#define GPU(name) hip##name
#define CC_RUNTIME_NAME "HIP"
#define GPU_ATTRIBUTE(name) hipDeviceAttribute##name
#define CC_TOOLKIT_VERSION HIP_VERSION
#define CC_ENCODE_RUNTIME_VERSION(version) \
  CUDACOMPAT_VERSION_ENCODE((version) / 10000000, (version) / 100000 % 100, 0)
typedef hipDeviceProp_t cc_gpu_properties;
typedef int cc_gpu_context_handle; /* a device has one context */
#define CC_SHARED_OPTIN sharedMemPerBlock
#define CC_SHARED_PER_MULTIPROCESSOR maxSharedMemoryPerMultiProcessor
#else
#include <cuda_runtime_api.h>
#define GPU(name) cuda##name
#define CC_RUNTIME_NAME "CUDA"
#define GPU_ATTRIBUTE(name) cudaDevAttr##name
#define CC_TOOLKIT_VERSION CUDART_VERSION
#define CC_ENCODE_RUNTIME_VERSION(version) \
  CUDACOMPAT_VERSION_ENCODE((version) / 1000, (version) % 1000 / 10, 0)
typedef struct cudaDeviceProp cc_gpu_properties;
typedef struct CUctx_st *cc_gpu_context_handle;
#define CC_SHARED_OPTIN sharedMemPerBlockOptin
#define CC_SHARED_PER_MULTIPROCESSOR sharedMemPerMultiprocessor
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef GPU(Error_t) cc_gpu_error;
typedef GPU(Stream_t) cc_gpu_stream;
typedef enum GPU(StreamCaptureMode) cc_capture_mode;
typedef GPU(GraphNode_t) cc_gpu_node;

enum { CC_ARCH_BYTES = 32, CC_MAX_DEVICES = 64 };

typedef struct cc_gpu_context {
  cc_gpu_context_handle handle; /* a later context may get the same one */
  unsigned long long id;        /* on CUDA never another's, not even after a reset */
} cc_gpu_context;

/* The graph that a stream is being captured into. */
typedef struct cc_gpu_capture {
  enum GPU(StreamCaptureStatus) status;
  unsigned long long id; /* never another capture's */
  GPU(Graph_t) graph;
} cc_gpu_capture;

/* What the runtime knows of an address, in the current context. */
typedef enum cc_reach { CC_REACHABLE, CC_UNREACHABLE, CC_UNKNOWN_ADDRESS } cc_reach;

/* The failing half of cc_check(). */
cudacompat_status cc_runtime_failure(cc_gpu_error error, const char *what) __attribute__((cold));

/* Turns what a runtime call returned into a status. A failure gets a message that begins with
 * `what`, and is taken off the runtime's last error. Success leaves the last error alone. */
static inline cudacompat_status cc_check(cc_gpu_error error, const char *what) {
  return error == GPU(Success) ? CUDACOMPAT_OK : cc_runtime_failure(error, what);
}

/* For a call whose failure is an answer: takes that failure off the runtime's last error. */
bool cc_succeeded(cc_gpu_error error);

/* Between these two, this thread's calls that touch no captured stream neither fail nor spoil a
 * stream capture, its own or another thread's. */
cc_capture_mode cc_relax_capture(void);
void cc_restore_capture(cc_capture_mode previous);

/* The current device's number, below CC_MAX_DEVICES. */
cudacompat_status cc_current_device(int *device);

/* Fails unless a device has this number. */
cudacompat_status cc_check_device(int device);

/* What runtime_cuda.c or runtime_hip.c provides: errors, devices and memory. */

/* The status for an error. It may ask the runtime why. */
cudacompat_status cc_gpu_classify(cc_gpu_error error);

/* Such as "sm_90" or "gfx90a", without target features. */
void cc_gpu_arch(const cc_gpu_properties *properties, char arch[CC_ARCH_BYTES]);

/* Sets the UUID and cluster support. */
cc_gpu_error cc_gpu_vendor_info(int device, const cc_gpu_properties *properties,
                                cudacompat_device_info *info);

/* Transfers on the memory bus in one tick of the memory clock that the runtime reports. */
int cc_gpu_transfers_per_clock(const cc_gpu_properties *properties);

cc_reach cc_gpu_reach(const void *memory);

/* The bytes from `memory` to the end of its managed allocation, or 0 if it is not in one. */
size_t cc_gpu_managed_bytes_from(const void *memory);

cc_gpu_error cc_gpu_malloc_pinned(void **memory, size_t bytes);
cc_gpu_error cc_gpu_free_pinned(void *memory);

/* A number that no other allocation of this process has had, or 0 if `memory` is not allocated. */
unsigned long long cc_gpu_allocation_id(void *memory);

/* What context_cuda.c or context_hip.c provides. */

/* A default stream belongs to the current context, which this starts if need be. */
cc_gpu_error cc_gpu_context_of(cc_gpu_stream stream, cc_gpu_context *context);

/* The context that owns what the stream's context allocates: for a green one, the primary. */
cc_gpu_error cc_gpu_memory_context_of(cc_gpu_stream stream, cc_gpu_context *context);

/* Makes `*handle` current, and sets it to the context that was. */
cc_gpu_error cc_gpu_exchange_context(cc_gpu_context_handle *handle);

/* Whether the id is one that no other stream of this process has had. If not, it is the handle.
 * The stream must not be capturing. */
bool cc_gpu_stream_id(cc_gpu_stream stream, unsigned long long *id);

/* Narrows the device's limits to those of the current context, which is the stream's. Fails if the
 * library has no kernels for it. */
cc_gpu_error cc_gpu_context_limits(const cc_gpu_properties *properties, cc_gpu_stream stream,
                                   cc_limits *limits);

/* Loads a kernel into the current context, which may wait for that context's work, and lets it use
 * all that the limits allow. Gives what to launch it by there. */
cc_gpu_error cc_gpu_load_kernel(const void *kernel, const cc_limits *limits, void **function);

/* From then on the runtime may unload the kernels at any time, so each launch must load its own. */
bool cc_gpu_is_exiting(void);

typedef struct cc_gpu_launch {
  unsigned grid[2], block[2], cluster; /* the cluster is along y */
  unsigned shared_bytes;
  bool may_start_early; /* before the kernel ahead of it has ended */
  bool is_cooperative;
  cc_gpu_stream stream;
} cc_gpu_launch;

cc_gpu_error cc_gpu_start(void *function, const cc_gpu_launch *launch, void *argument);

/* What capture_cuda.c or capture_hip.c provides. */

cc_gpu_error cc_gpu_query_capture(cc_gpu_stream stream, cc_gpu_capture *capture);

enum { CC_MAX_DEPENDENCIES = 64 };

/* For the two below: copies as many as there is room for, and returns how many. */
static inline size_t cc_copy_nodes(cc_gpu_node *to, const cc_gpu_node *from, size_t count) {
  size_t copied = 0;
  for (; copied < count && copied < CC_MAX_DEPENDENCIES; copied++) to[copied] = from[copied];
  return copied;
}

/* Each lists some of the nodes that directly precede a node, or what the stream captures next, and
 * returns how many. */
size_t cc_gpu_nodes_before(cc_gpu_node node, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]);
size_t cc_gpu_nodes_before_next(cc_gpu_stream stream, cc_gpu_node nodes[CC_MAX_DEPENDENCIES]);

/* Has `notify` called, from any thread, once the graph and all its instances are gone. HIP before
 * 6.2 cannot tell, and never calls it. */
cc_gpu_error cc_gpu_on_graph_destroyed(GPU(Graph_t) graph, void (*notify)(void *), void *data);

#ifdef __cplusplus
}
#endif

#endif
