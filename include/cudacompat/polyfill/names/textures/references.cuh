// texture<> and surface<>, which CUDA 12 removed, as variables in constant memory that hold an
// object. The device's copy has the object, and the host's copy the settings.
#ifndef CUDACOMPAT_POLYFILL_NAMES_TEXTURES_REFERENCES_CUH
#define CUDACOMPAT_POLYFILL_NAMES_TEXTURES_REFERENCES_CUH
#pragma GCC system_header

struct textureReference;

namespace cudacompat {
namespace textures {

inline void rebind(const textureReference &reference);

// A setting took effect at the next launch, even if the texture was bound already.
template <class T>
struct setting {
  T value;
  const textureReference *owner;

  operator T() const { return value; }
  setting &operator=(T wanted) {
    if (wanted == value) return *this;
    value = wanted;
    rebind(*owner);
    return *this;
  }
  setting &operator=(const setting &other) { return *this = other.value; }
  void start(T first, const textureReference *texture) {
    value = first;
    owner = texture;
  }
};

}  // namespace textures
}  // namespace cudacompat

struct textureReference {
  cudaTextureObject_t cudacompat_object;

  cudacompat::textures::setting<int> normalized, sRGB, disableTrilinearOptimization;
  cudacompat::textures::setting<cudaTextureFilterMode> filterMode, mipmapFilterMode;
  cudacompat::textures::setting<cudaTextureAddressMode> addressMode[3];
  cudacompat::textures::setting<unsigned> maxAnisotropy;
  cudacompat::textures::setting<float> mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  cudaChannelFormatDesc channelDesc;

  cudaTextureReadMode cudacompat_read_mode;
  mutable size_t cudacompat_offset;
  mutable unsigned long long cudacompat_bound_devices;

  void cudacompat_start(cudaTextureReadMode mode, cudaChannelFormatDesc format) {
    normalized.start(0, this);
    sRGB.start(0, this);
    disableTrilinearOptimization.start(0, this);
    filterMode.start(cudaFilterModePoint, this);
    mipmapFilterMode.start(cudaFilterModePoint, this);
    for (int axis = 0; axis < 3; axis++) addressMode[axis].start(cudaAddressModeClamp, this);
    maxAnisotropy.start(0, this);
    mipmapLevelBias.start(0, this);
    minMipmapLevelClamp.start(0, this);
    maxMipmapLevelClamp.start(0, this);
    channelDesc = format;
    cudacompat_read_mode = mode;
    cudacompat_offset = 0;
    cudacompat_bound_devices = 0;
  }
};

struct surfaceReference {
  cudaSurfaceObject_t cudacompat_object;
  cudaChannelFormatDesc channelDesc;
};

// nvcc runs only the default constructor on the host's copy, and wants it empty for the device's.
// So there is no other: its arguments would be lost.
template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct cudacompat_texture : textureReference {
  __host__ __device__ cudacompat_texture() {
#ifndef __CUDA_ARCH__
    cudacompat_start(Mode, cudaCreateChannelDesc<T>());
#endif
  }
};

template <class T, int Shape = cudaSurfaceType1D>
struct cudacompat_surface : surfaceReference {
  __host__ __device__ cudacompat_surface() {
#ifndef __CUDA_ARCH__
    channelDesc = cudaCreateChannelDesc<T>();
#endif
  }
  // The functions for objects have the names and parameters of those for references.
  __device__ operator cudaSurfaceObject_t() const { return cudacompat_object; }
};

// Host code reads and writes these variables on purpose, and parameters get the attribute too.
#pragma nv_diag_suppress 1835, 20091, 20092, 20094, 20095
#define texture __constant__ cudacompat_texture
#define surface __constant__ cudacompat_surface

#endif
