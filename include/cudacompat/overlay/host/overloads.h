// The C++ forms of the runtime's calls that some or all HIP releases lack. They are templates, so a
// call that the installed HIP does not have is an error only where a program makes it.
#ifndef CUDACOMPAT_OVERLAY_HOST_OVERLOADS_H
#define CUDACOMPAT_OVERLAY_HOST_OVERLOADS_H

#undef cudaHostAlloc
template <class T>
cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
  return hipHostMalloc(reinterpret_cast<void **>(pointer), bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc(pointer, bytes, flags);
}

namespace cudacompat {
namespace overlay {

// An argument that is unchanged but for its type's dependence on T.
template <class T, class Argument>
struct dependent {
  using type = Argument;
};

}  // namespace overlay
}  // namespace cudacompat

#define CUDACOMPAT_LATER(T, Argument, value) \
  static_cast<typename cudacompat::overlay::dependent<T, Argument>::type>(value)
#define CUDACOMPAT_UNTYPED(pointer) CUDACOMPAT_LATER(T, void **, reinterpret_cast<void **>(pointer))
#define CUDACOMPAT_ENTRY(kernel) \
  CUDACOMPAT_LATER(T, const void *, reinterpret_cast<const void *>(kernel))

#undef cudaMallocPitch
template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return hipMallocPitch(CUDACOMPAT_UNTYPED(pointer), pitch, width, height);
}

#undef cudaHostGetDevicePointer
template <class T>
cudaError_t cudaHostGetDevicePointer(T **on_device, void *on_host, unsigned flags) {
  return hipHostGetDevicePointer(CUDACOMPAT_UNTYPED(on_device), on_host, flags);
}

#undef cudaEventCreate
template <class T = void>
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = 0) {
  return hipEventCreateWithFlags(event, flags);
}

#undef cudaFuncSetAttribute
template <class T, class Attribute>
cudaError_t cudaFuncSetAttribute(T *kernel, Attribute attribute, int value) {
  return hipFuncSetAttribute(CUDACOMPAT_ENTRY(kernel), attribute, value);
}

#undef cudaFuncGetAttributes
template <class T, class Attributes>
cudaError_t cudaFuncGetAttributes(Attributes *attributes, T *kernel) {
  return hipFuncGetAttributes(attributes, CUDACOMPAT_ENTRY(kernel));
}

#undef cudaFuncSetCacheConfig
template <class T, class Config>
cudaError_t cudaFuncSetCacheConfig(T *kernel, Config config) {
  return hipFuncSetCacheConfig(CUDACOMPAT_ENTRY(kernel), config);
}

#undef cudaFuncSetSharedMemConfig
template <class T, class Config>
cudaError_t cudaFuncSetSharedMemConfig(T *kernel, Config config) {
  return hipFuncSetSharedMemConfig(CUDACOMPAT_ENTRY(kernel), config);
}

#undef cudaLaunchKernel
template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return hipLaunchKernel(CUDACOMPAT_ENTRY(kernel), grid, block, arguments, shared_bytes, stream);
}

#undef cudaLaunchCooperativeKernel
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  return hipLaunchCooperativeKernel(CUDACOMPAT_ENTRY(kernel), grid, block, arguments,
                                    static_cast<unsigned>(shared_bytes), stream);
}

// HIP lacks two of these defaults.
#undef cudaMemcpyToSymbolAsync
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return hipMemcpyToSymbolAsync(symbol, from, bytes, offset, kind, stream);
}

#undef cudaMemcpyFromSymbolAsync
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return hipMemcpyFromSymbolAsync(to, symbol, bytes, offset, kind, stream);
}

#undef cudaStreamAttachMemAsync
template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t bytes = 0,
                                     unsigned flags = 4 /* cudaMemAttachSingle */) {
  return hipStreamAttachMemAsync(stream, CUDACOMPAT_LATER(T, void *, pointer), bytes, flags);
}

#undef cudaMallocArray
template <class Array, class Channels>
cudaError_t cudaMallocArray(Array **array, const Channels *channels, size_t width,
                            size_t height = 0, unsigned flags = 0) {
  return hipMallocArray(array, channels, width, height, flags);
}

#undef cudaMalloc3DArray
template <class Array, class Channels, class Extent>
cudaError_t cudaMalloc3DArray(Array **array, const Channels *channels, Extent extent,
                              unsigned flags = 0) {
  return hipMalloc3DArray(array, channels, extent, flags);
}

#undef cudaMallocMipmappedArray
template <class Array, class Channels, class Extent>
cudaError_t cudaMallocMipmappedArray(Array **array, const Channels *channels, Extent extent,
                                     unsigned levels, unsigned flags = 0) {
  return hipMallocMipmappedArray(array, channels, extent, levels, flags);
}

// HIP's want their parameters mutable.
#undef cudaGraphExecMemcpyNodeSetParams
template <class Graph, class Node, class Parameters>
cudaError_t cudaGraphExecMemcpyNodeSetParams(Graph graph, Node node, const Parameters *copy) {
  return hipGraphExecMemcpyNodeSetParams(graph, node, const_cast<Parameters *>(copy));
}

#undef cudaMemcpy3DPeer
template <class Parameters>
cudaError_t cudaMemcpy3DPeer(const Parameters *copy) {
  return hipMemcpy3DPeer(const_cast<Parameters *>(copy));
}

#undef cudaMemcpy3DPeerAsync
template <class Parameters>
cudaError_t cudaMemcpy3DPeerAsync(const Parameters *copy, cudaStream_t stream = nullptr) {
  return hipMemcpy3DPeerAsync(const_cast<Parameters *>(copy), stream);
}

#define cudaOccupancyMaxPotentialBlockSize hipOccupancyMaxPotentialBlockSize
#define cudaOccupancyMaxPotentialBlockSizeWithFlags hipOccupancyMaxPotentialBlockSizeWithFlags
#define cudaOccupancyMaxPotentialBlockSizeVariableSMem hipOccupancyMaxPotentialBlockSizeVariableSMem
#define cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags \
  hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags

// CUDA 13's forms, which name a place by a cudaMemLocation.
namespace cudacompat {
namespace overlay {
inline int device_at(const hipMemLocation &place) {
  return place.type == hipMemLocationTypeDevice ? place.id : hipCpuDeviceId;
}
}  // namespace overlay
}  // namespace cudacompat

#undef cudaMemAdvise
inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 int device) {
  return hipMemAdvise(pointer, bytes, advice, device);
}
inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 cudaMemLocation place) {
  return hipMemAdvise(pointer, bytes, advice, cudacompat::overlay::device_at(place));
}

#undef cudaMemPrefetchAsync
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                        cudaStream_t stream = nullptr) {
  return hipMemPrefetchAsync(pointer, bytes, device, stream);
}
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation place,
                                        unsigned flags, cudaStream_t stream = nullptr) {
  if (flags) return cudaErrorInvalidValue;
  return hipMemPrefetchAsync(pointer, bytes, cudacompat::overlay::device_at(place), stream);
}

#undef CUDACOMPAT_ENTRY
#undef CUDACOMPAT_UNTYPED
#undef CUDACOMPAT_LATER

#endif
