// cudaBindTexture and its kin, for the references of references.cuh.
#ifndef CUDACOMPAT_POLYFILL_NAMES_TEXTURES_BINDING_CUH
#define CUDACOMPAT_POLYFILL_NAMES_TEXTURES_BINDING_CUH
#pragma GCC system_header

#include "references.cuh"

namespace cudacompat {
namespace textures {

// Puts `object` in the device's copy of a reference, and destroys the one before it. Kernels that
// were launched earlier must keep the old one, and those on any stream afterwards get the new.
inline cudaError_t replace(const void *reference, unsigned long long object,
                           cudaError_t (*destroy)(unsigned long long)) {
  unsigned long long old = 0;
  cudaError_t status = cudaDeviceSynchronize();
  if (!status)
    status = cudaMemcpyFromSymbol(&old, reference, sizeof old, 0, cudaMemcpyDeviceToHost);
  if (!status)
    status = cudaMemcpyToSymbol(reference, &object, sizeof object, 0, cudaMemcpyHostToDevice);
  if (status) {
    if (object) destroy(object);
    return status;
  }
  status = cudaDeviceSynchronize();
  return status || !old ? status : destroy(old);
}

inline unsigned long long current_device_bit() {
  int device = 0;
  cudaGetDevice(&device);
  return 1ULL << device % 64;
}

inline cudaError_t bind(const textureReference *reference, const cudaResourceDesc &resource,
                        size_t offset = 0) {
  if (!reference) return cudaErrorInvalidTexture;
  cudaTextureDesc settings = cudaTextureDesc();
  settings.readMode = reference->cudacompat_read_mode;
  settings.sRGB = reference->sRGB;
  // Linear memory ignored the rest, which an object refuses instead.
  if (resource.resType != cudaResourceTypeLinear) {
    for (int axis = 0; axis < 3; axis++) settings.addressMode[axis] = reference->addressMode[axis];
    settings.filterMode = reference->filterMode;
    settings.normalizedCoords = reference->normalized;
    settings.maxAnisotropy = reference->maxAnisotropy;
    settings.mipmapFilterMode = reference->mipmapFilterMode;
    settings.mipmapLevelBias = reference->mipmapLevelBias;
    settings.minMipmapLevelClamp = reference->minMipmapLevelClamp;
    settings.maxMipmapLevelClamp = reference->maxMipmapLevelClamp;
    settings.disableTrilinearOptimization = reference->disableTrilinearOptimization;
  }
  cudaTextureObject_t object = 0;
  cudaError_t status = cudaCreateTextureObject(&object, &resource, &settings, NULL);
  if (!status) status = replace(reference, object, cudaDestroyTextureObject);
  if (status) return status;
  reference->cudacompat_offset = offset;
  reference->cudacompat_bound_devices |= current_device_bit();
  return cudaSuccess;
}

// An assignment cannot return an error, so it is left for cudaGetLastError.
inline void rebind(const textureReference &reference) {
  int current = 0;
  if (!reference.cudacompat_bound_devices || cudaGetDevice(&current)) return;
  for (int device = 0; device < 64; device++) {
    cudaTextureObject_t object = 0;
    cudaResourceDesc resource;
    if ((reference.cudacompat_bound_devices >> device & 1) && !cudaSetDevice(device) &&
        !cudaMemcpyFromSymbol(&object, static_cast<const void *>(&reference), sizeof object) &&
        object && !cudaGetTextureObjectResourceDesc(&resource, object)) {
      bind(&reference, resource, reference.cudacompat_offset);
    }
  }
  cudaSetDevice(current);
}

// Moves `start` down to the device's texture alignment. The caller must take the distance.
inline cudaError_t align(void *&start, size_t &distance, size_t *offset) {
  int device = 0, alignment = 1;
  cudaError_t status = cudaGetDevice(&device);
  if (!status) status = cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, device);
  if (status) return status;
  distance = reinterpret_cast<size_t>(start) % alignment;
  if (distance && !offset) return cudaErrorInvalidValue;
  if (offset) *offset = distance;
  start = static_cast<char *>(start) - distance;
  return cudaSuccess;
}

inline size_t element_size(const cudaChannelFormatDesc &format) {
  return (format.x + format.y + format.z + format.w) / 8;
}

inline cudaResourceDesc resource_of(cudaArray_const_t array) {
  cudaResourceDesc resource = cudaResourceDesc();
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return resource;
}

}  // namespace textures
}  // namespace cudacompat

inline cudaError_t cudaBindTexture(size_t *offset, const textureReference *reference,
                                   const void *memory, const cudaChannelFormatDesc *format,
                                   size_t size = ~0U) {
  namespace textures = cudacompat::textures;
  if (!format || !textures::element_size(*format)) return cudaErrorInvalidChannelDescriptor;
  cudaResourceDesc resource = cudaResourceDesc();
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void *>(memory);
  resource.res.linear.desc = *format;
  size_t distance = 0;
  cudaError_t status = textures::align(resource.res.linear.devPtr, distance, offset);
  if (status) return status;
  resource.res.linear.sizeInBytes = size + distance;
  if (size == ~0U) {  // as much as a texture can span
    int device = 0;
    size_t width = 0;
    status = cudaGetDevice(&device);
    if (!status) status = cudaDeviceGetTexture1DLinearMaxWidth(&width, format, device);
    if (status) return status;
    resource.res.linear.sizeInBytes = width * textures::element_size(*format);
  }
  return textures::bind(reference, resource, distance);
}

inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *reference,
                                     const void *memory, const cudaChannelFormatDesc *format,
                                     size_t width, size_t height, size_t pitch) {
  namespace textures = cudacompat::textures;
  if (!format || !textures::element_size(*format)) return cudaErrorInvalidChannelDescriptor;
  cudaResourceDesc resource = cudaResourceDesc();
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = const_cast<void *>(memory);
  size_t distance = 0;
  const cudaError_t status = textures::align(resource.res.pitch2D.devPtr, distance, offset);
  if (status) return status;
  resource.res.pitch2D.desc = *format;
  resource.res.pitch2D.width = width + distance / textures::element_size(*format);
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch;
  return textures::bind(reference, resource, distance);
}

// An array knows its own format.
inline cudaError_t cudaBindTextureToArray(const textureReference *reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc * /*format*/) {
  return cudacompat::textures::bind(reference, cudacompat::textures::resource_of(array));
}

inline cudaError_t cudaBindTextureToMipmappedArray(const textureReference *reference,
                                                   cudaMipmappedArray_const_t array,
                                                   const cudaChannelFormatDesc * /*format*/) {
  cudaResourceDesc resource = cudaResourceDesc();
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(array);
  return cudacompat::textures::bind(reference, resource);
}

inline cudaError_t cudaUnbindTexture(const textureReference *reference) {
  if (!reference) return cudaErrorInvalidTexture;
  const unsigned long long bit = cudacompat::textures::current_device_bit();
  if (!(reference->cudacompat_bound_devices & bit)) return cudaSuccess;
  reference->cudacompat_bound_devices &= ~bit;
  return cudacompat::textures::replace(reference, 0, cudaDestroyTextureObject);
}

inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                                 const textureReference *reference) {
  if (!reference) return cudaErrorInvalidTexture;
  if (!offset) return cudaErrorInvalidValue;
  if (!reference->cudacompat_bound_devices) return cudaErrorInvalidTextureBinding;
  *offset = reference->cudacompat_offset;
  return cudaSuccess;
}

inline cudaError_t cudaBindSurfaceToArray(const surfaceReference *reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc * /*format*/) {
  if (!reference) return cudaErrorInvalidSurface;
  const cudaResourceDesc resource = cudacompat::textures::resource_of(array);
  cudaSurfaceObject_t object = 0;
  const cudaError_t status = cudaCreateSurfaceObject(&object, &resource);
  return status ? status
                : cudacompat::textures::replace(reference, object, cudaDestroySurfaceObject);
}

inline cudaError_t cudaGetTextureReference(const textureReference **reference, const void *symbol) {
  size_t size = 0;
  if (cudaGetSymbolSize(&size, symbol) || size != sizeof **reference)
    return cudaErrorInvalidTexture;
  *reference = static_cast<const textureReference *>(symbol);
  return cudaSuccess;
}

inline cudaError_t cudaGetSurfaceReference(const surfaceReference **reference, const void *symbol) {
  size_t size = 0;
  if (cudaGetSymbolSize(&size, symbol) || size != sizeof **reference)
    return cudaErrorInvalidSurface;
  *reference = static_cast<const surfaceReference *>(symbol);
  return cudaSuccess;
}

// The C++ forms.
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *memory, const cudaChannelFormatDesc &format,
                                   size_t size = ~0U) {
  return cudaBindTexture(offset, &reference, memory, &format, size);
}
inline cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference,
                                   const void *memory, size_t size = ~0U) {
  return cudaBindTexture(offset, &reference, memory, &reference.channelDesc, size);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *memory, const cudaChannelFormatDesc &format,
                                     size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                                     const void *memory, size_t width, size_t height,
                                     size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &reference.channelDesc, width, height,
                           pitch);
}
inline cudaError_t cudaBindTextureToArray(
    const textureReference &reference, cudaArray_const_t array,
    const cudaChannelFormatDesc &format = cudaChannelFormatDesc()) {
  return cudaBindTextureToArray(&reference, array, &format);
}
inline cudaError_t cudaBindTextureToMipmappedArray(
    const textureReference &reference, cudaMipmappedArray_const_t array,
    const cudaChannelFormatDesc &format = cudaChannelFormatDesc()) {
  return cudaBindTextureToMipmappedArray(&reference, array, &format);
}
inline cudaError_t cudaBindSurfaceToArray(
    const surfaceReference &reference, cudaArray_const_t array,
    const cudaChannelFormatDesc &format = cudaChannelFormatDesc()) {
  return cudaBindSurfaceToArray(&reference, array, &format);
}
inline cudaError_t cudaUnbindTexture(const textureReference &reference) {
  return cudaUnbindTexture(&reference);
}
inline cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                                 const textureReference &reference) {
  return cudaGetTextureAlignmentOffset(offset, &reference);
}

#endif
